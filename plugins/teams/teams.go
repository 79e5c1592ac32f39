// Package teams is the plugin for team deathmatch, in which each kill is a point for the killer's team.
package teams

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	return plugins.Plugin{Name: "teams", New: Plugin, About: "team deathmatch", Simulate: simulate}
}

func simulate(r *sim.Rules) error {
	mode := r.AddMode(sim.ModeRules{
		Name: "teams", Title: "Team deathmatch", About: "Each kill is a point for your team.",
		Versus: true, Goal: 30,
		TimeLimit: sim.AddOption(r, sim.Option[int]{
			Name: "teams.minutes", Label: "Minutes", About: "the minutes after which the leader wins, or 0 for no limit", Default: 8, Max: 60,
		}),
		Teams: []sim.TeamInfo{{Name: "Blue", Colour: colour.Blue}, {Name: "Gold", Colour: colour.Gold}},
	})
	sim.On(r, func(w *sim.World, death sim.Death) {
		if w.Match().Mode == mode {
			score(w, death)
		}
	})
	return nil
}

// score gives a point to the killer's team, and announces when that takes the lead.
func score(w *sim.World, death sim.Death) {
	team := sim.TeamOf(w, death.By)
	if team == 0 || sim.Allied(w, death.By, death.Player) || w.Match().Outcome != sim.Undecided {
		return
	}
	wasTied := w.Leader() == sim.Side{}
	w.AddTeamScore(team, 1)
	if wasTied {
		w.Emit(sim.Announcement{Text: w.TeamInfo(team).Name + " takes the lead", Team: team})
	}
}
