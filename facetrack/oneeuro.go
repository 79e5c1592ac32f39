package facetrack

import "math"

const (
	speedSmoothing = 3.0 // Hz; the cutoff for the estimate of speed
	minCutoff      = 0.1 // Hz; below this a filter would seem stuck
)

// oneEuro is the 1€ filter of Casiez, Roussel and Vogel: a low-pass filter
// that opens with speed, so that it is steady at rest and prompt in motion.
type oneEuro struct {
	value, speed float64
}

// step takes a sample dt seconds after the last. unit is the length of a face
// width in the sample's units.
func (f *oneEuro) step(sample, unit, dt float64, tuning Tuning) {
	f.speed += lowPassAlpha(speedSmoothing, dt) * ((sample-f.value)/dt - f.speed)
	cutoff := tuning.MinCutoff + tuning.SpeedCutoff*math.Abs(f.speed)/unit
	if !(cutoff > minCutoff) { // Also true of NaN.
		cutoff = minCutoff
	}
	f.value += lowPassAlpha(cutoff, dt) * (sample - f.value)
}

// lowPassAlpha returns the smoothing factor of a low-pass filter: the weight of a new sample after dt seconds.
func lowPassAlpha(cutoff, dt float64) float64 {
	return 1 / (1 + 1/(2*math.Pi*cutoff*dt))
}
