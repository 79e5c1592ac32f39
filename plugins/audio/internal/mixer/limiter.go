package mixer

import "github.com/flinch-game/flinch/geom"

const (
	ceiling = 0.95
	release = 0.015 // per block: the gain recovers most of the way in a fifth of a second
)

// limiter is a look-ahead limiter. It delays the mix by a block, so that it can lower the gain before a peak.
type limiter struct {
	lookAhead stereo
	maxGain   float32 // the highest gain at which the delayed block stays under the ceiling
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
