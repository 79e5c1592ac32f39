package synth

import "math"

// crack is a short burst of high-passed noise: the transient of something hard that breaks or is hit.
func (rng RNG) crack(above, halfLife float64) Wave {
	return rng.noise(tail * halfLife).highPass(flat(above)).shape(pluck(0.0003, halfLife))
}

// puff is a burst of noise under a falling low-pass filter.
func (rng RNG) puff(from, to, halfLife float64) Wave {
	return rng.noise(tail * halfLife).lowPass(glide(from, to, halfLife)).shape(pluck(0.001, halfLife))
}

// thump is a falling sine, which gives a hit its weight.
func thump(from, to, halfLife float64) Wave {
	return sine(tail*halfLife, glide(from, to, halfLife/2)).shape(pluck(0.001, halfLife))
}

// rush is noise under a swept band-pass filter, like air going by.
func (rng RNG) rush(from, to, rise, fall float64) Wave {
	return rng.noise(rise+fall).bandPass(glide(from, to, (rise+fall)/3), 1.4).shape(swell(rise, fall))
}

// These are the modal frequencies of some bodies, as ratios to the lowest. They are inharmonic, so that none sounds
// like a note.
var (
	plateModes = []float64{1, 1.59, 2.14, 2.65, 3.41, 4.23, 5.4, 6.9}
	chipModes  = []float64{1, 1.47, 2.32}
	barModes   = []float64{1, 2.76, 5.4}
)

func (rng RNG) struck(modes []float64, lowest, halfLife float64) Wave {
	own := make([]float64, len(modes))
	for i, mode := range modes {
		own[i] = lowest * mode * rng.between(0.97, 1.03)
	}
	return ring(halfLife, own...)
}

// click is a small part of a mechanism.
func (rng RNG) click(pitch float64) Wave {
	return mix(rng.crack(pitch, 0.003).level(1), rng.struck(plateModes[:5], pitch, 0.012).level(0.7), thump(pitch/4, pitch/8, 0.01).level(0.5))
}

// debris is pieces landing: many at first, and then fewer and fainter.
type debris struct {
	count           int
	seconds         float64
	lowest, highest float64
	halfLife        float64
}

func (rng RNG) scatter(of debris) Wave {
	w := silence(of.seconds + 1.5*tail*of.halfLife)
	for range of.count {
		when := math.Pow(rng.Float64(), 2)
		pitch := of.lowest * math.Pow(of.highest/of.lowest, rng.Float64())
		w.add(rng.struck(chipModes, pitch, of.halfLife*rng.between(0.4, 1.4)), rng.between(0.3, 1)*(1-0.8*when), when*of.seconds)
	}
	return w
}

// sizzle is electricity: noise that comes and goes at random.
func (rng RNG) sizzle(seconds, above float64) Wave {
	var gain, until float64
	return rng.noise(seconds).highPass(flat(above)).shape(func(t float64) float64 {
		if t >= until {
			gain = math.Pow(rng.Float64(), 3)
			until = t + rng.between(0.002, 0.012)
		}
		return gain
	})
}

// buzz is two detuned saws, which beat against each other.
func buzz(seconds float64, pitch curve) Wave {
	return mix(saw(seconds, pitch), saw(seconds, func(t float64) float64 { return 1.009 * pitch(t) }))
}

// bell is a soft, glassy note.
func (rng RNG) bell(pitch, halfLife float64) Wave {
	return mix(ring(halfLife, pitch, 2.003*pitch, 3.01*pitch).level(1), rng.struck(barModes, 2*pitch, halfLife/4).level(0.35), rng.crack(3000, 0.002).level(0.2))
}

// note returns the pitch that lies some semitones above the A at 110 Hz.
func note(semitones int) float64 { return 110 * math.Exp2(float64(semitones)/12) }
