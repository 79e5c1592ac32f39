package glass

import (
	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
)

// sounds has one for each material that breaks, which the audio plugin plays on a [plugins.Shatter].
var sounds = []plugins.Sound{
	{Name: "break_window", Generate: windowSound, Takes: 3, Reach: 9, Vary: 0.1, Priority: 2, Cue: "glass"},
	{Name: "break_tempered", Generate: temperedSound, Takes: 2, Reach: 9, Vary: 0.1, Priority: 2, Cue: "glass"},
	{Name: "break_mirror", Generate: mirrorSound, Takes: 2, Reach: 9, Vary: 0.1, Priority: 2, Cue: "glass"},
	{Name: "break_tile", Generate: tileSound, Takes: 2, Reach: 7, Vary: 0.1, Priority: 2, Cue: "tiles"},
	{Name: "shard", Generate: shardSound, Takes: 8, Reach: 4, Vary: 0.2, Priority: 0.5},
}

// windowSound is a sheet that booms as it cracks, and long daggers that ring.
func windowSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.75, rng.Crack(2500, 0.014).Level(1), rng.Struck(synth.Plate, rng.Jitter(270), 0.03).Level(0.45),
		rng.Struck(synth.Plate, rng.Jitter(1900), 0.12).Level(0.5), rng.Scatter(synth.Debris{Count: 34, Seconds: 0.8, Lowest: 2000, Highest: 7500, HalfLife: 0.05}).Level(0.75).After(0.015))
}

// temperedSound is a pop, and then a hail of small cubes.
func temperedSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.8, rng.Crack(1200, 0.012).Level(1), synth.Thump(240, 90, 0.025).Level(0.7), rng.Struck(synth.Plate, rng.Jitter(3100), 0.05).Level(0.3),
		rng.Sizzle(1.3, 4500).Shape(synth.Pluck(0.04, 0.19)).Level(0.4), rng.Scatter(synth.Debris{Count: 220, Seconds: 1.2, Lowest: 3500, Highest: 10000, HalfLife: 0.008}).Level(0.6).After(0.02))
}

// mirrorSound is thin, and rings higher and longer than a window.
func mirrorSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.7, rng.Crack(3500, 0.009).Level(1), rng.Struck(synth.Plate, rng.Jitter(2700), 0.17).Level(0.7),
		rng.Scatter(synth.Debris{Count: 18, Seconds: 0.55, Lowest: 3200, Highest: 9000, HalfLife: 0.07}).Level(0.6).After(0.01))
}

// tileSound is a dry clack, and a few dull pieces.
func tileSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.7, rng.Crack(900, 0.007).Level(1), rng.Struck(synth.Plate, rng.Jitter(820), 0.018).Level(0.9), rng.Puff(2500, 400, 0.025).Level(0.4),
		rng.Scatter(synth.Debris{Count: 9, Seconds: 0.45, Lowest: 900, Highest: 2800, HalfLife: 0.012}).Level(0.55).After(0.04))
}

// shardSound is one piece landing, and bouncing once.
func shardSound(rng synth.RNG) (left, right synth.Wave) {
	pitch := rng.Between(2600, 6500)
	return synth.OneShot(0.17, rng.Crack(4000, 0.001).Level(0.6), rng.Struck(synth.Chip, pitch, 0.024).Level(1),
		rng.Struck(synth.Chip, pitch, 0.016).Level(0.4).After(rng.Between(0.04, 0.1)))
}
