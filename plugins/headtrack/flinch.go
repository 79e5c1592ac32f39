package headtrack

import (
	"math"
	"slices"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// A flinch is a quick move of the head out and back. It is usually over before the bolt that caused it arrives, so the
// game completes it: the player stays out of the way until the bolt has passed.
const (
	flinchWindow = 600 * time.Millisecond // within which the head must have gone out and come flinchReturn back
	minFlinch    = 0.25                   // of a full lean or duck, or in face widths aside; fidgeting is less
	flinchReturn = 0.15                   // of the way back, at which a move is known not to be held
	flinchOver   = 0.9                    // of the way back, from which it counts against no further bolt
	restSpeed    = 0.5                    // in minFlinch's units a second, below which the head has not set out
	uprightAim   = 0.1                    // of a full lean, within which a bolt is aimed at an upright player
	crossingTime = 0.3                    // seconds that it takes to lean safely from one side to the other
	releaseRate  = 4                      // full leans or ducks a second, at which the player returns to the head's stance
	chainRate    = 30                     // likewise, while a strike is coming, whose gap may be anywhere
)

// speedBaseline is the least time over which a speed is measured. A pose source that is polled more often than it
// updates seems to stop between its updates.
const speedBaseline = 60 * time.Millisecond

// excursion detects a value that has gone out from rest within the last flinchWindow, and is on its way back.
type excursion struct{ samples []sample }

type sample struct {
	time  time.Duration
	value float64
	speed float64 // a second
}

// add takes the latest value. It returns the sign of an excursion, or 0 if there is none.
func (e *excursion) add(now time.Duration, value float64) float32 {
	e.samples = slices.DeleteFunc(e.samples, func(s sample) bool { return s.time >= now || now-s.time > flinchWindow })
	latest := sample{now, value, e.speedTo(now, value)}
	previous := latest
	if len(e.samples) > 0 {
		previous = e.samples[len(e.samples)-1]
	}
	e.samples = append(e.samples, latest)
	for _, sign := range [...]float64{-1, 1} {
		size, peak := e.largestRise(sign)
		returning := peak-sign*value >= flinchReturn*size
		// The previous value is tested, as a slow camera may show the whole way back in one frame.
		over := peak-sign*previous.value >= flinchOver*size
		if size >= minFlinch && returning && !over {
			return float32(sign)
		}
	}
	return 0
}

// speedTo returns the speed at which a new value is reached, or 0 if there is no sample to measure it from.
func (e *excursion) speedTo(now time.Duration, value float64) float64 {
	for _, s := range slices.Backward(e.samples) {
		if elapsed := now - s.time; elapsed >= speedBaseline {
			return (value - s.value) / elapsed.Seconds()
		}
	}
	return 0
}

// largestRise returns how far the value has gone out to one side, and where to. A rise counts only if it began within
// the window, which that of a head that rocks from side to side does not.
func (e *excursion) largestRise(sign float64) (size, peak float64) {
	start := math.Inf(1)
	for _, s := range e.samples {
		if sign*s.speed < restSpeed {
			start = min(start, max(sign*s.value, 0))
		}
		if out := sign*s.value - start; out > size {
			size, peak = out, sign*s.value
		}
	}
	return size, peak
}

// evasion is how the player is kept out of one bolt's way. The zero value leaves them be.
type evasion struct {
	side float32 // of the bolt's aim on which they stay: -1, 1, or 0 for neither
	lean float32 // the nearest that they come to its aim
	duck bool
}

// keepBeside keeps the player on one side of the aim, and at least as far over as a lean.
func (in *incoming) keepBeside(side, lean float32) {
	in.evasion.side = side
	in.evasion.lean = geom.Clamp(side*max(side*lean, side*in.aim+in.clearance), -1, 1)
}

// hasRoom reports whether a lean to one side of the aim can get clear of the bolt.
func (in *incoming) hasRoom(side float32) bool { return side*in.aim <= max(1-in.clearance, uprightAim) }

// flinches turns the head's flinches into dodges.
type flinches struct {
	threats
	aside, down excursion
	held        sim.Stance // the last that an evasion asked for
	weight      float32    // of that stance against the head's: 1 during an evasion, and then easing to 0
}

// observe processes a reading. A flinch counts against every bolt that is in the air, and against the next strike.
func (fl *flinches) observe(r facetrack.Reading) {
	if r.Recentred {
		fl.aside, fl.down = excursion{}, excursion{}
	}
	// Someone who is calibrated for wide leans flinches no further than anyone else.
	side := fl.aside.add(r.Time, math.Copysign(max(math.Abs(r.Lean), math.Abs(r.Pose.Sideways)), r.Pose.Sideways))
	ducked := fl.down.add(r.Time, r.Duck) > 0
	fl.strike.observe(side, ducked, float32(r.Lean))
	for i := range fl.bolts {
		bolt := &fl.bolts[i]
		bolt.evasion.duck = bolt.evasion.duck || ducked
		switch {
		case bolt.evasion.side != 0:
			// A head that has leant to the other side is followed there, if there is time to cross the bolt's path.
			other := -bolt.evasion.side
			if other*(float32(r.Lean)-bolt.aim) >= minFlinch && bolt.hasRoom(other) && bolt.seconds > crossingTime {
				bolt.keepBeside(other, 0)
			}
		case side == 0:
		case bolt.hasRoom(side):
			bolt.keepBeside(side, side)
		default: // It was aimed during the flinch, so the way back is the dodge.
			bolt.keepBeside(-side, 0)
		}
	}
}

// update runs once a frame, and is given the real head's stance.
func (fl *flinches) update(f *plugins.Frame, head sim.Stance) {
	fl.threats.update(f)
	for i := range fl.bolts {
		// A bolt that is aimed at a held lean must not punish the next flinch to that side.
		bolt := &fl.bolts[i]
		if away := head.Lean - bolt.aim; bolt.fresh && fl.weight > 0 && geom.Abs(away) > minFlinch {
			bolt.keepBeside(away/geom.Abs(away), 0)
		}
	}
	rate := float32(releaseRate)
	if fl.strike.entity != 0 {
		rate = chainRate
	}
	fl.weight = max(fl.weight-rate*f.Seconds, 0)
	if f.Fresh {
		fl.weight = 0
	}
}

// stance returns the player's stance: the head's, overridden by any evasion.
func (fl *flinches) stance(head sim.Stance) sim.Stance {
	var next evasion
	if len(fl.bolts) > 0 && (fl.strike.entity == 0 || fl.bolts[0].seconds < fl.strike.seconds) {
		next = fl.bolts[0].evasion
	} else if held, found := fl.strike.hold(head); found {
		fl.held, fl.weight = held, 1
	}
	if next.side != 0 || next.duck {
		fl.held, fl.weight = head, 1
	}
	if next.side != 0 {
		fl.held.Lean = next.side * max(next.side*head.Lean, next.side*next.lean)
	}
	if next.duck {
		fl.held.Duck = 1
	}
	return sim.Stance{Lean: geom.Lerp(head.Lean, fl.held.Lean, fl.weight), Duck: geom.Lerp(head.Duck, fl.held.Duck, fl.weight)}
}
