package synth

import "math"

// Crack is a short burst of high-passed noise: the transient of something hard that breaks or is hit.
func (rng RNG) Crack(above, halfLife float64) Wave {
	return rng.Noise(tail * halfLife).HighPass(Flat(above)).Shape(Pluck(0.0003, halfLife))
}

// Puff is a burst of noise under a falling low-pass filter.
func (rng RNG) Puff(from, to, halfLife float64) Wave {
	return rng.Noise(tail * halfLife).LowPass(Glide(from, to, halfLife)).Shape(Pluck(0.001, halfLife))
}

// Thump is a falling sine, which gives a hit its weight.
func Thump(from, to, halfLife float64) Wave {
	return Sine(tail*halfLife, Glide(from, to, halfLife/2)).Shape(Pluck(0.001, halfLife))
}

// Rush is noise under a swept band-pass filter, like air going by.
func (rng RNG) Rush(from, to, rise, fall float64) Wave {
	return rng.Noise(rise+fall).BandPass(Glide(from, to, (rise+fall)/3), 1.4).Shape(Swell(rise, fall))
}

// Sizzle is electricity: noise that comes and goes at random.
func (rng RNG) Sizzle(seconds, above float64) Wave {
	var gain, until float64
	return rng.Noise(seconds).HighPass(Flat(above)).Shape(func(t float64) float64 {
		if t >= until {
			gain = math.Pow(rng.Float64(), 3)
			until = t + rng.Between(0.002, 0.012)
		}
		return gain
	})
}

// Body is the shape of something that is struck, which decides its overtones.
type Body uint8

// The bodies.
const (
	Plate Body = iota // armour, or a pane
	Chip              // a small fragment
	Bar
)

// bodyModes are the modal frequencies of each body, as ratios to the lowest. They are inharmonic, so that none sounds
// like a note.
var bodyModes = [...][]float64{
	Plate: {1, 1.59, 2.14, 2.65, 3.41, 4.23, 5.4, 6.9},
	Chip:  {1, 1.47, 2.32},
	Bar:   {1, 2.76, 5.4},
}

// Struck is a body that rings after a blow, with its lowest mode at a pitch.
func (rng RNG) Struck(body Body, lowest, halfLife float64) Wave {
	return rng.strike(bodyModes[body], lowest, halfLife)
}

// strike rings some modes, each a little out of tune.
func (rng RNG) strike(modes []float64, lowest, halfLife float64) Wave {
	own := make([]float64, len(modes))
	for i, mode := range modes {
		own[i] = lowest * mode * rng.Between(0.97, 1.03)
	}
	return ring(halfLife, own...)
}

// ring is modal synthesis of a struck body: each mode decays, and higher modes decay faster.
func ring(halfLife float64, modes ...float64) Wave {
	w := Silence(tail * halfLife)
	for _, hertz := range modes {
		own := halfLife * math.Sqrt(modes[0]/hertz)
		w.Add(Sine(tail*own, Flat(min(hertz, 0.45*Rate))).Shape(Pluck(0.0004, own)), math.Sqrt(modes[0]/hertz), 0)
	}
	return w
}

// Click is the sound of a small part of a mechanism.
func (rng RNG) Click(pitch float64) Wave {
	return Mix(rng.Crack(pitch, 0.003).Level(1), rng.strike(bodyModes[Plate][:5], pitch, 0.012).Level(0.7), Thump(pitch/4, pitch/8, 0.01).Level(0.5))
}

// Bell is a soft, glassy note.
func (rng RNG) Bell(pitch, halfLife float64) Wave {
	return Mix(ring(halfLife, pitch, 2.003*pitch, 3.01*pitch).Level(1), rng.Struck(Bar, 2*pitch, halfLife/4).Level(0.35), rng.Crack(3000, 0.002).Level(0.2))
}

// Debris describes falling pieces, for [RNG.Scatter].
type Debris struct {
	Count           int
	Seconds         float64 // within which they all land
	Lowest, Highest float64 // the range of their pitches
	HalfLife        float64 // of each piece's ring
}

// Scatter is the sound of Debris landing: many pieces at first, and then fewer and fainter ones.
func (rng RNG) Scatter(of Debris) Wave {
	w := Silence(of.Seconds + 1.5*tail*of.HalfLife)
	for range of.Count {
		when := math.Pow(rng.Float64(), 2)
		pitch := of.Lowest * math.Pow(of.Highest/of.Lowest, rng.Float64())
		w.Add(rng.Struck(Chip, pitch, of.HalfLife*rng.Between(0.4, 1.4)), rng.Between(0.3, 1)*(1-0.8*when), when*of.Seconds)
	}
	return w
}
