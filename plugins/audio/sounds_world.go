package audio

import "github.com/flinch-game/flinch/assets/synth"

// pickupSound is a latch, and a rising chime.
func pickupSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.36, rng.Click(1500).Level(0.7), rng.Rush(1500, 7000, 0.12, 0.25).Level(0.15),
		rng.Bell(synth.Note(31), 0.05).Level(0.7).After(0.03), rng.Bell(synth.Note(36), 0.06).Level(0.8).After(0.1), rng.Bell(synth.Note(43), 0.1).Level(0.7).After(0.17))
}

// teleportSound is air closing in, and a shimmer.
func teleportSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.55, synth.Thump(90, 260, 0.05).Level(0.8), rng.Rush(500, 7000, 0.04, 0.55).Level(1), rng.Scatter(synth.Debris{Count: 14, Seconds: 0.45, Lowest: 1500, Highest: 6000, HalfLife: 0.04}).Level(0.4))
}

// inStereo generates each channel from different random numbers, so that the sound seems to be all around.
func inStereo(rng synth.RNG, side func(synth.RNG) synth.Wave) (left, right synth.Wave) {
	return side(rng), side(rng)
}

// windSound is the open air: gusts, and a city far below.
func windSound(rng synth.RNG) (left, right synth.Wave) {
	return inStereo(rng, func(rng synth.RNG) synth.Wave {
		const seconds = 12
		gusts := synth.Flat(1).WithLFO(rng.Jitter(0.17), 0.45).WithLFO(rng.Jitter(0.41), 0.25)
		pitch := func(t float64) float64 { return 280 + 260*gusts(t) }
		return synth.Mix(rng.Noise(seconds).BandPass(pitch, 0.9).LowPass(synth.Flat(2200)).Shape(gusts).Level(1), rng.Noise(seconds).BandPass(synth.Flat(110), 0.8).LowPass(synth.Flat(300)).Level(0.6)).Looped(1).Level(0.055)
	})
}

// roomSound is indoors: ventilation, and the hum of lamps.
func roomSound(rng synth.RNG) (left, right synth.Wave) {
	return inStereo(rng, func(rng synth.RNG) synth.Wave {
		const seconds = 5
		return synth.Mix(rng.Noise(seconds).BandPass(synth.Flat(170), 0.8).LowPass(synth.Flat(900)).Level(1), synth.Saw(seconds, synth.Flat(100)).LowPass(synth.Flat(350)).Level(0.1)).Looped(1).Level(0.035)
	})
}
