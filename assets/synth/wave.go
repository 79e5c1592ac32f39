package synth

import "math"

// Rate is the sample rate of all waves, in hertz.
const Rate = 48000

const silentLevel = 1e-9 // stands in for the level of a silent wave

// Wave is a mono sound. Its methods change it in place and return it, unless they say otherwise.
type Wave []float32

func samples(seconds float64) int { return max(0, int(seconds*Rate)) }

func (w Wave) seconds() float64 { return float64(len(w)) / Rate }

// Silence returns a wave of zeros.
func Silence(seconds float64) Wave { return make(Wave, samples(seconds)) }

// Add mixes in another wave at a gain, from some time on. Samples past the end wrap round to the start, as in a loop.
func (w Wave) Add(other Wave, gain, from float64) {
	if len(w) == 0 {
		return
	}
	for at := samples(from) % len(w); len(other) > 0; at = 0 {
		part := w[at:min(len(w), at+len(other))]
		for i := range part {
			part[i] += float32(gain) * other[i]
		}
		other = other[len(part):]
	}
}

// Mix returns a new wave that is the sum of some others, and as long as the longest.
func Mix(waves ...Wave) Wave {
	longest := 0
	for _, w := range waves {
		longest = max(longest, len(w))
	}
	all := make(Wave, longest)
	for _, w := range waves {
		all.Add(w, 1, 0)
	}
	return all
}

// Blend mixes in another wave, at a share of this one's RMS level. What does not fit is dropped.
func (w Wave) Blend(share float32, other Wave) Wave {
	gain := share * w.rms() / other.rms()
	w.Add(other[:min(len(w), len(other))], float64(gain), 0)
	return w
}

// After returns a copy of the wave that starts after some silence.
func (w Wave) After(seconds float64) Wave { return append(Silence(seconds), w...) }

// Gain multiplies the wave by a constant.
func (w Wave) Gain(gain float64) Wave {
	for i := range w {
		w[i] *= float32(gain)
	}
	return w
}

// Level normalises the wave to a peak.
func (w Wave) Level(peak float64) Wave {
	largest := float32(silentLevel)
	for _, x := range w {
		if x > largest || -x > largest {
			largest = max(x, -x)
		}
	}
	return w.Gain(peak / float64(largest))
}

// LevelRMS normalises the wave to a root mean square, and soft-clips its peaks.
func (w Wave) LevelRMS(level float32) Wave { return w.softClip(level / w.rms()) }

// rms returns the wave's root mean square. It is never zero, so that it can be a divisor.
func (w Wave) rms() float32 {
	var sum float64
	for _, x := range w {
		sum += float64(x * x)
	}
	return max(silentLevel, float32(math.Sqrt(sum/float64(max(1, len(w))))))
}

// Drive soft-clips the wave, which makes it denser and adds overtones.
func (w Wave) Drive(amount float64) Wave { return w.Level(amount).softClip(1) }

// softClip amplifies the wave, and bends what is loud toward -1 and 1.
func (w Wave) softClip(gain float32) Wave {
	for i, x := range w {
		w[i] = gain * x / float32(math.Sqrt(float64(1+gain*gain*x*x)))
	}
	return w
}

// Looped cross-fades the wave's last seconds into its first, so that noise can repeat without a seam.
func (w Wave) Looped(overlap float64) Wave {
	n := min(samples(overlap), len(w)/2)
	loop, rest := w[:len(w)-n], w[len(w)-n:]
	for i := range rest {
		sin, cos := math.Sincos(math.Pi / 2 * float64(i) / float64(n))
		loop[i] = loop[i]*float32(sin) + rest[i]*float32(cos)
	}
	return loop
}
