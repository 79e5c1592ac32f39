package sounds

import (
	"math"

	"github.com/flinch-game/flinch/plugins"
)

// The names of the guns' sounds.
const (
	Laser   = "laser"
	Cannon  = "cannon"
	Missile = "missile"
	Lock    = "lock"
	Alarm   = "missile_alarm"
)

// Guns returns the sounds of the guns and their sights.
func Guns() []plugins.Sound {
	return []plugins.Sound{
		{Name: Laser, Samples: zap().normalisePeak(0.45), Reach: 12, Vary: 0.06, Priority: 3, Cue: "laser"},
		{Name: Cannon, Samples: thud(1, 44).mix(0.8, whiteNoise(21).bandPass(900, 0.5).decay(0, 0.05)).mix(0.5, whiteNoise(22).bandPass(130, 0.7).decay(0, 0.3)).normalisePeak(0.95), Reach: 50, Vary: 0.06, Priority: 5, Cue: "cannon"},
		{Name: Missile, Samples: whiteNoise(23).bandPass(1500, 0.8).decay(0, 0.25).mix(0.7, thud(0.3, 110)).normalisePeak(0.7), Reach: 35, Vary: 0.06, Priority: 5, Cue: "missile"},
		{Name: Lock, Samples: beeps(0.25, 8, 1320).normalisePeak(0.25), Priority: 8},
		{Name: Alarm, Samples: beeps(1, 5, 760).normalisePeak(0.25), Priority: 8},
	}
}

// zap is a tone that falls steeply.
func zap() wave {
	const high, low, fall = 2600, 240, 0.025 // hertz, and seconds
	tone := sample(0.2, func(t float64) float64 { return math.Sin(2 * math.Pi * (low*t + high*fall*(1-math.Exp(-t/fall)))) })
	return tone.decay(0, 0.045).mix(0.3, whiteNoise(24).bandPass(3000, 1).decay(0, 0.01))
}

// beeps returns count beeps a second, each as long as the silence after it.
func beeps(seconds, count, pitch float64) wave {
	return sample(seconds, func(t float64) float64 {
		return math.Sin(2*math.Pi*pitch*t) * min(1, max(0, 6*math.Sin(2*math.Pi*count*t)))
	})
}
