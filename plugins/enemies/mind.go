package enemies

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Senses and tempo, in metres, seconds and radians.
const (
	sightRange   = 30
	sightCone    = 0.2 // the cosine of the widest angle at which an unaware robot sees
	hearingRange = 16
	patience     = 15  // without sight of its target, after which even a robot that holds its post hunts
	grace        = 1.5 // after a player joins, in which nobody winds up at them
	volleyGap    = 1.0 // between any two bolts at one player
	turnRate     = 4.5
	closest      = 1.2 // from which it can fire
)

// mind is what a robot knows and intends.
type mind struct {
	Kind     int
	Post     float32 // the yaw that it guards
	Holds    bool    // whether it stays where it was put
	Target   sim.Entity
	LastSeen sim.Tick
	Rested   sim.Tick // when it may wind up again
	Fires    sim.Tick // when its wind-up ends, or 0
	Side     float32  // -1 or 1: the way that it strafes, and goes round things
	Rethinks sim.Tick // when it next chooses a side
	Stride   float32  // metres walked, for its legs
}

// turn is on each player, and has robots fire at them one at a time, so that every bolt can be dodged.
type turn struct {
	WindUp, Launch, Arrival sim.Tick // the earliest for the next bolt
}

// robot is one enemy during one tick.
type robot struct {
	*mind
	*sim.Place
	self  sim.Entity
	kind  *plugins.EnemyKind
	world *sim.World
	eye   geom.Vec3
}

func (s *squad) think(w *sim.World) {
	for e, m := range s.minds.All(w) {
		r := robot{m, sim.Places.Get(w, e), e, &s.kinds[m.Kind], w, sim.Figures.Get(w, e).Eye()}
		if !sim.Living(w, r.Target) {
			r.Target, r.Fires = r.spot(), 0
			r.LastSeen = w.Tick()
		}
		if r.Target == 0 {
			r.walk(geom.Heading(r.Post+0.6*geom.Sin(0.5*w.Tick().Seconds()+r.At.X), 0), geom.Vec3{})
		} else {
			r.fight(s.turns.Get(w, r.Target))
		}
	}
}

// spot returns a player that the robot can see, if there is one.
func (r robot) spot() sim.Entity {
	for player := range sim.Players.All(r.world) {
		to := sim.Figures.Get(r.world, player).Eye().Sub(r.eye)
		inView := to.Len() < sightRange && to.Unit().Dot(geom.Heading(r.Yaw, 0)) > sightCone
		if inView && sim.Living(r.world, player) && r.sees(r.eye, player) {
			return player
		}
	}
	return 0
}

func (r robot) sees(from geom.Vec3, e sim.Entity) bool {
	return r.world.Collision().Sees(from, sim.Figures.Get(r.world, e).Eye())
}

func (s *squad) hear(w *sim.World, shot sim.Fire) {
	if sim.Players.Get(w, shot.Player) == nil {
		return
	}
	for e, m := range s.minds.All(w) {
		if m.Target == 0 && sim.Places.Get(w, e).At.Dist(shot.From) < hearingRange {
			m.Target, m.LastSeen = shot.Player, w.Tick()
		}
	}
}

func (s *squad) feel(w *sim.World, hit sim.Hit) {
	if m := s.minds.Get(w, hit.Target); m != nil && sim.Players.Get(w, hit.By) != nil {
		m.Target, m.LastSeen = hit.By, w.Tick()
	}
}

func (r robot) fight(t *turn) {
	now := r.world.Tick()
	to := sim.Figures.Get(r.world, r.Target).Eye().Sub(r.eye)
	visible := r.sees(muzzle(*r.Place), r.Target)
	if visible {
		r.LastSeen = now
	}
	r.Holds = r.Holds && now-r.LastSeen < sim.Ticks(patience) && to.Len() > 2*closest
	facing := to.Flat().Unit().Dot(geom.Heading(r.Yaw, 0)) > 0.9

	switch {
	case r.Fires != 0 && now >= r.Fires:
		r.fire()
	case r.Fires == 0 && visible && facing && now >= r.Rested && to.Len() > closest:
		r.windUp(t, sim.Ticks(to.Len()/r.kind.BoltSpeed))
	}

	switch {
	case r.Fires != 0 || r.Holds:
		r.walk(to, geom.Vec3{})
	case visible && to.Len() < r.kind.Range:
		r.walk(to, r.circle(to))
	case visible:
		r.walk(to, r.hunt(to))
	default:
		way := r.hunt(to)
		r.walk(way.Along(to.Unit(), 0.01), way)
	}
}

// windUp begins a shot that will fly for some ticks, if that lets it arrive well after the last.
func (r robot) windUp(t *turn, flight sim.Tick) {
	now, ticks := r.world.Tick(), max(1, sim.Ticks(r.kind.WindUp))
	if now < t.WindUp || now+ticks < t.Launch || now+ticks+flight < t.Arrival {
		return
	}
	r.Fires = now + ticks
	t.Launch, t.Arrival = r.Fires+sim.Ticks(volleyGap), r.Fires+flight+sim.Ticks(volleyGap)
	r.world.Emit(sim.WindUp{Enemy: r.self, At: r.eye, Ticks: ticks})
}

func (r robot) fire() {
	w, from := r.world, muzzle(*r.Place)
	chest := w.Random().IntN(3) == 0 && w.Collision().Sees(from, sim.Figures.Get(w, r.Target).Heart())
	w.Launch(sim.Aim{Shooter: r.self, Target: r.Target, From: from, Chest: chest, Speed: r.kind.BoltSpeed, Damage: r.kind.Damage})
	r.Fires, r.Rested = 0, w.Tick()+sim.Ticks(r.kind.Rest*(0.8+0.4*w.Random().Float32()))
}

// muzzle returns the mouth of a robot's raised cannon. It lies within the body's
// width, so it is never inside a wall.
func muzzle(p sim.Place) geom.Vec3 {
	return geom.Pose{At: p.At}.Turned(p.Yaw, 0, 0).Apply(geom.V(0.27, 1.56, -0.28))
}
