package enemies

import (
	"fmt"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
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
	m := s.brains.Get(w, enemy)
	if m == nil {
		return
	}
	orders.Go = orders.Go || orders.To != geom.Vec3{}
	switch {
	case orders.Go && (!m.Orders.Go || orders.To != m.Orders.To):
		m.beginMove(w, orders.To)
	case m.Orders.Go && !orders.Go:
		m.endMove(*sim.Places.Get(w, enemy))
	}
	m.Orders = orders
}

func (s *system) OrderAttack(w *sim.World, enemy sim.Entity, attack string) error {
	m := s.brains.Get(w, enemy)
	if m == nil {
		return fmt.Errorf("cannot order the attack %q: entity %d is no living robot", attack, enemy)
	}
	i := attackIndex(s.attacks, attack)
	if i < 0 && attack != "" && len(s.attacks.Attacks()) > 0 { // Without any attacks, a robot keeps to its bolts.
		return described.Unknown("attack", attack, s.attackNames())
	}
	m.Gun.Ordered = i + 1
	return nil
}

func (s *system) Status(state sim.State, enemy sim.Entity) plugins.EnemyStatus {
	m := s.brains.Get(state, enemy)
	if m == nil {
		return plugins.EnemyStatus{}
	}
	status := plugins.EnemyStatus{
		Kind: s.kinds[m.Kind].Name, Target: m.Target, Sees: m.Sees,
		WindingUp: m.Gun.Fires != 0, Attacking: m.Gun.Fires != 0 || m.Gun.LastStep != 0,
		Arrived: m.Move.State == atGoal, NoPath: m.Move.State == cutOff,
	}
	if attack := attackAt(s.attacks, m.Gun.Ordered-1); attack != nil {
		status.Ordered = attack.Name
	}
	return status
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
