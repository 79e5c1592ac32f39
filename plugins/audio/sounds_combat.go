package audio

import "github.com/flinch-game/flinch/assets/synth"

// Whatever means danger is rich in noise and overtones, as the ears cannot place a pure tone.

// windUpSound is a coil under load. Its pitch is raised as it charges.
func windUpSound(rng synth.RNG) (left, right synth.Wave) {
	const seconds = 1.25
	return synth.Loop(0.6, synth.Buzz(seconds, synth.Flat(440)).LowPass(synth.Flat(5000)).Shape(synth.Flat(1).WithLFO(16, 0.45)).Level(1),
		synth.Saw(seconds, synth.Flat(1320)).Level(0.2), rng.Sizzle(seconds, 2500).Level(0.55))
}

// launchSound is a bolt leaving the barrel.
func launchSound(rng synth.RNG) (left, right synth.Wave) {
	zap := synth.Buzz(0.5, synth.Glide(rng.Jitter(2400), 150, 0.04)).Shape(synth.Pluck(0.001, 0.05))
	return synth.OneShot(0.85, synth.Mix(rng.Crack(1500, 0.008).Level(1), zap.Level(0.8), synth.Thump(190, 55, 0.05).Level(0.9)).Drive(2),
		rng.Rush(4000, 600, 0.02, 0.45).Level(0.4))
}

// boltSound is one in flight.
func boltSound(rng synth.RNG) (left, right synth.Wave) {
	const seconds = 1.25
	return synth.Loop(0.8, synth.Buzz(seconds, synth.Flat(184).WithLFO(8, 0.02)).LowPass(synth.Flat(3500)).Level(0.7),
		rng.Noise(seconds).BandPass(synth.Flat(1900).WithLFO(24, 0.3), 1).Level(0.8), rng.Sizzle(seconds, 4000).Level(0.7))
}

// markedBoltSound is one that can be sent back: bells that climb, over the hiss of its flight.
func markedBoltSound(rng synth.RNG) (left, right synth.Wave) {
	const seconds, notes = 1.25, 12 // and so many a second
	bells := synth.Silence(seconds)
	for i := range int(seconds * notes) {
		bells.Add(rng.Bell(synth.Note([...]int{36, 43, 48}[i%3]), 0.05), 1, float64(i)/notes)
	}
	return synth.Loop(0.6, bells.Level(1), rng.Sizzle(seconds, 4000).Level(0.35))
}

// fizzleSound is a bolt spending itself on a wall.
func fizzleSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.55, rng.Puff(3500, 300, 0.03).Level(0.9), synth.Thump(160, 60, 0.03).Level(0.7), rng.Sizzle(0.7, 2200).Shape(synth.Pluck(0.003, 0.09)).Level(0.8))
}

// clangSound is a bullet on armour.
func clangSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.5, rng.Crack(1800, 0.004).Level(1), rng.Struck(synth.Plate, rng.Between(520, 760), 0.04).Level(0.9), synth.Thump(260, 120, 0.015).Level(0.5))
}

// headshotSound is a brighter ring, with sparks.
func headshotSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.55, rng.Crack(3000, 0.004).Level(0.9), rng.Struck(synth.Plate, rng.Jitter(1500), 0.075).Level(1), rng.Sizzle(0.3, 4000).Shape(synth.Pluck(0.002, 0.04)).Level(0.4))
}

// impactSound is a bullet on stone, and the grit that it throws.
func impactSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.4, rng.Crack(rng.Jitter(1500), 0.004).Level(1), rng.Puff(rng.Jitter(2800), 500, 0.014).Level(0.7),
		rng.Scatter(synth.Debris{Count: 7, Seconds: 0.16, Lowest: 2000, Highest: 6000, HalfLife: 0.002}).Level(0.2).After(0.03))
}

// blastSound is an explosion.
func blastSound(rng synth.RNG) (left, right synth.Wave) {
	bang := synth.Mix(rng.Crack(900, 0.014).Level(1), rng.Puff(5500, 120, 0.17).Level(1), synth.Thump(110, 30, 0.2).Level(1)).Drive(3)
	return synth.OneShot(0.95, bang, rng.Scatter(synth.Debris{Count: 24, Seconds: 1.2, Lowest: 600, Highest: 3500, HalfLife: 0.004}).Level(0.12).After(0.25))
}
