package synth

import "math"

const flatQ = 0.7 // the Q of a filter that has no resonant peak

// LowPass removes what lies above a cutoff, at 12 dB an octave.
func (w Wave) LowPass(cutoff Curve) Wave { return w.ResonantLowPass(cutoff, flatQ) }

// ResonantLowPass is [Wave.LowPass] with a peak at the cutoff, which grows with q.
func (w Wave) ResonantLowPass(cutoff Curve, q float64) Wave { return w.filter(cutoff, q, 1, 0, 0) }

// HighPass removes what lies below a cutoff, at 12 dB an octave.
func (w Wave) HighPass(cutoff Curve) Wave { return w.filter(cutoff, flatQ, 0, 0, 1) }

// BandPass keeps a band around a frequency. The band narrows as q grows.
func (w Wave) BandPass(middle Curve, q float64) Wave {
	return w.filter(middle, q, 0, 1, 0)
}

// filter is Simper's state-variable filter, which stays stable however fast its cutoff moves.
func (w Wave) filter(cutoff Curve, q float64, lows, mids, highs float32) Wave {
	var first, second, g, scale float32
	var tuned float64
	damping := float32(1 / q)
	w.inBlocks(func(run Wave, t float64) {
		if hertz := min(cutoff(t), 0.45*Rate); hertz != tuned {
			tuned = hertz
			g = float32(math.Tan(math.Pi * hertz / Rate))
			scale = 1 / (1 + g*(g+damping))
		}
		for i, x := range run {
			const antiDenormal = 1e-15 // keeps the state from decaying to denormals, which are slow
			high := (x + antiDenormal - (g+damping)*first - second) * scale
			band := g*high + first
			low := g*band + second
			first, second = band+g*high, low+g*band
			run[i] = lows*low + mids*band + highs*high
		}
	})
	return w
}

// Resonate returns a new wave: what a resonator at a fixed pitch gives out when the wave drives it. It is Chamberlin's
// filter, for pitches up to about 5 kHz. Unlike [Wave.BandPass] it is warmed up on the end of the wave, so that a loop
// has no seam.
func (w Wave) Resonate(pitch, q float64) Wave {
	tune := 2 * math.Sin(math.Pi*pitch/Rate)
	out := make(Wave, len(w))
	var low, band float64
	for _, from := range [...]int{len(w) * 3 / 4, 0} {
		for i := from; i < len(w); i++ {
			low += tune * band
			band += tune * (float64(w[i]) - low - band/q)
			out[i] = float32(band)
		}
	}
	return out
}
