package synth

// Whatever means danger is rich in noise and overtones, as the ears cannot place a pure tone.

// Alert begins a wind-up: a breech snaps open, and a coil catches.
func Alert(rng RNG) (left, right Wave) {
	return oneShot(0.7, rng.click(1100).level(0.9), rng.click(1800).level(1).after(0.055),
		buzz(0.35, glide(500, 1500, 0.04)).bandPass(glide(1200, 4200, 0.05), 1.2).shape(pluck(0.03, 0.04)).level(0.7).after(0.04))
}

// WindUp is a coil under load. Its pitch is raised as it charges.
func WindUp(rng RNG) (left, right Wave) {
	const seconds = 1.25
	return loop(0.6, buzz(seconds, flat(440)).lowPass(flat(5000)).shape(flat(1).withLFO(16, 0.45)).level(1),
		saw(seconds, flat(1320)).level(0.2), rng.sizzle(seconds, 2500).level(0.55))
}

// WindUpWide is a slower and deeper throb, for the volley that must be ducked.
func WindUpWide(rng RNG) (left, right Wave) {
	const seconds = 1.25
	growl := mix(buzz(seconds, flat(112)), buzz(seconds, flat(168))).filter(flat(1500).withLFO(6, 0.7), 3, 1, 0, 0).drive(2)
	return loop(0.7, mix(growl, rng.sizzle(seconds, 1500).level(0.6)).shape(flat(1).withLFO(6, 0.7)))
}

// Launch is a bolt leaving the barrel.
func Launch(rng RNG) (left, right Wave) {
	zap := buzz(0.5, glide(rng.jitter(2400), 150, 0.04)).shape(pluck(0.001, 0.05))
	return oneShot(0.85, mix(rng.crack(1500, 0.008).level(1), zap.level(0.8), thump(190, 55, 0.05).level(0.9)).drive(2),
		rng.rush(4000, 600, 0.02, 0.45).level(0.4))
}

// Bolt is one in flight.
func Bolt(rng RNG) (left, right Wave) {
	const seconds = 1.25
	return loop(0.8, buzz(seconds, flat(184).withLFO(8, 0.02)).lowPass(flat(3500)).level(0.7),
		rng.noise(seconds).bandPass(flat(1900).withLFO(24, 0.3), 1).level(0.8), rng.sizzle(seconds, 4000).level(0.7))
}

// Fizzle is a bolt spending itself on a wall.
func Fizzle(rng RNG) (left, right Wave) {
	return oneShot(0.55, rng.puff(3500, 300, 0.03).level(0.9), thump(160, 60, 0.03).level(0.7), rng.sizzle(0.7, 2200).shape(pluck(0.003, 0.09)).level(0.8))
}

// Clang is a bullet on armour.
func Clang(rng RNG) (left, right Wave) {
	return oneShot(0.5, rng.crack(1800, 0.004).level(1), rng.struck(plateModes, rng.between(520, 760), 0.04).level(0.9), thump(260, 120, 0.015).level(0.5))
}

// Headshot is a brighter ring, with sparks.
func Headshot(rng RNG) (left, right Wave) {
	return oneShot(0.55, rng.crack(3000, 0.004).level(0.9), rng.struck(plateModes, rng.jitter(1500), 0.075).level(1), rng.sizzle(0.3, 4000).shape(pluck(0.002, 0.04)).level(0.4))
}

// Stomp is a robot's step: the motor, and the metal foot.
func Stomp(rng RNG) (left, right Wave) {
	return oneShot(0.5, thump(rng.jitter(130), 55, 0.025).level(1), rng.struck(plateModes, rng.jitter(310), 0.022).level(0.7), rng.crack(1500, 0.005).level(0.6),
		saw(0.22, glide(rng.jitter(420), 900, 0.06)).bandPass(flat(2200), 2).shape(swell(0.08, 0.14)).level(0.2).after(0.05))
}

// Hum is a robot that only stands there: a transformer, a fan, and a relay that ticks.
func Hum(rng RNG) (left, right Wave) {
	const seconds = 2.25
	ticks := silence(seconds)
	for _, at := range [...]float64{0.3, 0.42, 1.1, 1.55, 1.62} {
		ticks.add(rng.click(rng.jitter(2600)), 1, at)
	}
	return loop(0.26, buzz(seconds, flat(92)).bandPass(flat(1100), 0.7).level(0.7), ticks.level(1),
		rng.noise(seconds).bandPass(flat(3200).withLFO(0.5, 0.2), 1.5).shape(flat(1).withLFO(11, 0.4)).level(0.7))
}

// Call is three whoops for help, through a small horn.
func Call(rng RNG) (left, right Wave) {
	all := silence(1.05)
	for i := range 3 {
		whoop := mix(buzz(0.28, glide(330, rng.jitter(880), 0.06)), rng.noise(0.28).times(0.7))
		all.add(whoop.bandPass(glide(900, 2400, 0.08), 1.6).shape(swell(0.05, 0.23)).drive(3), 1, 0.3*float64(i))
	}
	return oneShot(0.33, all, rng.sizzle(0.08, 2000).shape(pluck(0.002, 0.015)).level(0.6))
}

// Wreck is a robot tearing open, running down, and falling to pieces. Its blast is a sound of its own.
func Wreck(rng RNG) (left, right Wave) {
	burst := mix(rng.crack(1200, 0.01).level(1), rng.struck(plateModes, rng.jitter(240), 0.06).level(0.8)).drive(2.5)
	return oneShot(0.6, burst, buzz(1, glide(rng.jitter(900), 50, 0.16)).lowPass(flat(2500)).shape(pluck(0.02, 0.12)).level(0.4),
		rng.sizzle(1, 3000).shape(pluck(0.01, 0.13)).level(0.25), rng.scatter(debris{16, 0.9, 380, 1900, 0.025}).level(0.5).after(0.35))
}
