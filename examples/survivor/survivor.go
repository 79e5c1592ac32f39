// Package survivor is a game mode without teams. Each life comes with one gun, and the last player with a life wins.
package survivor

import (
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// guns has the gun of each life.
var guns = []string{"pulser", "shotgun", "carbine"}

// entrySeconds is how long a round stays open to newcomers, who would otherwise bring fresh lives to its end.
const entrySeconds = 30

// latecomer marks a player who has missed the start.
type latecomer struct{}

type game struct {
	loadouts   plugins.Loadouts
	latecomers sim.Component[latecomer]
	mode       sim.Mode
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	g := &game{}
	return plugins.Plugin{
		Name: "survivor", New: Plugin, About: "last one standing",
		Uses:     []plugins.Need{plugins.Use(&g.loadouts)},
		Simulate: g.simulate,
	}
}

func (g *game) simulate(r *sim.Rules) error {
	g.latecomers = sim.Register[latecomer](r, "survivor.latecomer")
	g.mode = r.AddMode(sim.ModeRules{
		Name: "survivor", Title: "Last one standing", About: "You have three lives, and a new gun for each.", Versus: true,
		Columns:    []sim.Column{{Title: "Lives", Value: g.lives}},
		Eliminated: func(s *sim.Snapshot, player sim.Entity) bool { return g.lives(s, player) == 0 },
		Tick:       g.endIfOneIsLeft,
	})
	sim.On(r, g.enter)
	return nil
}

// lives counts by the score, which a player keeps while they spectate.
func (g *game) lives(s *sim.Snapshot, player sim.Entity) int32 {
	if g.latecomers.Get(s, player) != nil {
		return 0
	}
	return max(0, int32(len(guns))-sim.Players.Get(s, player).Score.Deaths)
}

func (g *game) enter(w *sim.World, join sim.Join) {
	if w.Match().Mode != g.mode {
		return
	}
	deaths := int(sim.Players.Get(w, join.Player).Score.Deaths)
	if deaths == 0 && w.Tick() > sim.Ticks(entrySeconds) {
		g.latecomers.Set(w, join.Player, latecomer{})
	}
	if err := g.loadouts.Arm(w, join.Player, guns[deaths%len(guns)]); err != nil {
		w.Emit(sim.Announcement{Text: err.Error()})
	}
}

func (g *game) endIfOneIsLeft(w *sim.World) {
	standing := 0
	for player := range sim.Players.All(w) {
		if g.lives(&w.Snapshot, player) > 0 {
			standing++
		}
	}
	if standing <= 1 && sim.Players.Count(w) > 1 {
		w.EndMatch(w.Leader())
	}
}
