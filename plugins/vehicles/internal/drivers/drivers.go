// Package drivers is the computer's crews.
package drivers

import (
	"github.com/flinch-game/flinch/plugins/vehicles/internal/arms"
	"github.com/flinch-game/flinch/sim"
)

// Drivers is the rules of the computer's crews.
type Drivers struct{ *arms.Arms }

// Simulate adds the drivers and their roads to the rules.
func (d *Drivers) Simulate(*sim.Rules) error { return nil }
