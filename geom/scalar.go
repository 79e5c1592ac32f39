package geom

import "math"

// Degree is one degree in radians.
const Degree = math.Pi / 180

// Clamp returns the value in [lo, hi] that is nearest to x.
func Clamp(x, lo, hi float32) float32 { return max(lo, min(x, hi)) }

// Lerp returns a at t = 0 and b at t = 1.
func Lerp(a, b, t float32) float32 { return a + (b-a)*t }

// InverseLerp returns how far x lies from a to b, clamped to [0, 1]. It is the linear counterpart of [Ease].
func InverseLerp(a, b, x float32) float32 { return Clamp((x-a)/(b-a), 0, 1) }

// Ease is smoothstep: 0 where x is at or before from, 1 where it is at or past to, and a smooth curve between.
func Ease(from, to, x float32) float32 {
	t := InverseLerp(from, to, x)
	return t * t * (3 - 2*t)
}

// Hermite is a cubic Hermite spline: it returns a at t = 0 and b at t = 1, and has the given slopes there. The slopes
// are per unit of an axis, such as time, on which the two ends lie span apart.
func Hermite(a, b, slopeA, slopeB, span, t float32) float32 {
	return Lerp(a, b, t*t*(3-2*t)) + span*t*(1-t)*((1-t)*slopeA-t*slopeB)
}

// Settle is exponential smoothing: it returns how far to [Lerp] toward a goal in a frame of some seconds, at any frame rate:
//
//	x = Lerp(x, goal, Settle(10, seconds))
//
// A higher rate is quicker: most of the way is gone after 1/rate seconds. It never overshoots.
func Settle(rate, seconds float32) float32 { return 1 - 1/(1+rate*seconds) }

// Approach moves x toward goal by at most step.
func Approach(x, goal, step float32) float32 {
	if Abs(goal-x) <= step {
		return goal
	}
	return x + Clamp(goal-x, -step, step)
}

// WrapAngle returns the same direction as an angle in [-π, π].
func WrapAngle(a float32) float32 { return float32(math.Remainder(float64(a), 2*math.Pi)) }

// Fract returns how far x lies above the whole number at or below it, as in GLSL.
func Fract(x float32) float32 { return x - float32(math.Floor(float64(x))) }

// Abs is math.Abs for float32.
func Abs(x float32) float32 { return max(x, -x) }

// Sqrt is math.Sqrt for float32.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Sin is math.Sin for float32.
func Sin(a float32) float32 { return float32(math.Sin(float64(a))) }

// Cos is math.Cos for float32.
func Cos(a float32) float32 { return float32(math.Cos(float64(a))) }

// Atan2 is math.Atan2 for float32.
func Atan2(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }
