// Package fleet is the vehicles themselves: their kinds, how they move and collide, and who gets in and out.
package fleet

import (
	"github.com/flinch-game/flinch/sim"
)

// Fleet is the rules of all vehicles.
type Fleet struct {
	Kinds    []Kind
	Vehicles sim.Component[Vehicle]
	// Gunner works the guns of a vehicle that has just been driven.
	Gunner func(w *sim.World, vehicle sim.Entity, in sim.Input)
}

// Simulate reads the kinds, and adds the vehicles to the rules.
func (f *Fleet) Simulate(r *sim.Rules) error {
	f.Vehicles = sim.Register[Vehicle](r, "vehicles.vehicle")
	return nil
}

// Get returns an entity's vehicle and its kind, or nil for both.
func (f *Fleet) Get(s sim.State, e sim.Entity) (*Vehicle, *Kind) {
	if v := f.Vehicles.Get(s, e); v != nil {
		return v, &f.Kinds[v.Kind]
	}
	return nil, nil
}

// Drive plays one tick of a vehicle. Whoever is its crew calls it once a tick.
//
// Forward is the throttle, or the brake and then reverse; Right steers; Jump is the handbrake.
// A turret turns toward Yaw and Pitch, and so does a fighter's nose. A sidestep is a fighter's evasive roll.
func (f *Fleet) Drive(w *sim.World, vehicle sim.Entity, in sim.Input) {
	f.Gunner(w, vehicle, in)
}

// Boardable returns the vehicle that a player on foot would enter with the use key, or nobody.
func (f *Fleet) Boardable(sim.State, *sim.Collision, sim.Entity) sim.Entity { return 0 }
