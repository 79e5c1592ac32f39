package sim

import (
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
)

const maxTeams = 8

// Team is a team's number in its mode's [ModeRules.Teams], counted from 1. The zero value is no team.
type Team uint8

// TeamInfo is how a team is shown.
type TeamInfo struct {
	Name   string
	Colour colour.RGBA // of its jackets, its score and its objectives; avoid red, which means danger
}

// Side is who can win: a team, or in a mode without teams one player. The zero value is nobody.
type Side struct {
	Team   Team
	Player Entity
}

// TeamOf returns a player's team. It is 0 for anything else, and in a mode without teams.
func TeamOf(s State, player Entity) Team {
	if p := Players.Get(s, player); p != nil {
		return p.Team
	}
	return 0
}

// SideOf returns the side that a player is on, or nobody for anything else.
func SideOf(s State, player Entity) Side {
	switch p := Players.Get(s, player); {
	case p == nil:
		return Side{}
	case p.Team != 0:
		return Side{Team: p.Team}
	}
	return Side{Player: player}
}

// Allied reports whether two entities are players who do not fight each other.
func Allied(s State, a, b Entity) bool {
	one, other := SideOf(s, a), SideOf(s, b)
	if one == (Side{}) || other == (Side{}) {
		return false
	}
	return one == other || !s.state().ModeRules().Versus
}

// TeamInfo returns a team's name and colour. For no team, the name is empty and the colour is white.
func (s *Snapshot) TeamInfo(t Team) TeamInfo {
	if !s.hasTeam(t) {
		return TeamInfo{Colour: colour.White}
	}
	return s.ModeRules().Teams[t-1]
}

func (s *Snapshot) hasTeam(t Team) bool { return t >= 1 && int(t) <= len(s.ModeRules().Teams) }

// TeamScore returns a team's score, which [World.AddTeamScore] changes.
func (s *Snapshot) TeamScore(t Team) int32 {
	if !s.hasTeam(t) {
		return 0
	}
	return s.match().teamScores[t-1]
}

// AddTeamScore adds to a team's score, or subtracts. It does nothing for no team, or once the match is decided.
func (w *World) AddTeamScore(t Team, points int32) {
	if w.hasTeam(t) && w.match().Outcome == Undecided && !w.predicting {
		w.match().teamScores[t-1] += points
	}
}

// assignTeam gives a player who is about to spawn their team. Nobody changes sides once the match is decided.
func (w *World) assignTeam(player Entity) {
	p := Players.Get(w, player)
	mode := w.ModeRules()
	if len(mode.Teams) == 0 {
		p.Team = 0
		return
	}
	if w.hasTeam(p.Team) && w.match().Outcome != Undecided {
		return
	}
	if chosen := mode.Assign(w, player); w.hasTeam(chosen) {
		p.Team = chosen
		p.defaultTeam = 0
	} else if !w.hasTeam(p.Team) {
		p.Team = w.smallestTeam()
		p.defaultTeam = p.Team
	}
}

// smallestTeam returns the team with the fewest players, and of several the one with the lowest score.
func (w *World) smallestTeam() Team {
	sizes := make([]int, len(w.ModeRules().Teams))
	for _, p := range Players.All(w) {
		if w.hasTeam(p.Team) {
			sizes[p.Team-1]++
		}
	}
	smallest := slices.Min(sizes)
	var best Team
	for i, size := range sizes {
		if t := Team(i + 1); size == smallest && (best == 0 || w.TeamScore(t) < w.TeamScore(best)) {
			best = t
		}
	}
	return best
}

// isFriendlyFire reports whether a hit is by a player on an ally or on an ally's vehicle, in a mode that forbids that.
func (w *World) isFriendlyFire(hit Hit) bool {
	return !w.ModeRules().FriendlyFire && w.isAllyOrTheirVehicle(hit.By, hit.Target)
}

// isAllyOrTheirVehicle reports whether an entity is another player who is allied with a player, or such a player's vehicle.
func (w *World) isAllyOrTheirVehicle(player, e Entity) bool {
	if e == 0 || Players.Get(w, player) == nil {
		return false
	}
	for other := range Players.All(w) {
		if other == e || VehicleOf(w, other) == e {
			return other != player && Allied(w, player, other)
		}
	}
	return false
}
