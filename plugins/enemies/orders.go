package enemies

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

func (s *squad) EnemyKinds() []plugins.EnemyKind {
	described := make([]plugins.EnemyKind, len(s.kinds))
	for i := range s.kinds {
		described[i] = s.kinds[i].EnemyKind
	}
	return described
}

func (s *squad) Order(w *sim.World, enemy sim.Entity, orders plugins.Orders) {
	if m := s.minds.Get(w, enemy); m != nil {
		m.Orders = orders
	}
}

// obey turns the robot on the player that its orders name, and tells it where they are.
func (r *robot) obey(quarries sim.Component[quarry]) {
	player := r.Orders.Target
	q := quarries.Get(r.world, player)
	if q == nil || !sim.Living(r.world, player) || r.Gun.Fires != 0 { // a wind-up is for the player who was warned of it
		return
	}
	if r.Target != player {
		r.Target = player
		r.Sees = r.sees(player)
	}
	r.Alerted = r.now
	q.note(r.world, player)
}

func (r *robot) haste() float32 {
	const slowest, fastest = 0.1, 10
	if r.Orders.Haste > 0 {
		return geom.Clamp(r.Orders.Haste, slowest, fastest)
	}
	return 1
}

// tempo returns the difficulty's, as the robot's orders hasten it.
func (r *robot) tempo() tempo {
	t, haste := tempos[r.world.Match().Difficulty], r.haste()
	t.gap = t.gap / haste
	t.windUp = t.windUp / haste
	t.boltSpeed = t.boltSpeed * haste
	return t
}
