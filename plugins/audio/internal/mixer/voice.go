package mixer

const (
	easing       = 0.2   // the smoothing of spatialParams per block: most of the way in 12 ms
	silence      = 1e-4  // a volume
	loopTimeout  = 5     // seconds without an update, after which a loop stops
	history      = 40    // samples: more than the longest delay between the ears
	antiDenormal = 1e-15 // added to filter inputs, so that they never decay to denormals, which are slow
)

var bassPole, treblePole = onePole(bassTop), onePole(trebleFrom)

// voice is a source as it is being played.
type voice struct {
	Source
	ending      bool
	sinceUpdate float32  // seconds
	position    position // in the clip
	params      spatialParams

	lowPassState [2]float32 // of the filter for air absorption and occlusion
	bass, lower  float32    // the signal below each of the two crossover frequencies
	past         [2][history]float32
}

// scratch holds the buffers in which one block is mixed.
type scratch struct {
	dry  stereo
	send [blockSize]float32
	read stereo
	ears [2][history + blockSize]float32
}

func (v *voice) begin(s Source, l *Listener) {
	*v = voice{Source: s, position: positionOf(s.Offset * float32(len(s.Clip.Left))), params: spatialise(&s, l, 0)}
	if s.Loops { // A loop fades in; a one-shot has its own attack.
		v.params.volume = 0
	}
}

// render adds a block of the voice to the mix, and reports whether there is more.
func (v *voice) render(b *scratch, l *Listener) bool {
	goal := spatialise(&v.Source, l, v.sinceUpdate)
	from := v.params
	v.sinceUpdate += blockSeconds
	v.ending = v.ending || v.Loops && v.sinceUpdate > loopTimeout
	if v.ending {
		goal.volume = 0
	}
	if goal.volume == 0 && from.volume < silence && (v.ending || v.Bus == World && l.Pace == 0) {
		return !v.ending
	}
	v.params = from.easeToward(&goal, easing)

	position := v.read(&b.read[0], v.Clip.Left, &from)
	if v.Clip.Right == nil {
		b.read[1] = b.read[0]
	} else {
		v.read(&b.read[1], v.Clip.Right, &from)
	}
	v.position = position
	if v.InHead {
		v.addPlain(b)
	} else {
		v.filter(b, &from)
		v.addDelayed(b, &from)
	}
	return v.Loops || v.position.whole() < len(v.Clip.Left)+history
}

// ramp is a value that changes linearly through a block.
type ramp struct{ now, step float32 }

func rampOf(from, to float32) ramp { return ramp{from, (to - from) / blockSize} }

func (r ramp) at(i int) float32 { return r.now + r.step*float32(i) }

// read fills a block from one channel, at the voice's pitch and volume, and returns the position after it.
func (v *voice) read(into *[blockSize]float32, samples []float32, from *spatialParams) position {
	at := v.position
	step := positionOf(from.step)
	stepDelta := positionOf(v.params.step-from.step) / blockSize
	volume := rampOf(from.volume, v.params.volume)
	for i := range into {
		if first := at.whole() - 1; first >= 0 && first+4 <= len(samples) {
			into[i] = volume.now * at.interpolate((*[4]float32)(samples[first:]))
		} else {
			into[i] = volume.now * v.sampleAtEdge(samples, at)
		}
		at += step
		step += stepDelta
		volume.now += volume.step
	}
	if v.Loops {
		at %= position(len(samples)) << fractionBits
	}
	return at
}

func (v *voice) sampleAtEdge(samples []float32, at position) float32 {
	var around [4]float32
	for k := range around {
		if i := at.whole() - 1 + k; v.Loops {
			around[k] = samples[(i+len(samples))%len(samples)]
		} else if i >= 0 && i < len(samples) {
			around[k] = samples[i]
		}
	}
	return at.interpolate(&around)
}

func (v *voice) addPlain(b *scratch) {
	for i := range blockSize {
		left, right := b.read[0][i], b.read[1][i]
		b.dry[0][i] += left
		b.dry[1][i] += right
		b.send[i] += 0.5 * v.params.send * (left + right)
	}
}

// filter low-passes the block that was read, splits it into bands, and weights those for each ear.
func (v *voice) filter(b *scratch, from *spatialParams) {
	to := &v.params
	open := rampOf(from.lowPass, to.lowPass)
	send := rampOf(from.send, to.send)
	var split [bands][blockSize]float32
	first := v.lowPassState[0]
	second := v.lowPassState[1]
	bass := v.bass
	lower := v.lower
	for i := range blockSize {
		first += open.now * (0.5*(b.read[0][i]+b.read[1][i]) + antiDenormal - first)
		second += open.now * (first - second)
		bass += bassPole * (second - bass)
		lower += treblePole * (second - lower)
		split[0][i] = bass
		split[1][i] = lower - bass
		split[2][i] = second - lower
		b.send[i] += send.now * second
		open.now, send.now = open.now+open.step, send.now+send.step
	}
	v.lowPassState = [2]float32{first, second}
	v.bass = bass
	v.lower = lower

	for side := range b.ears {
		was := &from.ears[side].gains
		is := &to.ears[side].gains
		ear := &b.ears[side]
		low := rampOf(was[0], is[0])
		middle := rampOf(was[1], is[1])
		high := rampOf(was[2], is[2])
		for i := range blockSize {
			ear[history+i] = low.now*split[0][i] + middle.now*split[1][i] + high.now*split[2][i]
			low.now, middle.now, high.now = low.now+low.step, middle.now+middle.step, high.now+high.step
		}
	}
}

func (v *voice) addDelayed(b *scratch, from *spatialParams) {
	const least = 2 // samples of delay, so that the spline has a sample ahead
	for side := range b.ears {
		ear := &b.ears[side]
		delay := rampOf(from.ears[side].delay, v.params.ears[side].delay)
		copy(ear[:], v.past[side][:])
		copy(v.past[side][:], ear[blockSize:])
		dry := &b.dry[side]
		if delay == (ramp{}) { // the nearer ear
			for i := range dry {
				dry[i] += ear[history-least+i]
			}
			continue
		}
		at := positionOf(history - least - delay.now)
		step := positionOf(1 - delay.step)
		for i := range dry {
			dry[i] += at.interpolate((*[4]float32)(ear[at.whole()-1:]))
			at += step
		}
	}
}
