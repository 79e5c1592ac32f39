// Package hill is the plugin for king of the hill. A team scores for each second in which it is alone on the hill.
package hill

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// A player is on the hill from this far below it to this far above it, in metres. That allows for steps and jumps.
const depth, height = 1, 2.5

// hill is the state of the mode, on the entity of the match.
type hill struct {
	At        geom.Vec3
	Holder    sim.Team    // the team that is alone on it, if any
	Contested bool        // whether both teams are on it
	Last      sim.Team    `net:"-"` // the latest team to have scored
	Held      [3]sim.Tick `net:"-"` // for how long each team has held it, by its number
}

// record is the time for which a player has held the hill.
type record struct {
	Held sim.Tick `net:"-"`
}

type system struct {
	hills   sim.Component[hill]
	records sim.Component[record]
	placed  sim.MapData[*geom.Vec3] // where the map has its hill, if it has one
	radius  func(sim.State) float32
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	return plugins.Plugin{Name: "hill", New: Plugin, About: "king of the hill", Simulate: new(system).simulate}
}

func (s *system) simulate(r *sim.Rules) error {
	s.hills = sim.Register[hill](r, "hill.hill")
	s.records = sim.Register[record](r, "hill.record")
	s.placed = sim.NewMapData[*geom.Vec3](r, nil)
	s.radius = sim.AddOption(r, sim.Option[float32]{
		Name: "hill.radius", Label: "Hill radius", About: "the radius of the hill, in metres", Default: 4, Min: 2, Max: 20,
	})
	r.AddClass(sim.Class{Name: "hill_zone", About: "The middle of the hill, in king of the hill", Spawn: s.place})
	r.AddMode(sim.ModeRules{
		Name: "hill", Title: "King of the hill", About: "Your team scores for each second that it is alone on the hill.",
		Versus: true, Goal: 60,
		TimeLimit: sim.AddOption(r, sim.Option[int]{
			Name: "hill.minutes", Label: "Minutes", About: "the minutes after which the leader wins, or 0 for no limit", Default: 8, Max: 60,
		}),
		Teams:   []sim.TeamInfo{{Name: "Blue", Colour: colour.Blue}, {Name: "Gold", Colour: colour.Gold}},
		Columns: []sim.Column{{Title: "Held", Value: s.secondsHeld}},
		Begin:   s.begin, Tick: s.tick, Status: s.status, Objectives: s.objectives,
	})
	return nil
}

func (s *system) place(w *sim.World, from maps.Entity) error {
	s.placed.Set(w, &from.At)
	return nil
}

func (s *system) begin(w *sim.World) {
	at := w.Base(0).At
	if placed := s.placed.Of(w); placed != nil {
		at = *placed
	}
	s.hills.Set(w, w.MatchEntity(), hill{At: at})
}

func (s *system) tick(w *sim.World) {
	h := s.hills.Get(w, w.MatchEntity())
	h.Holder = 0
	h.Contested = false
	for player, p := range sim.Players.All(w) {
		if s.isOn(w, h, player) {
			h.Contested = h.Contested || h.Holder != 0 && h.Holder != p.Team
			h.Holder = p.Team
		}
	}
	if h.Contested {
		h.Holder = 0
	}
	if h.Holder != 0 {
		s.score(w, h)
	}
}

func (s *system) isOn(w *sim.World, h *hill, player sim.Entity) bool {
	to := sim.Places.Get(w, player).At.Sub(h.At)
	return sim.Living(w, player) && to.Flat().Len() <= s.radius(w) && to.Y >= -depth && to.Y <= height
}

func (s *system) score(w *sim.World, h *hill) {
	if h.Holder != h.Last {
		h.Last = h.Holder
		w.Emit(sim.Announcement{Text: w.TeamInfo(h.Holder).Name + " takes the hill", Team: h.Holder})
	}
	h.Held[h.Holder]++
	if h.Held[h.Holder]%sim.TicksPerSecond == 0 {
		w.AddTeamScore(h.Holder, 1)
	}
	for player := range sim.Players.All(w) {
		if !s.isOn(w, h, player) {
			continue
		}
		if s.records.Get(w, player) == nil {
			s.records.Set(w, player, record{})
		}
		s.records.Get(w, player).Held++
	}
}

func (s *system) secondsHeld(now *sim.Snapshot, player sim.Entity) int32 {
	if r := s.records.Get(now, player); r != nil {
		return int32(r.Held / sim.TicksPerSecond)
	}
	return 0
}

func (s *system) status(now *sim.Snapshot, player sim.Entity) string {
	switch h := s.hills.Get(now, now.MatchEntity()); {
	case h.Contested:
		return "The hill is contested"
	case h.Holder == 0:
		return "Take the hill"
	case h.Holder == sim.TeamOf(now, player):
		return "Your team holds the hill"
	default:
		return now.TeamInfo(h.Holder).Name + " holds the hill"
	}
}

func (s *system) objectives(now *sim.Snapshot, _ sim.Entity) []sim.Objective {
	h := s.hills.Get(now, now.MatchEntity())
	return []sim.Objective{{Label: "Hill", At: h.At, Radius: s.radius(now), Team: h.Holder}}
}
