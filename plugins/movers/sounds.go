package movers

import (
	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
)

// sounds leaves out "teleport", which the audio plugin makes together with "arrival".
var sounds = []plugins.Sound{
	{Name: "motor", Generate: motorSound, Reach: 5, Vary: 0.06, Cue: "motor"},
}

// motorSound is a door or a lift under way: gears, and rollers on a rail.
func motorSound(rng synth.RNG) (left, right synth.Wave) {
	const seconds = 1.25
	return synth.Loop(0.4, synth.Buzz(seconds, synth.Flat(76)).BandPass(synth.Flat(620), 1.2).Level(1),
		rng.Noise(seconds).BandPass(synth.Flat(1400), 0.9).Shape(synth.Flat(1).WithLFO(13, 0.5)).Level(0.5), rng.Noise(seconds).LowPass(synth.Flat(160)).Level(0.7))
}
