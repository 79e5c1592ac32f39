package bot

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// skill is how well a bot plays in a shared match. Times are in seconds.
type skill struct {
	reaction float32 // before it fires at someone new, or turns to an attacker
	aimError float32 // the standard deviation, in radians
	lapse    float32 // the share of attacks that it sees and fails to answer
	pause    float32 // the mean time between two bursts of fire
	footwork float32 // the share of a run at which it strafes
}

var skills = map[sim.Difficulty]skill{
	sim.Easy:   {reaction: 0.9, aimError: 4.5 * geom.Degree, lapse: 0.75, pause: 2.6, footwork: 0.4},
	sim.Normal: {reaction: 0.55, aimError: 2.2 * geom.Degree, lapse: 0.6, pause: 1.1, footwork: 0.5},
	sim.Hard:   {reaction: 0.3, aimError: 1.1 * geom.Degree, lapse: 0.2, pause: 0.1, footwork: 1},
}

// companionSkill returns the skill of a bot that fights robots beside people. It dodges well, and leaves them time to
// shoot: the more so, the more bots there are to each person.
func (m *member) companionSkill() skill {
	crowding := geom.Sqrt(max(1, float32(len(m.squad.members))/float32(max(1, len(m.squad.people)))/2))
	if m.plan.hasObjective {
		crowding = 1
	}
	return skill{reaction: 0.7 * crowding, aimError: 2.5 * geom.Degree, lapse: 0.1, pause: 1.5 * crowding * crowding, footwork: 0.6}
}

// chooseSkill returns the skill for the match's difficulty. To even out teams of different sizes, the bots of a larger
// team play worse, and those of a smaller one better.
func (m *member) chooseSkill() skill {
	const (
		maxRatio       = 1.5  // of the teams' sizes, beyond which no more is done
		killPower      = 0.15 // of that ratio. Numbers help little where each extra player is also an extra target,
		objectivePower = 1    // and much where there is a place to hold.
		maxLapse       = 0.9
	)
	mode := m.now.ModeRules()
	if !mode.Versus {
		return m.companionSkill()
	}
	s := skills[m.now.Match().Difficulty]
	if len(mode.Teams) == 0 {
		return s
	}
	var allies, opponents float32
	own := sim.TeamOf(m.now, m.self)
	for _, p := range sim.Players.All(m.now) {
		if p.Team == own {
			allies++
		} else {
			opponents++
		}
	}
	ratio := geom.Clamp(allies*float32(len(mode.Teams)-1)/max(opponents, 1), 1/maxRatio, maxRatio)
	power := killPower
	if m.plan.hasObjective {
		power = objectivePower
	}
	handicap := float32(math.Pow(float64(ratio), power))
	s.reaction *= handicap
	s.aimError *= handicap
	s.pause *= handicap
	s.lapse = min(s.lapse*handicap, maxLapse)
	return s
}
