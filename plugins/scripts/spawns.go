package scripts

import (
	"fmt"

	"github.com/flinch-game/flinch/sim"
)

// These limit what one mod's scripts have spawned and not yet despawned. A client holds 16,384 entities in all.
const (
	maxSpawned       = 4096
	maxSpawnedBodies = 256 // which walk, think and are drawn, and so cost far more
)

// spawn is the component of each entity that a mod's scripts have made.
type spawn struct{}

// adopt counts a new entity against the mod's limits. Past one, all that the mod has spawned is despawned, so that the
// match goes on at its usual speed.
func (m *mod) adopt(e sim.Entity) (sim.Entity, error) {
	w := m.world
	if e == 0 {
		return e, nil
	}
	m.spawns.Set(w, e, spawn{})
	var err error
	if m.spawns.Count(w) > maxSpawned {
		err = fmt.Errorf("the mod has spawned more than %d entities, bolts and timers that still exist", maxSpawned)
	} else if sim.Bodies.Get(w, e) != nil && m.spawnedBodies() > maxSpawnedBodies {
		err = fmt.Errorf("the mod has spawned more than %d enemies and bodies that still exist", maxSpawnedBodies)
	}
	if err != nil {
		for spawned := range m.spawns.All(w) {
			despawn(w, spawned)
		}
	}
	return e, err
}

func (m *mod) spawnedBodies() (count int) {
	for e := range sim.Bodies.All(m.world) {
		if m.spawns.Get(m.world, e) != nil {
			count++
		}
	}
	return count
}

func despawn(w *sim.World, e sim.Entity) {
	w.RemoveColliders(e)
	w.Despawn(e)
}
