package campaign

import (
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// Medal is the grade of a match. A better one is greater.
type Medal int

// The medals.
const (
	NoMedal Medal = iota
	Bronze
	Silver
	Gold
)

// medalNames are as the progress file has them.
var medalNames = []string{NoMedal: "none", Bronze: "bronze", Silver: "silver", Gold: "gold"}

func (m Medal) String() string { return medalNames[m] }

// These are the medals of a map that gives none. Any win earns bronze, and the others go by the size of the fight: the
// kills, plus the attacks that were dodged or that hit.
const (
	silverPerExchange = 150 // points
	goldPerExchange   = 400
	minExchanges      = 5
)

var defaultStageMedals = maps.Medals{Bronze: 3, Silver: 6, Gold: 10}

// Thresholds are the least points, or the least stage of an endless match, that earn each [Medal].
type Thresholds [Gold + 1]int

// ThresholdsFor returns a map's thresholds, or else the defaults for a match that was played on it.
func ThresholdsFor(level *maps.Map, m sim.Match, record sim.Score) Thresholds {
	medals := level.Medals
	switch {
	case medals != (maps.Medals{}):
	case m.Endless():
		medals = defaultStageMedals
	default:
		exchanges := int(max(record.Kills+record.Dodges+record.HitsTaken, minExchanges))
		medals = maps.Medals{Silver: silverPerExchange * exchanges, Gold: goldPerExchange * exchanges}
	}
	return Thresholds{Bronze: medals.Bronze, Silver: medals.Silver, Gold: medals.Gold}
}

// Earned returns the medal for a score. A match that can be won earns none unless it was.
func (t Thresholds) Earned(m sim.Match, s Score) Medal {
	reached := s.Points
	if m.Endless() {
		reached = s.Stage
	} else if m.Outcome != sim.Won {
		return NoMedal
	}
	medal := Gold
	for medal > NoMedal && reached < t[medal] {
		medal--
	}
	return medal
}
