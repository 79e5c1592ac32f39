package weapons

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// A player on a rail reloads by ducking, which is quicker than the button.
const (
	railReloadSeconds = 0.5
	railDrySeconds    = 4   // for which an empty gun waits for a duck, before it reloads by itself
	railReloadBelow   = 0.7 // of a magazine; a fuller gun keeps firing through a duck
	reloadDepth       = 0.6 // of a full duck, or of a full lean for a player who only leans
)

var _ plugins.Magazines = (*system)(nil)

func isReloadStance(in sim.Input) bool {
	if in.Buttons.Has(sim.LeansOnly) {
		return geom.Abs(in.Lean.Value()) >= reloadDepth
	}
	return in.Duck.Value() >= reloadDepth
}

// Magazine implements [plugins.Magazines].
func (sys *system) Magazine(s sim.State, player sim.Entity) (loaded, capacity int) {
	inv := sys.inventories.Get(s, player)
	if inv == nil || inv.InHand < 0 || inv.InHand >= len(sys.weapons) {
		return 0, 0
	}
	capacity = sys.weapons[inv.InHand].Magazine
	if inv.Doing == reloading {
		return capacity, capacity
	}
	return inv.Ammo[inv.InHand].Loaded, capacity
}
