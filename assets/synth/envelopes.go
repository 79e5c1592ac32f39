package synth

import "math"

// Curve is a value that changes with time, such as an envelope, a pitch or the cutoff of a filter.
type Curve func(t float64) float64

const (
	tail         = 10 // half-lives, after which a sound is 60 dB down
	controlBlock = 16 // samples between evaluations of a curve
)

// Flat is a constant.
func Flat(x float64) Curve { return func(float64) float64 { return x } }

// Glide is an exponential sweep, which covers half of the remaining octaves in each half-life.
func Glide(from, to, halfLife float64) Curve {
	return func(t float64) float64 { return to * math.Pow(from/to, math.Exp2(-t/halfLife)) }
}

// Pluck is an envelope with a linear attack to 1, and an exponential decay.
func Pluck(attack, halfLife float64) Curve {
	return func(t float64) float64 { return min(t/attack, math.Exp2((attack-t)/halfLife)) }
}

// Swell is an envelope that rises smoothly to 1, and falls again.
func Swell(rise, fall float64) Curve {
	return func(t float64) float64 {
		x := max(0, min(t/rise, 1-(t-rise)/fall))
		return x * x * (3 - 2*x)
	}
}

// WithLFO modulates a curve with a sine, by a fraction of the curve's value.
func (c Curve) WithLFO(hertz, share float64) Curve {
	return func(t float64) float64 { return c(t) * (1 + share*math.Sin(2*math.Pi*hertz*t)) }
}

func (w Wave) inBlocks(do func(run Wave, t float64)) {
	for i := 0; i < len(w); i += controlBlock {
		do(w[i:min(len(w), i+controlBlock)], float64(i)/Rate)
	}
}

// Shape multiplies the wave by an envelope, which it evaluates at the control rate and interpolates.
func (w Wave) Shape(c Curve) Wave {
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

// Modulate is [Wave.Shape] at the audio rate. It is slower, and keeps an envelope's corners sharp.
func (w Wave) Modulate(c Curve) Wave {
	for i := range w {
		w[i] *= float32(c(float64(i) / Rate))
	}
	return w
}

// Decay silences the wave until some time, and from then lets it fall by a factor of e in each span of seconds. It
// fades out the end.
func (w Wave) Decay(from, seconds float64) Wave {
	const attack, release = 0.002, 0.03
	end := w.seconds()
	return w.Modulate(func(t float64) float64 {
		if t < from {
			return 0
		}
		return min((t-from)/attack, 1, (end-t)/release) * math.Exp((from-t)/seconds)
	})
}
