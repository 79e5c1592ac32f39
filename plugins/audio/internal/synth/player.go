package synth

// Shot is a carbine: the crack, the blast of the muzzle and its weight, the coil's zing, and the action closing.
func Shot(rng RNG) (left, right Wave) {
	report := mix(
		rng.crack(2200, 0.005).level(1),
		rng.puff(rng.jitter(4200), 500, 0.028).level(0.9),
		thump(rng.jitter(210), 52, 0.035).level(1),
		saw(0.2, glide(rng.jitter(2600), 320, 0.018)).shape(pluck(0.001, 0.018)).level(0.22),
	).drive(2.2)
	return oneShot(0.65, report, rng.puff(1500, 250, 0.075).level(0.16), rng.click(rng.jitter(1900)).level(0.13).after(0.065))
}

// Shotgun is a wider, deeper blast than a carbine's, and then its action going back and forth.
func Shotgun(rng RNG) (left, right Wave) {
	report := mix(rng.crack(1500, 0.009).level(1), rng.puff(rng.jitter(3400), 240, 0.06).level(1), thump(rng.jitter(150), 38, 0.065).level(1)).drive(3.2)
	return oneShot(0.8, report, rng.puff(1100, 140, 0.14).level(0.22),
		rng.click(rng.jitter(1100)).level(0.2).after(0.3), rng.rush(900, 2000, 0.05, 0.05).level(0.07).after(0.32), rng.click(rng.jitter(1500)).level(0.26).after(0.43))
}

// Lob is a grenade leaving its tube: a hollow pop, and the drum turning.
func Lob(rng RNG) (left, right Wave) {
	pop := mix(thump(rng.jitter(340), 70, 0.045).level(1), rng.puff(1600, 200, 0.03).level(0.7), rng.struck(barModes, 190, 0.04).level(0.35)).drive(1.8)
	return oneShot(0.6, pop, rng.rush(1800, 500, 0.02, 0.25).level(0.16), rng.click(rng.jitter(1250)).level(0.16).after(0.24))
}

// Bounce is a steel canister on something hard.
func Bounce(rng RNG) (left, right Wave) {
	return oneShot(0.35, rng.struck(plateModes, rng.jitter(780), 0.025).level(0.8), rng.crack(1800, 0.003).level(0.7), thump(260, 120, 0.012).level(0.7))
}

// Reload lasts a second: the magazine out, another in, and the handle pulled.
func Reload(rng RNG) (left, right Wave) {
	return oneShot(0.4,
		rng.click(1700).level(0.5).after(0.08), rng.rush(2400, 1100, 0.05, 0.12).level(0.2).after(0.12),
		rng.rush(900, 2200, 0.09, 0.04).level(0.2).after(0.48), rng.click(950).level(1).after(0.6), thump(190, 90, 0.02).level(0.6).after(0.6),
		rng.click(2300).level(0.55).after(0.8), rng.click(1300).level(0.85).after(0.88))
}

// Draw is a gun being taken in hand.
func Draw(rng RNG) (left, right Wave) {
	return oneShot(0.3, rng.rush(700, 2500, 0.1, 0.1).level(0.5), rng.click(1400).level(1).after(0.16))
}

// Step is a boot on paving: the heel, and then the sole.
func Step(rng RNG) (left, right Wave) {
	return oneShot(0.17, thump(rng.jitter(150), 70, 0.014).level(0.9), rng.puff(rng.jitter(2600), 600, 0.011).level(0.8),
		rng.rush(rng.jitter(3000), 1700, 0.012, 0.07).level(0.3).after(rng.between(0.035, 0.06)))
}

// Land is both boots, and the gear that follows them.
func Land(rng RNG) (left, right Wave) {
	return oneShot(0.36, thump(120, 48, 0.035).level(1), rng.puff(2200, 300, 0.022).level(0.7),
		rng.puff(1800, 400, 0.014).level(0.5).after(rng.jitter(0.035)), rng.click(rng.jitter(2100)).level(0.12).after(0.07))
}

// Swish is clothes in a jump or a sidestep.
func Swish(rng RNG) (left, right Wave) {
	return oneShot(0.14, rng.rush(rng.jitter(600), 1900, 0.06, 0.2).level(1), rng.puff(1800, 500, 0.012).level(0.7))
}

// Hurt is a bolt striking home.
func Hurt(rng RNG) (left, right Wave) {
	blow := mix(thump(170, 40, 0.07).level(1), rng.puff(3000, 200, 0.04).level(0.8), buzz(0.4, glide(260, 70, 0.06)).shape(pluck(0.002, 0.045)).level(0.4))
	return oneShot(0.85, blow.drive(3.5), rng.sizzle(0.5, 2500).shape(pluck(0.002, 0.07)).level(0.45))
}

// Whoosh is a bolt that has just missed: it tears by, and its note drops.
func Whoosh(rng RNG) (left, right Wave) {
	return oneShot(0.75, rng.rush(rng.jitter(6000), 420, 0.045, 0.55).level(1),
		buzz(0.6, glide(rng.jitter(620), 130, 0.09)).lowPass(glide(6000, 500, 0.1)).shape(pluck(0.03, 0.08)).level(0.45),
		thump(110, 45, 0.08).level(0.4).after(0.03))
}

// Death is everything running down.
func Death(rng RNG) (left, right Wave) {
	return oneShot(0.7, thump(110, 30, 0.28).level(1), rng.puff(2500, 90, 0.25).level(0.5),
		buzz(2.6, glide(note(12), note(-12), 0.45)).lowPass(glide(2500, 120, 0.5)).shape(pluck(0.01, 0.32)).level(0.5))
}

// Pickup is a latch, and a rising chime.
func Pickup(rng RNG) (left, right Wave) {
	return oneShot(0.36, rng.click(1500).level(0.7), rng.rush(1500, 7000, 0.12, 0.25).level(0.15),
		rng.bell(note(31), 0.05).level(0.7).after(0.03), rng.bell(note(36), 0.06).level(0.8).after(0.1), rng.bell(note(43), 0.1).level(0.7).after(0.17))
}

// Chime is one clear note, to be played at any pitch.
func Chime(rng RNG) (left, right Wave) {
	return oneShot(0.4, rng.bell(note(24), 0.16).level(1), rng.bell(note(36), 0.09).level(0.4))
}

// Siren is two low notes that take turns, over air that gathers.
func Siren(rng RNG) (left, right Wave) {
	return oneShot(0.5, rng.rush(200, 2500, 0.6, 1.1).level(0.5), rng.bell(note(12), 0.12).level(1), rng.bell(note(18), 0.12).level(1).after(0.25),
		rng.bell(note(12), 0.12).level(1).after(0.5), rng.bell(note(18), 0.12).level(1).after(0.75))
}

// MenuMove is a light tap.
func MenuMove(rng RNG) (left, right Wave) {
	return oneShot(0.13, rng.struck(barModes, 1250, 0.009).level(1), rng.crack(2500, 0.0015).level(0.5), thump(420, 260, 0.006).level(0.5))
}

// MenuChoose is two notes upward.
func MenuChoose(rng RNG) (left, right Wave) {
	return oneShot(0.22, rng.click(1600).level(0.4), rng.bell(note(31), 0.03).level(0.8), rng.bell(note(36), 0.055).level(1).after(0.06))
}

// MenuBack is two notes downward.
func MenuBack(rng RNG) (left, right Wave) {
	return oneShot(0.18, rng.click(1100).level(0.4), rng.bell(note(27), 0.025).level(1), rng.bell(note(22), 0.04).level(0.8).after(0.06))
}
