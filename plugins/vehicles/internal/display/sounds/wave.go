package sounds

import (
	"math"
	"math/rand/v2"
	"slices"
)

// wave is a buffer of mono samples.
type wave []float32

func sample(seconds float64, at func(t float64) float64) wave {
	w := make(wave, int(seconds*rate))
	for i := range w {
		w[i] = float32(at(float64(i) / rate))
	}
	return w
}

// whiteNoise returns one second of seeded white noise.
func whiteNoise(seed uint64) wave {
	rng := rand.New(rand.NewPCG(seed, 0))
	return sample(1, func(float64) float64 { return 2*rng.Float64() - 1 })
}

// bandPass applies a state-variable band-pass filter, with a centre frequency and a Q. The filter is warmed up on the
// end of the wave, so that a loop has no seam.
func (w wave) bandPass(pitch, sharpness float64) wave {
	tune, out := 2*math.Sin(math.Pi*pitch/rate), make(wave, len(w))
	var low, band float64
	for _, from := range [...]int{len(w) * 3 / 4, 0} {
		for i := from; i < len(w); i++ {
			low += tune * band
			band += tune * (float64(w[i]) - low - band/sharpness)
			out[i] = float32(band)
		}
	}
	return out
}

// envelope scales the wave by a function of the time.
func (w wave) envelope(gain func(t float64) float64) wave {
	for i := range w {
		w[i] *= float32(gain(float64(i) / rate))
	}
	return w
}

// decay applies an envelope that starts at a time, falls to a third in the given seconds, and ends in silence.
func (w wave) decay(from, seconds float64) wave {
	const attack, release = 0.002, 0.03
	end := float64(len(w)) / rate
	return w.envelope(func(t float64) float64 {
		if t < from {
			return 0
		}
		return min((t-from)/attack, 1, (end-t)/release) * math.Exp((from-t)/seconds)
	})
}

// mix adds another wave, at a share of this one's RMS level.
func (w wave) mix(share float32, other wave) wave {
	gain := share * w.rms() / other.rms()
	for i := range min(len(w), len(other)) {
		w[i] += gain * other[i]
	}
	return w
}

// rms returns the wave's root mean square.
func (w wave) rms() float32 {
	var sum float64
	for _, x := range w {
		sum += float64(x * x)
	}
	return float32(math.Sqrt(sum / float64(len(w))))
}

// normaliseRMS scales the wave to an RMS level, and soft-clips its peaks.
func (w wave) normaliseRMS(power float32) wave {
	gain := power / w.rms()
	for i, x := range w {
		w[i] = gain * x / float32(math.Sqrt(float64(1+gain*gain*x*x)))
	}
	return w
}

// normalisePeak scales the wave so that its largest sample has the given height.
func (w wave) normalisePeak(height float32) wave {
	gain := float64(height / max(slices.Max(w), -slices.Min(w)))
	return w.envelope(func(float64) float64 { return gain })
}
