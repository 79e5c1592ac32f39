package input

import "slices"

const (
	detectLevel = 0.6 // beyond which a source is pressed on purpose
	restLevel   = 0.3 // within which it has been released
	endLevel    = 0.8 // beyond which an axis is at an end of its travel

	settleSeconds = 0.15 // for which a trigger must stay in the middle of its axis for that to be its rest
	stuckSeconds  = 5    // after which a source that is still held is taken for a switch or a throttle
)

// pressDetector finds which source of a joystick the player presses and releases, with no mapping to go by.
type pressDetector struct {
	rest                         []float32 // of each axis
	low, high                    []float32 // the extent of each axis since the last press
	armed                        map[source]bool
	held                         source // the best of those pressed since the last release
	heldSeconds, releasedSeconds float32
}

func newPressDetector(j Joystick) pressDetector {
	return pressDetector{
		rest: slices.Clone(j.Axes), low: slices.Clone(j.Axes), high: slices.Clone(j.Axes),
		armed: map[source]bool{},
	}
}

// reset makes every source count only after it has been seen at rest again.
func (d *pressDetector) reset() {
	clear(d.armed)
	clear(d.low)
	clear(d.high)
	d.hold(source{})
}

func (d *pressDetector) hold(s source) {
	d.held = s
	d.heldSeconds, d.releasedSeconds = 0, 0
}

// update returns a source in the frame in which it is released, and otherwise the zero source. Of several that are
// pressed together it takes that of the highest rank, and then the axis that is pushed furthest.
func (d *pressDetector) update(j Joystick, asked Control, rank func(source) int, seconds float32) source {
	if asked.isTrigger() {
		d.findTriggerRest(j)
	}
	for _, s := range d.sources(j, asked) {
		level := s.level(j)
		if level < restLevel {
			d.armed[s] = true
		}
		if level < detectLevel || !d.armed[s] {
			continue
		}
		further := s.isAxis() && level > d.held.level(j)
		if d.held.kind == noSource || rank(s) > rank(d.held) || rank(s) == rank(d.held) && further {
			d.hold(s)
		}
	}
	if d.held.kind == noSource {
		return source{}
	}
	if d.held.level(j) >= restLevel {
		d.heldSeconds += seconds
		d.releasedSeconds = 0
		if d.heldSeconds > stuckSeconds {
			d.reset()
		}
		return source{}
	}
	// An axis that seemed to rest in the middle may only be passing through it.
	mayBePassing := asked.isTrigger() && d.held.kind == halfAxisSource && d.releasedSeconds < settleSeconds
	d.releasedSeconds += seconds
	if mayBePassing {
		return source{}
	}
	released := d.held
	d.reset()
	return released
}

// findTriggerRest corrects the rest position of a held axis that has been at both ends. Some drivers report the middle until a
// trigger first moves, although it rests at -1.
func (d *pressDetector) findTriggerRest(j Joystick) {
	for i, position := range j.Axes {
		d.low[i] = min(d.low[i], position)
		d.high[i] = max(d.high[i], position)
		if d.held.kind == halfAxisSource && d.held.index == i && d.low[i] < -endLevel && d.high[i] > endLevel {
			d.rest[i] = -1
			d.hold(source{kind: fullAxisSource, index: i})
		}
	}
}

// sources lists what can be pressed. Hats come first, as some pads report their D-pad as buttons too.
func (d *pressDetector) sources(j Joystick, asked Control) (all []source) {
	for i := range j.Hats {
		for _, bit := range [...]uint8{1, 2, 4, 8} {
			all = append(all, source{kind: hatSource, index: i, hatBit: bit})
		}
	}
	for i := range j.Buttons {
		all = append(all, source{kind: buttonSource, index: i})
	}
	for i, rest := range d.rest {
		if !asked.isStick() && max(rest, -rest) > detectLevel {
			all = append(all, source{kind: fullAxisSource, index: i, negative: rest > 0})
		} else {
			all = append(all, source{kind: halfAxisSource, index: i}, source{kind: halfAxisSource, index: i, negative: true})
		}
	}
	return all
}
