package grenades

import (
	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
)

// sounds has no explosion, as the audio plugin plays one for every [plugins.Blast].
var sounds = []plugins.Sound{
	{Name: "bounce", Generate: bounceSound, Takes: 3, Reach: 6, Vary: 0.1, Priority: 2, Cue: "grenade"},
}

// bounceSound is a steel canister on something hard.
func bounceSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.35, rng.Struck(synth.Plate, rng.Jitter(780), 0.025).Level(0.8), rng.Crack(1800, 0.003).Level(0.7), synth.Thump(260, 120, 0.012).Level(0.7))
}
