package pickups

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	botHurtShare  = 0.5 // of its health, below which a bot looks for more
	botFetchRange = 25  // metres
)

// newTactic has a hurt bot in a shared match fetch the nearest health that is there to take.
func (s *system) newTactic(_ *sim.World, player sim.Entity, _ uint64) sim.Tactic {
	var nearest geom.Vec3
	return func(now *sim.Snapshot, _ sim.Entity) sim.Advice {
		own := sim.Healths.Get(now, player)
		if now.Match().Mode == sim.Solo || own.Now >= botHurtShare*own.Max {
			return sim.Advice{}
		}
		var found bool
		nearest, found = s.nearestHealth(now, sim.Places.Get(now, player).At)
		if !found {
			return sim.Advice{}
		}
		return sim.Advice{Fetch: &nearest}
	}
}

func (s *system) nearestHealth(now *sim.Snapshot, feet geom.Vec3) (nearest geom.Vec3, found bool) {
	within := float32(botFetchRange)
	for e, p := range s.pickups.All(now) {
		if at := sim.Places.Get(now, e).At; p.Kind == health && now.Tick() >= p.Returns && at.Dist(feet) < within {
			nearest = at
			within = at.Dist(feet)
			found = true
		}
	}
	return nearest, found
}
