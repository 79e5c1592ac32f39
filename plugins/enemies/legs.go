package enemies

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres.
const (
	personalSpace = 7   // it backs away from a player who is nearer
	feeler        = 1.6 // how far ahead it checks the way
	smallDrop     = 0.6 // what it steps down in a fight
	bigDrop       = 4   // and on the hunt
)

// walk turns the robot toward a direction, and moves it by a wish of length up to 1.
func (r robot) walk(look, wish geom.Vec3) {
	yaw, pitch := look.Angles()
	yaw = r.Yaw + geom.Approach(0, geom.WrapAngle(yaw-r.Yaw), turnRate*sim.TickSeconds)
	local := geom.Euler(-yaw, 0, 0).Rotate(wish)
	start := r.At
	r.world.Walk(r.self, sim.Input{Command: sim.Command{
		Yaw: geom.WrapAngle(yaw), Pitch: pitch, Forward: sim.AxisOf(-local.Z), Right: sim.AxisOf(local.X),
	}})
	r.Stride += r.At.Sub(start).Flat().Len()
	broaden(sim.Figures.Get(r.world, r.self))
}

// circle returns the way to strafe around a target that is in range.
func (r robot) circle(to geom.Vec3) geom.Vec3 {
	r.rethink(1, 2.5)
	ahead := to.Flat().Unit()
	way := geom.V(-ahead.Z, 0, ahead.X).Scale(r.Side)
	if to.Len() < personalSpace {
		way = way.Sub(ahead).Unit()
	}
	if !r.open(way, smallDrop) {
		r.Rethinks = min(r.Rethinks, r.world.Tick()+sim.Ticks(0.3))
		return geom.Vec3{}
	}
	return way.Scale(0.55)
}

// hunt returns the open way that is nearest to a direction. It keeps to one side
// for a good while, which carries it along a wall and round the end.
func (r robot) hunt(to geom.Vec3) geom.Vec3 {
	const tries, fan = 12, 30 * geom.Degree
	r.rethink(5, 12)
	yaw, _ := to.Angles()
	for i := range tries {
		if way := geom.Heading(yaw+r.Side*fan*float32(i), 0); r.open(way, bigDrop) {
			return way
		}
	}
	return geom.Vec3{}
}

// rethink changes sides now and then, after some seconds between two bounds.
func (r robot) rethink(soonest, latest float32) {
	if now := r.world.Tick(); now >= r.Rethinks {
		r.Side, r.Rethinks = -r.Side, now+sim.Ticks(geom.Lerp(soonest, latest, r.world.Random().Float32()))
	}
}

// open reports whether the way ahead is free of walls, and has ground within a drop.
func (r robot) open(way geom.Vec3, drop float32) bool {
	const waist = 1.3 // the feeler passes over steps and up ramps
	solid, from := r.world.Collision(), r.At.Raised(waist)
	to := from.Along(way, feeler)
	wall := solid.Sweep(geom.Sweep{From: from, To: to, Half: geom.V(0.39, 0.4, 0.39)}, sim.Movement)
	if wall.Hit && wall.Normal.Y < 0.7 {
		return false
	}
	return solid.Sweep(geom.Sweep{From: wall.At, To: wall.At.Raised(-waist - drop)}, sim.Movement).Hit
}
