package scripts

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxObjectiveRadius = 100    // metres
	maxMinutes         = 1440   // of a time limit
	respawnSteps       = 20_000 // since it searches for free ground
)

func modeBindings() []binding {
	return []binding{
		bind(about{name: "mode", when: loading, declares: true, required: 1,
			doc: "Adds a game mode, which `--mode` and the Host menu offer. `teams` are dicts of `name` and `colour`, and `columns` of `title` and `value(player)`. `time_limit` is minutes, or an option. `begin()` and `tick()` run the mode. The other functions are given a player: `assign` returns a team, `spawn` a dict of `at` and `yaw`, `eliminated` True or False, `status` a line, and `objectives` a list of dicts of `label`, `at`, `radius` and `team`. Bots go to the first objective. The last three only answer, and may be given `nobody` for a spectator.",
		}, declareMode),
		bind(about{name: "current_mode", when: reading,
			doc: "Returns the name of the match's mode. A mod's listeners and timers run in every mode, so they should test this.",
		}, func(m *mod, _ struct{}) (string, error) { return m.snapshot().ModeRules().Name, nil }),
		bind(about{name: "team_of", when: reading, required: 1,
			doc: "Returns a player's team, counted from 1, or 0 for none.",
		}, func(m *mod, a playerArgs) (sim.Team, error) { return sim.TeamOf(m.state, a.Player), nil }),
		bind(about{name: "set_team", when: simulating, required: 2,
			doc: "Moves a player to another of the mode's teams.",
		}, setTeam),
		bind(about{name: "team_info", when: reading, required: 1,
			doc: "Returns a team's `name` and `colour`.",
		}, func(m *mod, a teamArgs) (sim.TeamInfo, error) { return m.snapshot().TeamInfo(a.Team), nil }),
		bind(about{name: "allied", when: reading, required: 2,
			doc: "Returns whether two entities are players who do not fight each other.",
		}, func(m *mod, a struct{ A, B sim.Entity }) (bool, error) { return sim.Allied(m.state, a.A, a.B), nil }),
		bind(about{name: "team_score", when: reading, required: 1,
			doc: "Returns a team's score.",
		}, func(m *mod, a teamArgs) (int32, error) { return m.snapshot().TeamScore(a.Team), nil }),
		bind(about{name: "add_team_score", when: simulating, required: 1,
			doc: "Adds to a team's score. It does nothing for team 0, or once the match is decided.",
		}, func(m *mod, a teamScoreArgs) (none, error) {
			m.world.AddTeamScore(a.Team, a.Points)
			return nil, nil
		}, teamScoreArgs{Points: 1}),
		bind(about{name: "base", when: simulating,
			doc: "Returns the place of a team's home, or for team 0 of the middle of the map. Keep in a component what players must see of it.",
		}, func(m *mod, a teamArgs) (sim.Place, error) {
			if m.spawningMap {
				return sim.Place{}, errors.New("the bases are known only after the map has spawned")
			}
			return m.world.Base(a.Team), nil
		}),
		bind(about{name: "respawn", when: simulating, required: 1, steps: respawnSteps,
			doc: "Brings a player back at a start, with full health. They keep their score and their components.",
		}, func(m *mod, a playerArgs) (none, error) {
			m.world.Respawn(a.Player)
			return nil, nil
		}),
		bind(about{name: "leader", when: simulating, steps: 100,
			doc: "Returns the side with the highest score, which has a `team` or else a `player`. In a tie it has neither.",
		}, func(m *mod, _ struct{}) (sim.Side, error) { return m.world.Leader(), nil }),
		bind(about{name: "end_match", when: simulating,
			doc: "Decides the match for a player's side, for a team, or for the result of `leader()`. Without a winner, it is drawn.",
		}, endMatch),
		bind(about{name: "outcome", when: reading, required: 1,
			doc: "Returns how the match stands for a player.",
		}, func(m *mod, a playerArgs) (sim.Outcome, error) { return sim.OutcomeFor(m.state, a.Player), nil }),
		bind(about{name: "time_left", when: reading, steps: 100,
			doc: "Returns the ticks that remain of the mode's time limit, or None if it has none.",
		}, func(m *mod, _ struct{}) (left *sim.Tick, _ error) {
			if ticks, limited := m.snapshot().TimeLeft(); limited {
				left = &ticks
			}
			return left, nil
		}),
	}
}

type (
	playerArgs    struct{ Player sim.Entity }
	teamArgs      struct{ Team sim.Team }
	teamScoreArgs struct {
		Team   sim.Team
		Points int32
	}
	setTeamArgs struct {
		Player sim.Entity
		Team   sim.Team
	}
	modeArgs struct {
		sim.ModeRules
		TimeLimit starlark.Value // a number, or a function that returns one
	}
)

func declareMode(m *mod, a modeArgs) (none, error) {
	rules := a.ModeRules
	if err := m.setTimeLimit(&rules, a.TimeLimit); err != nil {
		return nil, fmt.Errorf("time_limit: %w", err)
	}
	if own := rules.Objectives; own != nil {
		rules.Objectives = func(s *sim.Snapshot, player sim.Entity) []sim.Objective {
			objectives := own(s, player)
			for i := range objectives {
				objectives[i].Radius = geom.Clamp(objectives[i].Radius, 0, maxObjectiveRadius)
			}
			return objectives
		}
	}
	rules.Tick = m.drawnOnceOff(rules.Tick)
	m.addToRules(func(r *sim.Rules) error {
		r.AddMode(rules)
		return nil
	})
	return nil, checkName(rules.Name)
}

// drawnOnceOff returns a mode's Tick that draws the match once the mod is switched off, since nobody could then win it.
func (m *mod) drawnOnceOff(own func(*sim.World)) func(*sim.World) {
	return func(w *sim.World) {
		if m.isOff(w) {
			w.EndMatch(sim.Side{})
		} else if own != nil {
			own(w)
		}
	}
}

func (m *mod) setTimeLimit(rules *sim.ModeRules, limit starlark.Value) error {
	switch limit.(type) {
	case nil, starlark.NoneType:
		return nil
	case starlark.Callable:
		return m.convert.Assign(reflect.ValueOf(&rules.TimeLimit).Elem(), limit)
	}
	var minutes int
	err := m.convert.Assign(reflect.ValueOf(&minutes).Elem(), limit)
	rules.TimeLimit = func(sim.State) int { return minutes }
	return cmp.Or(err, checkBounds("the minutes", minutes, 0, maxMinutes))
}

func (m *mod) checkTeam(team sim.Team) error {
	teams := len(m.world.ModeRules().Teams)
	if teams == 0 {
		return fmt.Errorf("the mode %s has no teams", m.world.ModeRules().Name)
	}
	return checkBounds("the team", int(team), 1, teams)
}

func setTeam(m *mod, a setTeamArgs) (none, error) {
	err := m.checkTeam(a.Team)
	if p := sim.Players.Get(m.world, a.Player); p != nil && err == nil {
		p.Team = a.Team
	}
	return nil, err
}

func endMatch(m *mod, a struct{ Winner starlark.Value }) (_ none, err error) {
	var side sim.Side
	switch winner := a.Winner.(type) {
	case nil, starlark.NoneType:
	case entity:
		side.Player = winner.id
	case starlark.Int:
		err = m.convert.Assign(reflect.ValueOf(&side.Team).Elem(), winner)
	default:
		if m.convert.Assign(reflect.ValueOf(&side).Elem(), winner) != nil {
			err = fmt.Errorf("got %s, want a player, a team or the result of leader()", winner.Type())
		}
	}
	if side.Team != 0 {
		err = m.checkTeam(side.Team)
		side.Player = 0
	} else {
		side = sim.SideOf(m.world, side.Player)
	}
	if err == nil {
		m.world.EndMatch(side)
	}
	return nil, err
}
