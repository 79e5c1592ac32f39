package synth

import "math"

// Sample returns the wave that a function of time describes, such as a tone with frequency modulation.
func Sample(seconds float64, signal Curve) Wave {
	w := Silence(seconds)
	for i := range w {
		w[i] = float32(signal(float64(i) / Rate))
	}
	return w
}

// Noise returns white noise.
func (rng RNG) Noise(seconds float64) Wave {
	w := Silence(seconds)
	for i := range w {
		w[i] = 2*rng.Float32() - 1
	}
	return w
}

// Sine returns a sine wave. It rotates a phasor step by step, which costs a tenth as much as calling Sin for each sample.
func Sine(seconds float64, pitch Curve) Wave {
	w := Silence(seconds)
	phasor := complex(1, 0)
	w.inBlocks(func(run Wave, t float64) {
		sin, cos := math.Sincos(2 * math.Pi * pitch(t) / Rate)
		for i := range run {
			run[i] = float32(imag(phasor))
			phasor *= complex(cos, sin)
		}
	})
	return w
}

// Saw is a band-limited sawtooth (PolyBLEP). It rounds off each jump over two samples, or its overtones would alias.
func Saw(seconds float64, pitch Curve) Wave {
	w := Silence(seconds)
	phase := float32(0.5)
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

// Buzz is two detuned saws, which beat against each other.
func Buzz(seconds float64, pitch Curve) Wave {
	return Mix(Saw(seconds, pitch), Saw(seconds, func(t float64) float64 { return 1.009 * pitch(t) }))
}

// Note returns the pitch that lies some semitones above the A at 110 Hz.
func Note(semitones int) float64 { return 110 * math.Exp2(float64(semitones)/12) }
