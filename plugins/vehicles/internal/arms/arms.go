// Package arms is the vehicles' guns: lasers, shells and homing missiles.
package arms

import (
	"github.com/flinch-game/flinch/plugins/vehicles/internal/fleet"
	"github.com/flinch-game/flinch/sim"
)

// Arms is the rules of the guns.
type Arms struct {
	*fleet.Fleet
	Triggers [2]sim.Buttons // of a kind's guns
}

// Simulate adds the guns to the rules.
func (a *Arms) Simulate(r *sim.Rules) error {
	a.Triggers = [...]sim.Buttons{r.AddButton("fire"), r.AddButton("zoom")}
	a.Gunner = func(*sim.World, sim.Entity, sim.Input) {}
	return nil
}
