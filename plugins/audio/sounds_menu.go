package audio

import "github.com/flinch-game/flinch/assets/synth"

// chimeSound is one clear note, to be played at any pitch.
func chimeSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.4, rng.Bell(synth.Note(24), 0.16).Level(1), rng.Bell(synth.Note(36), 0.09).Level(0.4))
}

// menuMoveSound is a light tap.
func menuMoveSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.13, rng.Struck(synth.Bar, 1250, 0.009).Level(1), rng.Crack(2500, 0.0015).Level(0.5), synth.Thump(420, 260, 0.006).Level(0.5))
}

// menuChooseSound is two notes upward.
func menuChooseSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.22, rng.Click(1600).Level(0.4), rng.Bell(synth.Note(31), 0.03).Level(0.8), rng.Bell(synth.Note(36), 0.055).Level(1).After(0.06))
}

// menuBackSound is two notes downward.
func menuBackSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.18, rng.Click(1100).Level(0.4), rng.Bell(synth.Note(27), 0.025).Level(1), rng.Bell(synth.Note(22), 0.04).Level(0.8).After(0.06))
}
