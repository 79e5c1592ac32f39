package waves

import (
	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
)

// sounds has the warning of a wave.
var sounds = []plugins.Sound{
	{Name: "siren", Generate: sirenSound, Reach: 16, Priority: plugins.UrgentPriority, Cue: "arriving"},
}

// sirenSound is two low notes that take turns, over air that gathers.
func sirenSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.5, rng.Rush(200, 2500, 0.6, 1.1).Level(0.5), rng.Bell(synth.Note(12), 0.12).Level(1), rng.Bell(synth.Note(18), 0.12).Level(1).After(0.25),
		rng.Bell(synth.Note(12), 0.12).Level(1).After(0.5), rng.Bell(synth.Note(18), 0.12).Level(1).After(0.75))
}
