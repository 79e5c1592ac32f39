// Package pickups is the plugin for health and ammunition that lie about a map.
// Each is taken only by a player who needs it, and comes back after a while.
package pickups

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	pickupRadius   = 1.2 // metres from a player's feet
	respawnSeconds = 25  // seconds until a pickup is back
)

type kind uint8

const (
	health kind = iota
	ammo
)

var kinds = [...]struct {
	class  string
	amount float32 // by default: points of health, or magazines
}{health: {"health", 40}, ammo: {"ammo", 3}}

type pickup struct {
	Kind    kind
	Amount  int
	Returns sim.Tick
}

// taken is the event of a player picking something up.
type taken struct {
	Player sim.Entity `json:"player"`
	Class  string     `json:"class"`
	At     geom.Vec3  `json:"at"`
	kind   kind
}

func (taken) EventName() string { return "pickup" }

type system struct {
	pickups sim.Component[pickup]
	weapons plugins.Weapons
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	s := &system{}
	d := &display{system: s}
	return plugins.Plugin{
		Name:     "pickups",
		New:      Plugin,
		About:    "health and ammunition",
		Uses:     []plugins.Need{plugins.Use(&s.weapons), plugins.Use(&d.audio)},
		Simulate: s.simulate,
		Present:  d.present,
		Draw:     d.draw,
	}
}

func (s *system) simulate(r *sim.Rules) error {
	s.pickups = sim.Register[pickup](r, "pickups.pickup")
	r.AddClass(s.class(health))
	r.AddClass(s.class(ammo))
	sim.Declare[taken](r)
	r.AddSystem(s.collect)
	r.AddTactic(s.newTactic)
	return nil
}

// class returns the entity class by which maps place a kind of pickup.
func (s *system) class(k kind) sim.Class {
	return sim.Class{
		Name: kinds[k].class, About: "A pickup that comes back", Keys: []string{"amount"},
		Resupplies: k == ammo,
		Spawn: func(w *sim.World, from maps.Entity) error {
			amount, err := from.Number("amount", kinds[k].amount, 1, 1000)
			e := w.Spawn()
			sim.Places.Set(w, e, sim.Place{At: from.At})
			s.pickups.Set(w, e, pickup{Kind: k, Amount: int(amount)})
			return err
		},
	}
}

func (s *system) collect(w *sim.World) {
	for player := range sim.Players.All(w) {
		feet := sim.Places.Get(w, player).At
		for e, p := range s.pickups.All(w) {
			at := sim.Places.Get(w, e).At
			if w.Tick() >= p.Returns && at.Dist(feet) < pickupRadius && !walledOff(w, feet, at) && s.give(w, player, p) {
				p.Returns = w.Tick() + sim.Ticks(respawnSeconds)
				w.Emit(taken{player, kinds[p.Kind].class, at, p.Kind})
			}
		}
	}
}

func walledOff(w *sim.World, feet, at geom.Vec3) bool {
	const hand = 0.75 // metres above the ground, and so above any step
	return w.Collision().Sweep(geom.Sweep{From: feet.Raised(hand), To: at.Raised(hand)}, sim.Movement).Hit
}

func (s *system) give(w *sim.World, player sim.Entity, p *pickup) (needed bool) {
	if p.Kind == health {
		return w.Heal(player, float32(p.Amount))
	}
	return sim.Living(w, player) && s.weapons.Supply(w, player, p.Amount)
}
