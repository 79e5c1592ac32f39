package geom

import "math"

// Degree is one degree in radians.
const Degree = math.Pi / 180

// Clamp returns the value in [lo, hi] that is nearest to x.
func Clamp(x, lo, hi float32) float32 { return max(lo, min(x, hi)) }

// Lerp returns a at t = 0 and b at t = 1.
func Lerp(a, b, t float32) float32 { return a + (b-a)*t }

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

// Ease is smoothstep: 0 where x is at or before from, 1 where it is at or past to, and a smooth curve between.
func Ease(from, to, x float32) float32 {
	t := Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}
