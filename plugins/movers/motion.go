package movers

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	doorReach = 2.2 // within which a body opens it
	doorTime  = 0.5
	doorWait  = 2 // before it shuts

	liftReach    = 4 // within which a player calls it
	liftSpeed    = 4
	liftWait     = 2   // at the end of a ride
	boardingTime = 0.4 // before it sets off with someone

	pollEvery = 6 // ticks
)

func (sys *system) move(w *sim.World) {
	for e, m := range sys.movers.All(w) {
		s := sys.layout.Of(w).solids[m.Index]
		polls := (int(w.Tick())+m.Index)%pollEvery == 0
		switch {
		case m.Lift && m.Share != m.Goal:
			sys.carry(w, e, m, s)
		case m.Lift && polls:
			m.updateLift(w, s)
		case !m.Lift:
			if polls {
				m.updateDoor(w, s)
			}
			m.Share = geom.Approach(m.Share, m.Goal, sim.TickSeconds/doorTime)
		}
		s.offset = m.offset()
	}
}

// updateDoor opens a door for any body that is near, and shuts it once they have all gone.
func (m *mover) updateDoor(w *sim.World, s *solid) {
	zone := s.restBounds.Grown(geom.V(doorReach, doorReach, doorReach))
	beside := s.boundsAt(m.Travel).Grown(bodyHalf.Raised(0.1)) // it may be a bridge there
	for e := range sim.Bodies.All(w) {
		if at := sim.Places.Get(w, e).At.Raised(bodyHalf.Y); zone.Contains(at) || m.Goal == 1 && beside.Contains(at) {
			m.Goal, m.Rests = 1, w.Tick()+sim.Ticks(doorWait)
			return
		}
	}
	if w.Tick() >= m.Rests {
		m.Goal = 0
	}
}

// updateLift sends a resting lift off with a player who is on it, or to one who waits nearer its other end.
func (m *mover) updateLift(w *sim.World, s *solid) {
	zone := s.restBounds.Union(s.boundsAt(m.Travel)).Grown(geom.V(liftReach, liftReach, liftReach))
	deck := func(share float32) geom.Vec3 {
		return s.restBounds.Centre().Raised(s.restBounds.Size().Y/2).Along(m.Travel, share)
	}
	var ridden, called bool
	for e := range sim.Players.All(w) {
		if !sim.Living(w, e) {
			continue
		}
		feet := sim.Places.Get(w, e).At
		ridden = ridden || s.supports(feet)
		called = called || zone.Contains(feet) && sim.Bodies.Get(w, e).Grounded && feet.Dist(deck(1-m.Share)) < feet.Dist(deck(m.Share))
	}
	if ridden && !m.Ridden {
		m.Rests = max(m.Rests, w.Tick()+sim.Ticks(boardingTime))
	}
	m.Ridden = ridden
	if (ridden || called) && w.Tick() >= m.Rests {
		m.Goal = 1 - m.Share
	}
}

func (s *solid) supports(feet geom.Vec3) bool { return s.touches(feet, geom.V(0, -0.1, 0)) }

// carry moves a lift and its riders through a tick. Rather than crush anyone, it turns back.
func (sys *system) carry(w *sim.World, lift sim.Entity, m *mover, s *solid) {
	share := geom.Approach(m.Share, m.Goal, liftSpeed*sim.TickSeconds/max(m.Travel.Len(), 0.1))
	before, step := s.offset, m.Travel.Scale(share-m.Share)
	type ride struct {
		who sim.Entity
		to  geom.Vec3
	}
	var rides []ride
	for e := range sim.Bodies.All(w) {
		to := sim.Places.Get(w, e).At
		s.offset = before
		stuck := s.touches(to, geom.Vec3{})
		borne := s.supports(to)
		s.offset = before.Add(step)
		if stuck {
			continue
		}
		if borne || s.touches(to, geom.Vec3{}) && step.Y >= 0 {
			to = to.Along(step, s.freeFraction(w, to, step))
			rides = append(rides, ride{e, to})
		}
		if s.touches(to, geom.Vec3{}) && sim.Living(w, e) {
			m.Goal = 1 - m.Goal
			m.Rests = w.Tick() + sim.Ticks(liftWait)
			return
		}
	}
	for e, p := range sys.passengers.All(w) {
		if p.Lift == lift {
			sys.passengers.Remove(w, e)
		}
	}
	for _, r := range rides {
		sim.Places.Get(w, r.who).At = r.to
		if sim.Players.Get(w, r.who) != nil {
			sys.passengers.Set(w, r.who, passenger{lift, share})
		}
	}
	m.Share, m.Rests = share, w.Tick()+sim.Ticks(liftWait)
}

// freeFraction returns the fraction of a move that a body can make before it hits anything but this solid.
func (s *solid) freeFraction(w *sim.World, feet, move geom.Vec3) float32 {
	brushes := s.brushes
	s.brushes = nil
	defer func() { s.brushes = brushes }()
	return w.Collision().Sweep(bodySweep(feet, move), sim.Movement).Fraction
}
