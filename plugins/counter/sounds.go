package counter

import (
	"math"

	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

var sounds = []plugins.Sound{
	{Name: "graze", Generate: grazeSound, Priority: plugins.UrgentPriority, Cue: "graze"},
	{Name: "multiplier_lost", Generate: multiplierLostSound},
	{Name: "charged_shot", Generate: chargedShotSound, Reach: 10, Vary: 0.04},
	{Name: "charged_hit", Generate: chargedHitSound, Reach: 20, Vary: 0.06},
	{Name: "bolt_return", Generate: returnSound, Reach: 6, Priority: plugins.UrgentPriority, Cue: "returned"},
}

// grazeScale is the graze's note at each multiplier from 2, in semitones: a pentatonic scale, with a leap to the highest.
var grazeScale = [sim.MaxMultiplier - 1]float64{-5, -3, 0, 2, 4, 7, 12}

func grazePitch(multiplier int32) float32 {
	step := max(0, min(int(multiplier)-2, len(grazeScale)-1))
	return float32(math.Exp2(grazeScale[step] / 12))
}

// grazeSound is a scrape, and then two bells a fifth apart.
func grazeSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.55,
		rng.Rush(2500, 7000, 0.03, 0.12).Level(0.5),
		rng.Bell(synth.Note(24), 0.1).Level(1).After(0.02),
		rng.Bell(synth.Note(31), 0.14).Level(0.7).After(0.08))
}

// multiplierLostSound is a tone that falls by an octave and a half.
func multiplierLostSound(synth.RNG) (left, right synth.Wave) {
	tone := synth.Saw(0.6, synth.Glide(synth.Note(12), synth.Note(-6), 0.09))
	return synth.OneShot(0.3, tone.LowPass(synth.Flat(1400)).Shape(synth.Pluck(0.01, 0.08)).Level(1))
}

// chargedShotSound is laid over the gun's own: a deep thump, and a discharge that falls in pitch.
func chargedShotSound(rng synth.RNG) (left, right synth.Wave) {
	discharge := synth.Saw(0.5, synth.Glide(2200, 160, 0.04)).Shape(synth.Pluck(0.002, 0.06))
	return synth.OneShot(0.8, synth.Thump(150, 42, 0.09).Level(1), discharge.Drive(2).Level(0.5), rng.Crack(2500, 0.03).Level(0.6))
}

// chargedHitSound is a heavy blow on metal.
func chargedHitSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.75, synth.Thump(190, 50, 0.07).Level(1), rng.Struck(synth.Plate, 310, 0.1).Level(0.7), rng.Puff(5000, 500, 0.06).Level(0.6))
}

// returnSound is a ringing knock, and the bolt's rush away.
func returnSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.8,
		synth.Thump(260, 70, 0.04).Level(0.9),
		rng.Struck(synth.Plate, synth.Note(19), 0.13).Level(1),
		rng.Rush(6000, 700, 0.03, 0.3).Level(0.6))
}
