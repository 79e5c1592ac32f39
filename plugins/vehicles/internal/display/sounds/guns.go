package sounds

import (
	"math"

	"github.com/flinch-game/flinch/assets/synth"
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

// guns are the sounds of the guns and their sights.
var guns = []plugins.Sound{
	{Name: Laser, Generate: laserSound, Reach: 12, Vary: 0.06, Priority: 3, Cue: "laser"},
	{Name: Cannon, Generate: cannonSound, Reach: 50, Vary: 0.06, Priority: 5, Cue: "cannon"},
	{Name: Missile, Generate: missileSound, Reach: 35, Vary: 0.06, Priority: 5, Cue: "missile"},
	{Name: Lock, Generate: lockSound, Priority: plugins.UrgentPriority},
	{Name: Alarm, Generate: alarmSound, Priority: plugins.UrgentPriority},
}

func laserSound(synth.RNG) (left, right synth.Wave) {
	return zap().Level(0.45), nil
}

func cannonSound(synth.RNG) (left, right synth.Wave) {
	return thud(1, 44).Blend(0.8, whiteNoise(21).Resonate(900, 0.5).Decay(0, 0.05)).Blend(0.5, whiteNoise(22).Resonate(130, 0.7).Decay(0, 0.3)).Level(0.95), nil
}

func missileSound(synth.RNG) (left, right synth.Wave) {
	return whiteNoise(23).Resonate(1500, 0.8).Decay(0, 0.25).Blend(0.7, thud(0.3, 110)).Level(0.7), nil
}

func lockSound(synth.RNG) (left, right synth.Wave) {
	return beeps(0.25, 8, 1320).Level(0.25), nil
}

func alarmSound(synth.RNG) (left, right synth.Wave) {
	return beeps(1, 5, 760).Level(0.25), nil
}

// zap is a tone that falls steeply.
func zap() synth.Wave {
	const high, low, fall = 2600, 240, 0.025 // hertz, and seconds
	tone := synth.Sample(0.2, func(t float64) float64 { return math.Sin(2 * math.Pi * (low*t + high*fall*(1-math.Exp(-t/fall)))) })
	return tone.Decay(0, 0.045).Blend(0.3, whiteNoise(24).Resonate(3000, 1).Decay(0, 0.01))
}

// beeps returns count beeps a second, each as long as the silence after it.
func beeps(seconds, count, pitch float64) synth.Wave {
	return synth.Sample(seconds, func(t float64) float64 {
		return math.Sin(2*math.Pi*pitch*t) * min(1, max(0, 6*math.Sin(2*math.Pi*count*t)))
	})
}
