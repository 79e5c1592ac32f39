package weapons

import (
	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
)

// sounds are those of the guns. A weapon's file names the sound of its shot.
var sounds = []plugins.Sound{
	{Name: "shot", Generate: shotSound, Takes: 4, Reach: 8, Vary: 0.04, Priority: 3, Cue: "shots"},
	{Name: "shotgun", Generate: shotgunSound, Takes: 3, Reach: 10, Vary: 0.04, Priority: 3, Cue: "shots"},
	{Name: "lob", Generate: lobSound, Takes: 2, Reach: 8, Vary: 0.05, Priority: 3, Cue: "shots"},
	{Name: "reload", Generate: reloadSound, Takes: 2, Priority: 3},
	{Name: "draw", Generate: drawSound, Takes: 2, Vary: 0.05},
}

// shotSound is a carbine: the crack, the blast of the muzzle and its weight, the coil's zing, and the action closing.
func shotSound(rng synth.RNG) (left, right synth.Wave) {
	report := synth.Mix(
		rng.Crack(2200, 0.005).Level(1),
		rng.Puff(rng.Jitter(4200), 500, 0.028).Level(0.9),
		synth.Thump(rng.Jitter(210), 52, 0.035).Level(1),
		synth.Saw(0.2, synth.Glide(rng.Jitter(2600), 320, 0.018)).Shape(synth.Pluck(0.001, 0.018)).Level(0.22),
	).Drive(2.2)
	return synth.OneShot(0.65, report, rng.Puff(1500, 250, 0.075).Level(0.16), rng.Click(rng.Jitter(1900)).Level(0.13).After(0.065))
}

// shotgunSound is a wider, deeper blast than a carbine's, and then its action going back and forth.
func shotgunSound(rng synth.RNG) (left, right synth.Wave) {
	report := synth.Mix(rng.Crack(1500, 0.009).Level(1), rng.Puff(rng.Jitter(3400), 240, 0.06).Level(1), synth.Thump(rng.Jitter(150), 38, 0.065).Level(1)).Drive(3.2)
	return synth.OneShot(0.8, report, rng.Puff(1100, 140, 0.14).Level(0.22),
		rng.Click(rng.Jitter(1100)).Level(0.2).After(0.3), rng.Rush(900, 2000, 0.05, 0.05).Level(0.07).After(0.32), rng.Click(rng.Jitter(1500)).Level(0.26).After(0.43))
}

// lobSound is a grenade leaving its tube: a hollow pop, and the drum turning.
func lobSound(rng synth.RNG) (left, right synth.Wave) {
	pop := synth.Mix(synth.Thump(rng.Jitter(340), 70, 0.045).Level(1), rng.Puff(1600, 200, 0.03).Level(0.7), rng.Struck(synth.Bar, 190, 0.04).Level(0.35)).Drive(1.8)
	return synth.OneShot(0.6, pop, rng.Rush(1800, 500, 0.02, 0.25).Level(0.16), rng.Click(rng.Jitter(1250)).Level(0.16).After(0.24))
}

// reloadSound lasts a second: the magazine out, another in, and the handle pulled.
func reloadSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.4,
		rng.Click(1700).Level(0.5).After(0.08), rng.Rush(2400, 1100, 0.05, 0.12).Level(0.2).After(0.12),
		rng.Rush(900, 2200, 0.09, 0.04).Level(0.2).After(0.48), rng.Click(950).Level(1).After(0.6), synth.Thump(190, 90, 0.02).Level(0.6).After(0.6),
		rng.Click(2300).Level(0.55).After(0.8), rng.Click(1300).Level(0.85).After(0.88))
}

// drawSound is a gun being taken in hand.
func drawSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.3, rng.Rush(700, 2500, 0.1, 0.1).Level(0.5), rng.Click(1400).Level(1).After(0.16))
}
