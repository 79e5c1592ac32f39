package synth

import "math"

// curve is an envelope: a value that changes with time.
type curve func(t float64) float64

const (
	tail         = 10 // half-lives, after which a sound is 60 dB down
	controlBlock = 16 // samples between evaluations of a curve
)

func flat(x float64) curve { return func(float64) float64 { return x } }

// glide is an exponential sweep, which covers half of the remaining octaves in each half-life.
func glide(from, to, halfLife float64) curve {
	return func(t float64) float64 { return to * math.Pow(from/to, math.Exp2(-t/halfLife)) }
}

// pluck is an envelope with a linear attack to 1, and an exponential decay.
func pluck(attack, halfLife float64) curve {
	return func(t float64) float64 { return min(t/attack, math.Exp2((attack-t)/halfLife)) }
}

// swell is an envelope that rises smoothly to 1, and falls again.
func swell(rise, fall float64) curve {
	return func(t float64) float64 {
		x := max(0, min(t/rise, 1-(t-rise)/fall))
		return x * x * (3 - 2*x)
	}
}

// withLFO modulates a curve with a sine, by a fraction of the curve's value.
func (c curve) withLFO(hertz, share float64) curve {
	return func(t float64) float64 { return c(t) * (1 + share*math.Sin(2*math.Pi*hertz*t)) }
}

func (w Wave) inBlocks(do func(run Wave, t float64)) {
	for i := 0; i < len(w); i += controlBlock {
		do(w[i:min(len(w), i+controlBlock)], float64(i)/Rate)
	}
}

// shape multiplies the wave by an envelope.
func (w Wave) shape(c curve) Wave {
	gain := float32(c(0))
	w.inBlocks(func(part Wave, t float64) {
		rise := (float32(c(t+float64(len(part))/Rate)) - gain) / float32(len(part))
		for i := range part {
			part[i] *= gain
			gain += rise
		}
	})
	return w
}

const flatQ = 0.7 // the Q of a filter that has no resonant peak

func (w Wave) lowPass(cutoff curve) Wave  { return w.filter(cutoff, flatQ, 1, 0, 0) }
func (w Wave) highPass(cutoff curve) Wave { return w.filter(cutoff, flatQ, 0, 0, 1) }

func (w Wave) bandPass(middle curve, q float64) Wave {
	return w.filter(middle, q, 0, 1, 0)
}

// filter is Simper's state-variable filter, which stays stable however fast its cutoff moves.
func (w Wave) filter(cutoff curve, q float64, lows, mids, highs float32) Wave {
	var first, second, g, scale float32
	damping, tuned := float32(1/q), 0.0
	w.inBlocks(func(run Wave, t float64) {
		if hertz := min(cutoff(t), 0.45*Rate); hertz != tuned {
			g, tuned = float32(math.Tan(math.Pi*hertz/Rate)), hertz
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
