package facetrack

import "math"

// Tuning reports how a head's movement becomes lean and duck. Start from
// [DefaultTuning]. Distances are in face widths.
type Tuning struct {
	// Left and Right are the person's own.
	Left, Right, Duck Response
	// Mirrored is for a camera that mirrors its picture.
	Mirrored bool
	// Arc is how far the head sinks by itself when it leans one face width.
	// That much, growing with the square of the lean, is not counted as a duck.
	Arc float64
	// MinCutoff, in hertz, smooths a head at rest: lower is steadier and slower.
	MinCutoff float64
	// SpeedCutoff, in hertz per face width a second, lifts the smoothing from a
	// moving head: higher lags less.
	SpeedCutoff float64
}

// DefaultTuning suits someone who sits at a desk.
func DefaultTuning() Tuning {
	lean := Response{DeadZone: 0.1, Full: 0.6, Curve: 1.2}
	return Tuning{
		Left:        lean,
		Right:       lean,
		Duck:        Response{DeadZone: 0.14, Full: 0.45, Curve: 1.2},
		Arc:         0.25,
		MinCutoff:   1.2,
		SpeedCutoff: 5,
	}
}

// A Response maps a distance from the centre to a value between 0 and 1.
type Response struct {
	// DeadZone is the distance up to which the value is exactly 0.
	DeadZone float64
	// Full is the distance from which the value is exactly 1.
	Full float64
	// Curve is the exponent in between: 1 is straight, and more is gentler
	// near the centre.
	Curve float64
}

// Reaching returns the response with another Full. The dead zone stays the same,
// unless that would be more than half of Full.
func (r Response) Reaching(full float64) Response {
	return Response{DeadZone: min(r.DeadZone, full/2), Full: full, Curve: r.Curve}
}

// of keeps the sign of distance. The result is within -1 to 1 whatever the
// response holds, since that may come from a settings file.
func (r Response) of(distance float64) float64 {
	size, value := math.Abs(distance), 1.0
	deadZone := max(r.DeadZone, 0)
	if !(size > deadZone) { // Also true of NaN.
		return 0
	}
	if size < r.Full && r.Curve > 0 {
		value = math.Pow((size-deadZone)/(r.Full-deadZone), r.Curve)
	}
	return math.Copysign(value, distance)
}
