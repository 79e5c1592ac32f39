package synth

// Impact is a bullet on stone, and the grit that it throws.
func Impact(rng RNG) (left, right Wave) {
	return oneShot(0.4, rng.crack(rng.jitter(1500), 0.004).level(1), rng.puff(rng.jitter(2800), 500, 0.014).level(0.7),
		rng.scatter(debris{7, 0.16, 2000, 6000, 0.002}).level(0.2).after(0.03))
}

// Blast is an explosion.
func Blast(rng RNG) (left, right Wave) {
	bang := mix(rng.crack(900, 0.014).level(1), rng.puff(5500, 120, 0.17).level(1), thump(110, 30, 0.2).level(1)).drive(3)
	return oneShot(0.95, bang, rng.scatter(debris{24, 1.2, 600, 3500, 0.004}).level(0.12).after(0.25))
}

// Window is a sheet that booms as it cracks, and long daggers that ring.
func Window(rng RNG) (left, right Wave) {
	return oneShot(0.75, rng.crack(2500, 0.014).level(1), rng.struck(plateModes, rng.jitter(270), 0.03).level(0.45),
		rng.struck(plateModes, rng.jitter(1900), 0.12).level(0.5), rng.scatter(debris{34, 0.8, 2000, 7500, 0.05}).level(0.75).after(0.015))
}

// Tempered is a pop, and then a hail of small cubes.
func Tempered(rng RNG) (left, right Wave) {
	return oneShot(0.8, rng.crack(1200, 0.012).level(1), thump(240, 90, 0.025).level(0.7), rng.struck(plateModes, rng.jitter(3100), 0.05).level(0.3),
		rng.sizzle(1.3, 4500).shape(pluck(0.04, 0.19)).level(0.4), rng.scatter(debris{220, 1.2, 3500, 10000, 0.008}).level(0.6).after(0.02))
}

// Mirror is thin, and rings higher and longer than a window.
func Mirror(rng RNG) (left, right Wave) {
	return oneShot(0.7, rng.crack(3500, 0.009).level(1), rng.struck(plateModes, rng.jitter(2700), 0.17).level(0.7),
		rng.scatter(debris{18, 0.55, 3200, 9000, 0.07}).level(0.6).after(0.01))
}

// Tile is a dry clack, and a few dull pieces.
func Tile(rng RNG) (left, right Wave) {
	return oneShot(0.7, rng.crack(900, 0.007).level(1), rng.struck(plateModes, rng.jitter(820), 0.018).level(0.9), rng.puff(2500, 400, 0.025).level(0.4),
		rng.scatter(debris{9, 0.45, 900, 2800, 0.012}).level(0.55).after(0.04))
}

// Shard is one piece landing, and bouncing once.
func Shard(rng RNG) (left, right Wave) {
	pitch := rng.between(2600, 6500)
	return oneShot(0.17, rng.crack(4000, 0.001).level(0.6), rng.struck(chipModes, pitch, 0.024).level(1),
		rng.struck(chipModes, pitch, 0.016).level(0.4).after(rng.between(0.04, 0.1)))
}

// Motor is a door or a lift under way: gears, and rollers on a rail.
func Motor(rng RNG) (left, right Wave) {
	const seconds = 1.25
	return loop(0.4, buzz(seconds, flat(76)).bandPass(flat(620), 1.2).level(1),
		rng.noise(seconds).bandPass(flat(1400), 0.9).shape(flat(1).withLFO(13, 0.5)).level(0.5), rng.noise(seconds).lowPass(flat(160)).level(0.7))
}

// Teleport is air closing in, and a shimmer.
func Teleport(rng RNG) (left, right Wave) {
	return oneShot(0.55, thump(90, 260, 0.05).level(0.8), rng.rush(500, 7000, 0.04, 0.55).level(1), rng.scatter(debris{14, 0.45, 1500, 6000, 0.04}).level(0.4))
}

// inStereo generates each channel from different random numbers, so that the sound seems to be all around.
func inStereo(rng RNG, side func(RNG) Wave) (left, right Wave) { return side(rng), side(rng) }

// Wind is the open air: gusts, and a city far below.
func Wind(rng RNG) (left, right Wave) {
	return inStereo(rng, func(rng RNG) Wave {
		const seconds = 12
		gusts := flat(1).withLFO(rng.jitter(0.17), 0.45).withLFO(rng.jitter(0.41), 0.25)
		pitch := func(t float64) float64 { return 280 + 260*gusts(t) }
		return mix(rng.noise(seconds).bandPass(pitch, 0.9).lowPass(flat(2200)).shape(gusts).level(1), rng.noise(seconds).bandPass(flat(110), 0.8).lowPass(flat(300)).level(0.6)).looped(1).level(0.055)
	})
}

// Room is indoors: ventilation, and the hum of lamps.
func Room(rng RNG) (left, right Wave) {
	return inStereo(rng, func(rng RNG) Wave {
		const seconds = 5
		return mix(rng.noise(seconds).bandPass(flat(170), 0.8).lowPass(flat(900)).level(1), saw(seconds, flat(100)).lowPass(flat(350)).level(0.1)).looped(1).level(0.035)
	})
}
