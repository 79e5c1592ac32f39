package audio

import "github.com/flinch-game/flinch/assets/synth"

// stepSound is a boot on paving: the heel, and then the sole.
func stepSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.17, synth.Thump(rng.Jitter(150), 70, 0.014).Level(0.9), rng.Puff(rng.Jitter(2600), 600, 0.011).Level(0.8),
		rng.Rush(rng.Jitter(3000), 1700, 0.012, 0.07).Level(0.3).After(rng.Between(0.035, 0.06)))
}

// landSound is both boots, and the gear that follows them.
func landSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.36, synth.Thump(120, 48, 0.035).Level(1), rng.Puff(2200, 300, 0.022).Level(0.7),
		rng.Puff(1800, 400, 0.014).Level(0.5).After(rng.Jitter(0.035)), rng.Click(rng.Jitter(2100)).Level(0.12).After(0.07))
}

// swishSound is clothes in a jump or a sidestep.
func swishSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.14, rng.Rush(rng.Jitter(600), 1900, 0.06, 0.2).Level(1), rng.Puff(1800, 500, 0.012).Level(0.7))
}

// hurtSound is a bolt striking home.
func hurtSound(rng synth.RNG) (left, right synth.Wave) {
	blow := synth.Mix(synth.Thump(170, 40, 0.07).Level(1), rng.Puff(3000, 200, 0.04).Level(0.8), synth.Buzz(0.4, synth.Glide(260, 70, 0.06)).Shape(synth.Pluck(0.002, 0.045)).Level(0.4))
	return synth.OneShot(0.85, blow.Drive(3.5), rng.Sizzle(0.5, 2500).Shape(synth.Pluck(0.002, 0.07)).Level(0.45))
}

// whooshSound is a bolt that has just missed: it tears by, and its note drops.
func whooshSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.75, rng.Rush(rng.Jitter(6000), 420, 0.045, 0.55).Level(1),
		synth.Buzz(0.6, synth.Glide(rng.Jitter(620), 130, 0.09)).LowPass(synth.Glide(6000, 500, 0.1)).Shape(synth.Pluck(0.03, 0.08)).Level(0.45),
		synth.Thump(110, 45, 0.08).Level(0.4).After(0.03))
}

// deathSound is everything running down.
func deathSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.7, synth.Thump(110, 30, 0.28).Level(1), rng.Puff(2500, 90, 0.25).Level(0.5),
		synth.Buzz(2.6, synth.Glide(synth.Note(12), synth.Note(-12), 0.45)).LowPass(synth.Glide(2500, 120, 0.5)).Shape(synth.Pluck(0.01, 0.32)).Level(0.5))
}
