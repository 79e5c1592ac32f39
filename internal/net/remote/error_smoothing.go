package remote

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/sim"
)

const (
	correctionDecay = 0.78 // the share of a correction that is left after a tick: a tenth, after 0.15 s
	clearance       = 0.15 // metres between the eye and a wall

	// A correction is a teleport if it is longer than so many metres, and the way that is gone in so many seconds.
	teleportMetres  = 2.5
	teleportSeconds = 0.25
)

// smoother smooths out the prediction errors of a player and their vehicle.
type smoother struct {
	body, vehicle *replication.ErrorSmoother

	player     sim.Entity // as last predicted, like the next two
	at         geom.Vec3
	living     bool
	correction float32 // metres, in the latest step
}

func newSmoother(s *replication.Schema) smoother {
	return smoother{body: replication.NewErrorSmoother(s), vehicle: replication.NewErrorSmoother(s)}
}

// note records the latest prediction.
func (s *smoother) note(state *sim.Snapshot, player sim.Entity) {
	s.player = player
	s.at = sim.Places.Get(state, player).At
	s.living = sim.Living(state, player)
	s.body.Note(state, player)
	s.vehicle.Note(state, sim.VehicleOf(state, player))
}

// correct takes a new prediction of the moment that was noted. A respawn or a teleport is not smoothed.
func (s *smoother) correct(state *sim.Snapshot, player sim.Entity) {
	s.correction = 0
	if respawned := player != s.player || sim.Living(state, player) && !s.living; respawned {
		s.fade(0)
		return
	}
	s.correction = sim.Places.Get(state, player).At.Dist(s.at)
	if s.correction > teleportMetres+teleportSeconds*sim.Bodies.Get(state, player).Velocity.Len() {
		s.fade(0)
		return
	}
	s.body.Correct(state)
	s.vehicle.Correct(state)
	s.fade(correctionDecay)
}

// apply offsets the shown state by the remaining error, as far as that keeps the eye out of walls.
func (s *smoother) apply(state *sim.Snapshot, collision *sim.Collision) {
	if shift := s.body.Shift(); shift != (geom.Vec3{}) {
		eye := collision.Eye(*sim.Places.Get(state, s.player), sim.Stance{Duck: sim.Bodies.Get(state, s.player).Stance.Duck})
		way := geom.Sweep{From: eye, To: eye.Add(shift), Half: geom.V(clearance, clearance, clearance)}
		s.fade(collision.SweepAs(sim.VehicleOf(state, s.player), way, sim.Movement).Fraction)
	}
	s.body.Apply(state)
	s.vehicle.Apply(state)
}

func (s *smoother) fade(keep float32) {
	s.body.Fade(keep)
	s.vehicle.Fade(keep)
}
