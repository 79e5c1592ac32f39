package enemies

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

func (s *system) EnemyKinds() []plugins.EnemyKind {
	described := make([]plugins.EnemyKind, len(s.kinds))
	for i := range s.kinds {
		described[i] = s.kinds[i].EnemyKind
	}
	return described
}

func (s *system) Order(w *sim.World, enemy sim.Entity, orders plugins.Orders) {
	if m := s.brains.Get(w, enemy); m != nil {
		m.Orders = orders
	}
}

// applyOrders turns the robot on the player that its orders name, and tells it where they are.
func (r *robot) applyOrders(targets sim.Component[targetInfo]) {
	player := r.Orders.Target
	q := targets.Get(r.world, player)
	if q == nil || !sim.Living(r.world, player) || r.Gun.Fires != 0 { // a wind-up is for the player who was warned of it
		return
	}
	if r.Target != player {
		r.Target = player
		r.Sees = r.sees(player)
	}
	r.Alerted = r.now
	q.recordPosition(r.world, player)
}

func (r *robot) haste() float32 {
	const slowest, fastest = 0.1, 10
	if r.Orders.Haste > 0 {
		return geom.Clamp(r.Orders.Haste, slowest, fastest)
	}
	return 1
}

// difficultyScale returns the scale of the match's difficulty, sped up by the Haste of the robot's orders.
func (r *robot) difficultyScale() difficultyScale {
	t, haste := difficultyScales[r.world.Match().Difficulty], r.haste()
	t.gap /= haste
	t.windUp /= haste
	t.boltSpeed *= haste
	return t
}
