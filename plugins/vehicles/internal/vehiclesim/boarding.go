package vehiclesim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	boardReach = 2.2  // from the chest to the hull
	exitGap    = 0.75 // from the hull to the centre of a player who gets out
	exitSpeed  = 8    // the most of the vehicle's speed that the player keeps
)

// Boardable returns the vehicle that a player on foot would enter with the use key, or 0.
func (f *Fleet) Boardable(s sim.State, c *sim.Collision, player sim.Entity) (found sim.Entity) {
	place := sim.Places.Get(s, player)
	if place == nil || !sim.Living(s, player) || sim.VehicleOf(s, player) != 0 {
		return 0
	}
	chest := place.At.Raised(1.1)
	nearestGap := float32(boardReach)
	for e, v := range f.Vehicles.All(s) {
		k := &f.Kinds[v.Kind]
		if v.Crew == Hostile || v.Crew == Player || v.Pose.At.Dist(chest) > k.Size.Len()+boardReach {
			continue
		}
		for _, part := range k.parts {
			door := v.Pose.Apply(closestPoint(part, v.Pose.Inverse().Apply(chest)))
			if gap := door.Dist(chest); gap < nearestGap && !c.SweepAs(e, geom.Sweep{From: chest, To: door}, sim.Movement).Hit {
				found, nearestGap = e, gap
			}
		}
	}
	return found
}

// board is the controller of players on foot.
func (f *Fleet) board(w *sim.World, player sim.Entity, in sim.Input) {
	if !in.Pressed.Has(sim.Use) {
		return
	}
	if m := f.rigidBody(w, f.Boardable(w, w.Collision(), player)); m.Vehicle != nil {
		m.Crew, m.Rider = Player, player
		sim.Rides.Set(w, player, sim.Ride{Vehicle: m.self})
		m.syncRider(in)
		w.Emit(Board{Player: player, Vehicle: m.self, Kind: m.kind.Name, In: true})
	}
}

// ride is the controller of players in vehicles.
func (f *Fleet) ride(w *sim.World, player sim.Entity, in sim.Input) {
	m := f.rigidBody(w, sim.VehicleOf(w, player))
	if m.Vehicle == nil || m.Rider != player {
		return
	}
	if in.Pressed.Has(sim.Use) {
		if spot, found := m.findExit(); found {
			m.dismount(spot, clampLength(m.Velocity, exitSpeed))
			return
		}
	}
	m.followStance(in)
	f.Drive(w, m.self, in)
	if w.Exists(m.self) {
		m.syncRider(in)
	}
}

// syncRider moves the rider's place, figure and body to the seat.
func (m rigidBody) syncRider(in sim.Input) {
	w := m.world
	sim.Places.Set(w, m.Rider, sim.Place{At: m.Pose.Apply(m.kind.Seat).Raised(-sim.EyeHeight), Yaw: in.Yaw, Pitch: in.Pitch})
	sim.Figures.Set(w, m.Rider, m.kind.riderFigure(m.Pose))
	if body := sim.Bodies.Get(w, m.Rider); body != nil {
		body.Velocity = m.Velocity
		body.Grounded = false
		body.Bump = sim.Bump{}
		body.Stance = sim.Stance{Lean: in.Lean.Value(), Duck: in.Duck.Value()}
	}
}

// findExit returns where the rider's feet can go: on the left, on the right, behind, in front, or else on top.
func (m rigidBody) findExit() (feet geom.Vec3, found bool) {
	main := m.kind.parts[0]
	door := geom.Clamp(m.kind.Seat.Z, main.Min.Z, main.Max.Z)
	spots := [...]geom.Vec3{
		{X: main.Min.X - exitGap, Z: door}, {X: main.Max.X + exitGap, Z: door}, {Z: main.Max.Z + exitGap}, {Z: main.Min.Z - exitGap}, {},
	}
	if m.Flying { // or the wing would run them over
		spots[0] = spots[2]
	}
	for _, spot := range spots {
		beside := m.Pose.Apply(spot)
		if m.trace(geom.Sweep{From: m.Pose.At, To: beside}).Hit {
			continue
		}
		// The ground beside it may be higher than that under it.
		for rise := float32(0.05); rise < m.kind.RideHeight()+m.kind.Size.Y+1.5; rise += 0.3 {
			feet = beside.Raised(rise - m.kind.RideHeight())
			body := bodyOverlap(feet)
			if !m.world.Collision().Sweep(body, sim.Movement).Hit && !m.trace(geom.Sweep{From: beside, To: body.From}).Hit {
				return feet, true
			}
		}
	}
	return geom.Vec3{}, false
}

// dismount takes the rider out of the vehicle and stands them at a point.
func (m rigidBody) dismount(feet, velocity geom.Vec3) {
	w := m.world
	if place, body := sim.Places.Get(w, m.Rider), sim.Bodies.Get(w, m.Rider); place != nil && body != nil {
		place.At, body.Velocity = feet, velocity
		sim.Figures.Set(w, m.Rider, w.Collision().Figure(*place, body.Stance))
	}
	m.release()
}

// vacate frees a vehicle whose rider has died or gone.
func (m rigidBody) vacate() {
	if spot, found := m.findExit(); found && !sim.Living(m.world, m.Rider) {
		m.dismount(spot, geom.Vec3{})
	} else {
		m.release()
	}
}

func (m rigidBody) release() {
	rider := m.Rider
	m.Crew = Nobody
	m.Rider = 0
	m.Stance = sim.Stance{}
	m.Straying = false
	if sim.VehicleOf(m.world, rider) == m.self {
		sim.Rides.Remove(m.world, rider)
	}
	m.world.Emit(Board{Player: rider, Vehicle: m.self, Kind: m.kind.Name})
}
