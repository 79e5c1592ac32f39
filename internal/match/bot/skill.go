package bot

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// skill is how well a bot plays in a shared match. Times are in seconds.
type skill struct {
	reaction float32 // before it fires at someone new, or turns to an attacker
	aimError float32 // the standard deviation, in radians
	lapse    float32 // the share of attacks that it sees and fails to answer
	pause    float32 // the mean time between two bursts of fire
}

var skills = map[sim.Difficulty]skill{
	sim.Easy:   {reaction: 0.8, aimError: 3.5 * geom.Degree, lapse: 0.7, pause: 1.2},
	sim.Normal: {reaction: 0.5, aimError: 2 * geom.Degree, lapse: 0.5, pause: 0.5},
	sim.Hard:   {reaction: 0.3, aimError: 1.1 * geom.Degree, lapse: 0.2, pause: 0.1},
}

// companionSkill is that of a bot that fights robots beside people. It dodges well, and leaves them time to shoot.
var companionSkill = skill{reaction: 0.7, aimError: 2.5 * geom.Degree, lapse: 0.1, pause: 1.5}

func skillIn(now *sim.Snapshot) skill {
	if !now.ModeRules().Versus {
		return companionSkill
	}
	return skills[now.Match().Difficulty]
}
