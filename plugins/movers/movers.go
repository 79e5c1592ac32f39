// Package movers is the plugin for the parts of a .map level that act: doors,
// lifts, teleporters, liquids and hazards. None of them needs a key or a button,
// so nobody is ever sealed in. docs/maps.md describes their classes.
package movers

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// bodyHalf is the half-extents of a walking body, in metres, less a little so that touching is not overlapping.
var bodyHalf = geom.V(0.39, 0.86, 0.39)

// mover is a door or a lift.
type mover struct {
	Index  int // among the map's doors and lifts
	Lift   bool
	Travel geom.Vec3
	Share  float32  `net:"0.000244140625"` // the fraction of Travel that it has moved
	Goal   float32  `net:"-"`              // the Share that it is moving to, 0 or 1
	Rests  sim.Tick `net:"-"`              // until when it stays
	Ridden bool     `net:"-"`
}

func (m *mover) offset() geom.Vec3 { return m.Travel.Scale(m.Share) }

// passenger is the component of a player whom a lift has carried. It records how far the lift had moved.
type passenger struct {
	Lift  sim.Entity `net:"own"`
	Share float32    `net:"own,0.000244140625"`
}

// layout holds the shapes that were built from a world's map.
type layout struct {
	solids  []*solid // indexed by a mover's Index
	volumes []volume
}

// system is the simulation side of the plugin.
type system struct {
	movers     sim.Component[mover]
	passengers sim.Component[passenger]
	arrivals   sim.Component[arrival]
	layout     sim.Cache[layout]
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	sys := &system{}
	d := &display{system: sys}
	return plugins.Plugin{
		Name:     "movers",
		New:      Plugin,
		About:    "doors, lifts, teleporters and liquids",
		Uses:     []plugins.Need{plugins.Use(&d.audio)},
		Sounds:   sounds,
		Simulate: sys.simulate,
		Draw:     d.draw,
	}
}

func (sys *system) simulate(r *sim.Rules) error {
	sys.movers = sim.Register[mover](r, "movers.mover")
	sys.passengers = sim.Register[passenger](r, "movers.passenger")
	sys.arrivals = sim.Register[arrival](r, "movers.arrival")
	sys.layout = sim.NewCache(r, func(*sim.World) *layout { return &layout{} })
	add := func(class, about string, spawn func(*sim.World, maps.Entity) error, keys ...string) {
		r.AddClass(sim.Class{Name: class, Scenery: true, About: about, Keys: keys, Brushes: true, Spawn: spawn})
	}
	add("door", "Opens for whoever comes near", sys.spawnMover, "move_x", "move_y", "move_z")
	add("lift", "Fetches and carries a player", sys.spawnMover, "move_x", "move_y", "move_z")
	add("teleporter", "Moves a player to its target", sys.spawnVolume, "to_x", "to_y", "to_z")
	add("liquid", "Is swum in", sys.spawnVolume, "damage")
	add("hazard", "Hurts whoever is in it", sys.spawnVolume, "damage")
	sim.Declare[teleport](r)
	r.AddController(sys.swim)
	r.AddSystem(sys.move)
	r.AddSystem(sys.touchVolumes)
	r.AddHazard(sys.isHazardous)
	r.OnRestore(sys.restore)
	return nil
}

// restore moves the solids to their movers' positions. On a client, the predicted player is from a later tick than
// their lift, so restore also puts the player back on the lift, or they would float above it or be caught inside.
func (sys *system) restore(w *sim.World) {
	solids := sys.layout.Of(w).solids
	for e, m := range sys.movers.All(w) {
		if m.Index < 0 || m.Index >= len(solids) { // A server or a replay may give any number.
			sys.movers.Remove(w, e)
			continue
		}
		solids[m.Index].offset = m.offset()
	}
	for e, p := range sys.passengers.All(w) {
		if m, place := sys.movers.Get(w, p.Lift), sim.Places.Get(w, e); m != nil && place != nil && m.Share != p.Share {
			place.At = place.At.Along(m.Travel, m.Share-p.Share)
			p.Share = m.Share
		}
	}
}

func noBrushes(e maps.Entity) error {
	return fmt.Errorf("a %s needs brushes: in a .map file, select some and make them the entity", e.Class)
}

func (sys *system) spawnMover(w *sim.World, from maps.Entity) error {
	if len(from.Brushes) == 0 {
		return noBrushes(from)
	}
	l, e := sys.layout.Of(w), w.Spawn()
	s := &solid{brushes: slices.DeleteFunc(slices.Clone(from.Brushes), func(b maps.Brush) bool { return !b.Solid }), restBounds: from.Bounds()}
	travel, err := from.Vector("move", geom.V(0, s.restBounds.Size().Y, 0))
	sys.movers.Set(w, e, mover{Index: len(l.solids), Lift: from.Class == "lift", Travel: travel})
	l.solids = append(l.solids, s)
	stops := sim.Movement
	if slices.ContainsFunc(s.brushes, func(b maps.Brush) bool { return b.Material != maps.Barrier }) {
		stops |= sim.Shots | sim.Sight | sim.Sound
	}
	w.AddCollider(sim.Collider{Shape: s, Stops: stops, Owner: e, Moves: true})
	return err
}

// solid is a collider of brushes, offset from their position in the map.
type solid struct {
	brushes    []maps.Brush
	restBounds geom.Box
	offset     geom.Vec3
}

func (s *solid) Bounds() geom.Box { return s.boundsAt(s.offset) }

func (s *solid) boundsAt(offset geom.Vec3) geom.Box {
	return geom.Box{Min: s.restBounds.Min.Add(offset), Max: s.restBounds.Max.Add(offset)}
}

func (s *solid) Sweep(sweep geom.Sweep) (first geom.Hit, met bool) {
	sweep.From = sweep.From.Sub(s.offset)
	sweep.To = sweep.To.Sub(s.offset)
	for _, b := range s.brushes {
		if hit, ok := b.Shape.Sweep(sweep); ok && (!met || hit.Fraction < first.Fraction) {
			first, met = hit, true
		}
	}
	return first, met
}

// touches reports whether a body would touch the solid during a move from where it stands.
func (s *solid) touches(feet, move geom.Vec3) bool {
	sweep := bodySweep(feet, move)
	if !s.Bounds().Grown(bodyHalf.Raised(move.Len())).Contains(sweep.From) {
		return false
	}
	_, met := s.Sweep(sweep)
	return met
}

func bodySweep(feet, move geom.Vec3) geom.Sweep {
	middle := feet.Raised(bodyHalf.Y + 0.015)
	return geom.Sweep{From: middle, To: middle.Add(move), Half: bodyHalf}
}
