package sim

import (
	"fmt"
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

// This file holds what the console's cheats do to a world. None of it is public API.

const (
	godUntil = Tick(math.MaxInt32)

	flySpeed        = 10 // metres a second
	flySprintFactor = 4
	flyResponse     = 14 // the rate at which the velocity settles on the wished one, per second
)

// noclip is the component of a player who flies, and passes through everything.
type noclip struct{}

// ToggleGod makes a player invulnerable, or ends that, and reports whether they are so now.
func (p privilegedWorld) ToggleGod(player Entity) (on bool) {
	w := p.Owner
	if Players.Get(w, player).spared == godUntil {
		w.Protect(player, 0)
		return false
	}
	w.Protect(player, godUntil)
	return true
}

// ToggleNoclip lets a player fly through walls, or ends that, and reports whether they fly now.
func (p privilegedWorld) ToggleNoclip(player Entity) (on bool) {
	w := p.Owner
	if w.rules.noclips.Get(w, player) != nil {
		w.rules.noclips.Remove(w, player)
		return false
	}
	w.rules.noclips.Set(w, player, noclip{})
	return true
}

// walkOrFly is the players' first controller.
func (w *World) walkOrFly(player Entity, in Input) {
	if w.rules.noclips.Get(w, player) == nil {
		w.Walk(player, in)
		return
	}
	p := Places.Get(w, player)
	b := Bodies.Get(w, player)
	wish := geom.Heading(in.Yaw, in.Pitch).Scale(in.Forward.Value()).Along(rightOf(in.Yaw), in.Right.Value())
	if in.Buttons.Has(Jump) {
		wish.Y++
	}
	wish.Y -= in.Duck.Value()
	speed := min(wish.Len(), 1) * flySpeed
	if in.Buttons.Has(Sprint) {
		speed *= flySprintFactor
	}
	b.Velocity = b.Velocity.Lerp(wish.Unit().Scale(speed), geom.Settle(flyResponse, TickSeconds))
	b.Stance = Stance{}
	b.Grounded = false
	b.Bump = Bump{}
	*p = Place{At: p.At.Along(b.Velocity, TickSeconds), Yaw: in.Yaw, Pitch: in.Pitch}
	p.At.Y = max(p.At.Y, w.killHeight)
	w.updateFigure(player, p, b)
}

// SpawnClass spawns an entity during a match, as a map would have at its start. If it fails, the world is as it was.
func (p privilegedWorld) SpawnClass(e maps.Entity) error {
	w := p.Owner
	if err := w.rules.checkEntityCount(&maps.Map{Entities: []maps.Entity{e}}); err != nil {
		return err
	}
	if w.rules.onlyMapsPlace(e) {
		return fmt.Errorf("%q is a part of a map, and cannot be added during a match", e.Class)
	}
	var before Snapshot
	w.Save(&before)
	events := slices.Clone(w.events)
	err := w.spawnClass(e, true)
	if err != nil {
		w.Restore(&before)
		w.events = append(w.events, events...)
	}
	return err
}

// onlyMapsPlace reports whether an entity needs the loading of a map: it has brushes, is laid, or sets [MapData]. Only
// spawning it in a scratch world can tell the last.
func (r *Rules) onlyMapsPlace(e maps.Entity) bool {
	class := r.class(e.Class)
	if class == nil {
		return false
	}
	if class.Brushes || class.lays {
		return true
	}
	scratch, err := NewWorld(r, &maps.Map{Entities: []maps.Entity{e}}, 0)
	return err == nil && !slices.Equal(scratch.mapData, r.mapData)
}
