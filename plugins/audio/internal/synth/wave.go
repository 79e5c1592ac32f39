// Package synth makes the game's sounds and its music from noise, oscillators and filters.
// Times are in seconds, and pitches in hertz.
package synth

import (
	"math"
	"math/rand/v2"
)

// Rate is the sample rate of all waves, in hertz.
const Rate = 48000

// Wave is a mono sound. Its methods change it in place, and return it.
type Wave []float32

// Generator makes a sound's left and right channel; for mono, the right is nil. Another seed makes another variant.
type Generator func(RNG) (left, right Wave)

// RNG is the random number generator that makes the variants of a sound differ.
type RNG struct{ *rand.Rand }

func (rng RNG) between(low, high float64) float64 { return low + (high-low)*rng.Float64() }

// jitter returns x, changed at random by up to 10%.
func (rng RNG) jitter(x float64) float64 { return x * rng.between(0.9, 1.1) }

func samples(seconds float64) int { return int(seconds * Rate) }

func silence(seconds float64) Wave { return make(Wave, samples(seconds)) }

func (rng RNG) noise(seconds float64) Wave {
	w := silence(seconds)
	for i := range w {
		w[i] = 2*rng.Float32() - 1
	}
	return w
}

// sine rotates a phasor step by step, which costs a tenth as much as calling Sin for each sample.
func sine(seconds float64, pitch curve) Wave {
	w, phasor := silence(seconds), complex(1, 0)
	w.inBlocks(func(run Wave, t float64) {
		sin, cos := math.Sincos(2 * math.Pi * pitch(t) / Rate)
		for i := range run {
			run[i] = float32(imag(phasor))
			phasor *= complex(cos, sin)
		}
	})
	return w
}

// saw is a band-limited sawtooth (PolyBLEP). It rounds off each jump over two samples, or its overtones would alias.
func saw(seconds float64, pitch curve) Wave {
	w, phase := silence(seconds), float32(0.5)
	w.inBlocks(func(run Wave, t float64) {
		step := float32(pitch(t) / Rate)
		for i := range run {
			phase += step
			if phase >= 1 {
				phase--
			}
			run[i] = 2*phase - 1
			if after := 1 - phase/step; after > 0 {
				run[i] += after * after
			} else if before := 1 - (1-phase)/step; before > 0 {
				run[i] -= before * before
			}
		}
	})
	return w
}

// ring is modal synthesis of a struck body: each mode decays, and higher modes decay faster.
func ring(halfLife float64, modes ...float64) Wave {
	w := silence(tail * halfLife)
	for _, hertz := range modes {
		own := halfLife * math.Sqrt(modes[0]/hertz)
		w.add(sine(tail*own, flat(min(hertz, 0.45*Rate))).shape(pluck(0.0004, own)), math.Sqrt(modes[0]/hertz), 0)
	}
	return w
}

// add mixes in another wave at a gain, from some time on. Samples past the end wrap round to the start, as in a loop.
func (w Wave) add(other Wave, gain, from float64) {
	for at := samples(from) % len(w); len(other) > 0; at = 0 {
		part := w[at:min(len(w), at+len(other))]
		for i := range part {
			part[i] += float32(gain) * other[i]
		}
		other = other[len(part):]
	}
}

func mix(waves ...Wave) Wave {
	longest := 0
	for _, w := range waves {
		longest = max(longest, len(w))
	}
	all := make(Wave, longest)
	for _, w := range waves {
		all.add(w, 1, 0)
	}
	return all
}

func (w Wave) after(seconds float64) Wave { return append(silence(seconds), w...) }

func (w Wave) times(gain float64) Wave {
	for i := range w {
		w[i] *= float32(gain)
	}
	return w
}

// level normalises the wave to a peak.
func (w Wave) level(peak float64) Wave {
	most := float32(1e-9)
	for _, x := range w {
		if x > most || -x > most {
			most = max(x, -x)
		}
	}
	return w.times(peak / float64(most))
}

// drive soft-clips the wave, which makes it denser and adds overtones.
func (w Wave) drive(amount float64) Wave {
	for i, x := range w.level(amount) {
		w[i] = x / float32(math.Sqrt(float64(1+x*x)))
	}
	return w
}

// looped cross-fades the wave's last seconds into its first, so that noise can repeat without a seam.
func (w Wave) looped(overlap float64) Wave {
	n := samples(overlap)
	loop, rest := w[:len(w)-n], w[len(w)-n:]
	for i := range rest {
		sin, cos := math.Sincos(math.Pi / 2 * float64(i) / float64(n))
		loop[i] = loop[i]*float32(sin) + rest[i]*float32(cos)
	}
	return loop
}

// oneShot finishes a sound that is played to its end.
func oneShot(peak float64, layers ...Wave) (left, right Wave) {
	w := mix(layers...).highPass(flat(25))
	end := float64(len(w)) / Rate
	return w.shape(func(t float64) float64 { return min(1, (end-t)/0.01) }).level(peak), nil
}

// loop finishes a sound that repeats.
func loop(peak float64, layers ...Wave) (left, right Wave) {
	return mix(layers...).looped(0.25).level(peak), nil
}
