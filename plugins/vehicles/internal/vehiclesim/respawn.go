package vehiclesim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const respawnDelay = 20 // seconds

// origin records how a vehicle was spawned.
type origin struct {
	Kind  int
	Place sim.Place
	Crew  Crew
}

// respawn is the component of a pending replacement for a vehicle that was wrecked in a deathmatch.
type respawn struct {
	origin `net:"-"`
	Due    sim.Tick `net:"-"`
}

func (f *Fleet) scheduleRespawn(w *sim.World, wrecked Wreck) {
	if w.ModeRules().Versus {
		f.respawns.Set(w, w.Spawn(), respawn{wrecked.Was.origin, w.Tick() + sim.Ticks(respawnDelay)})
	}
}

// respawnDue spawns the vehicles that are due, once their spawn points are clear.
func (f *Fleet) respawnDue(w *sim.World) {
	for e, r := range f.respawns.All(w) {
		if o := r.origin; w.Tick() >= r.Due && f.isClear(w, o.Place.At, f.Kinds[o.Kind].Size.Len()/2) {
			w.Despawn(e)
			f.Spawn(w, o.Kind, o.Place, o.Crew)
		}
	}
}

func (f *Fleet) isClear(w *sim.World, at geom.Vec3, reach float32) bool {
	for e := range sim.Figures.All(w) {
		room := bodyHalfSize.Len()
		if _, k := f.Get(w, e); k != nil {
			room = k.Size.X / 2
		}
		if p := sim.Places.Get(w, e); p != nil && p.At.Dist(at) < reach+room {
			return false
		}
	}
	return true
}
