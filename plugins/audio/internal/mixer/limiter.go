package mixer

import "github.com/flinch-game/flinch/geom"

const (
	ceiling = 0.95
	release = 0.015 // a block: most of the way back in a fifth of a second
)

// limiter holds the mix back by a block, and so can turn it down before a peak and not on it.
type limiter struct {
	lookAhead stereo
	maxGain   float32 // the most gain that what is held can take
	gain      float32
}

func (l *limiter) process(out, in *stereo) {
	peak := float32(ceiling)
	for side := range in {
		for _, x := range &in[side] {
			if x > peak || -x > peak {
				peak = geom.Abs(x)
			}
		}
	}
	before := l.gain
	l.gain = min(geom.Lerp(l.gain, 1, release), l.maxGain, ceiling/peak)
	gain := rampOf(before, l.gain)
	for side := range out {
		for i, x := range &l.lookAhead[side] {
			out[side][i] = x * gain.at(i)
		}
	}
	l.lookAhead, l.maxGain = *in, ceiling/peak
}
