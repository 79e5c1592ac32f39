package sim

import "github.com/flinch-game/flinch/geom"

// Rail is the component of a player who is carried along a path by a [Carrier]. They aim, lean, duck and fire as on
// foot, but their feet do nothing. Their [Body] has the path's velocity, and is never Grounded.
type Rail struct {
	// Front is the yaw that the path faces, and that threats come from. The client turns the player's aim with it.
	Front float32 `net:"angle"`

	carried Tick `net:"-"` // the tick of their present place, which is on a remote player's own clock
}

// A Carrier returns where a player with a [Rail] is at any tick, past or future. The place's Yaw is the front. It
// reports false for a player who is none of its business. Clients call it too, so the rules of a [Controller] apply.
type Carrier func(w *World, player Entity, at Tick) (place Place, carries bool)

// AddCarrier adds a carrier. The first that carries a player decides.
func (r *Rules) AddCarrier(c Carrier) {
	guard := r.panicGuard
	r.carriers = append(r.carriers, func(w *World, player Entity, at Tick) (place Place, carries bool) {
		guard.Run(func() { place, carries = c(w, player, at) })
		return place, carries
	})
}

// railPlace returns where a player is carried to at a tick. Without a carrier, they stay where they are.
func (w *World) railPlace(player Entity, at Tick) Place {
	for _, carrier := range w.rules.carriers {
		if place, carries := carrier(w, player, at); carries {
			return place
		}
	}
	return *Places.Get(w, player)
}

// carry is a walker's tick on a rail.
func (m walker) carry(rail *Rail, in Input) {
	const step = stanceRate * TickSeconds
	now := m.world.railPlace(m.self, m.world.tick)
	next := m.world.railPlace(m.self, m.world.tick+1)
	rail.Front = now.Yaw
	rail.carried = m.world.tick
	*m.Place = Place{At: now.At, Yaw: in.Yaw, Pitch: in.Pitch}
	m.Velocity = next.At.Sub(now.At).Scale(TicksPerSecond)
	m.Grounded = false
	m.Bump = Bump{}
	m.Stance.Lean = geom.Approach(m.Stance.Lean, in.Lean.Value(), step)
	m.Stance.Duck = geom.Approach(m.Stance.Duck, in.Duck.Value(), step)
}
