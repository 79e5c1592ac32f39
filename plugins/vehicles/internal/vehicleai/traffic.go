package vehicleai

import (
	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	cruiseSpeed   = 11
	followingGap  = 2.5 // the distance to keep from whatever is ahead
	sideClearance = 0.3 // the distance to keep at the sides
	obstacleRange = 30
	stopLine      = 5  // the distance from a crossing road's kerb, which leaves room to turn
	overtakeAfter = 3  // the wait behind a standing obstacle
	queueTimeout  = 20 // the wait in a queue before it tries something else
	overtakeTime  = 5
)

// reservation is a car's right to cross a junction. Only cars from one lane hold it at a time, so none waits inside the
// junction.
type reservation struct {
	Held     bool
	Junction path.Node
	From     laneID
}

// driveInTraffic follows the roads at random, keeps its distance and gives way at junctions.
func (c *driver) driveInTraffic() {
	c.plan(func(id laneID) float32 {
		if c.roads.isDeadEnd(id) {
			return 1 + c.rng.Float32()
		}
		return c.rng.Float32()
	})
	line := c.course()
	gap, blocker := c.gapAhead(&line)
	room := min(gap-followingGap, c.giveWay())
	speed := min(cruiseSpeed, c.corneringSpeed(&line, 1), geom.Sqrt(2*gentleBraking*max(0, room)))
	if room < 0.3 {
		speed = 0
	}
	waited := c.heldFor(&c.Waiting, speed == 0)
	if inQueue := blocker == 0 || c.states.Get(c.now, blocker) != nil; gap < followingGap+1 && waited > overtakeAfter && (!inQueue || waited > queueTimeout && c.every(3)) {
		c.Waiting, c.Backing = 0, c.after(reverseTime)
		if c.before(c.Passing) {
			c.Passing = 0
		} else {
			c.Passing = c.after(reverseTime + overtakeTime)
		}
	}
	c.follow(&line, speed)
}

// gapAhead returns how far its bumper can go along a course before it meets a vehicle or a person, and which.
func (c *driver) gapAhead(line *course) (gap float32, blocker sim.Entity) {
	gap = far
	bumper := (c.kind.Wheelbase + c.kind.Size.Z) / 2
	consider := func(e sim.Entity, at geom.Vec3, radius float32) {
		if along := line.meets(at, radius+c.kind.Size.X/2+sideClearance, obstacleRange); along < far && along-bumper-radius < gap && at.Sub(c.at).Dot(c.nose()) > 0 {
			gap, blocker = along-bumper-radius, e
		}
	}
	for e, v := range c.Vehicles.All(c.now) {
		if e != c.self && v.Pose.At.Dist(c.at) < obstacleRange {
			size := c.Kinds[v.Kind].Size
			for _, z := range [...]float32{-1, 0, 1} {
				consider(e, v.Pose.Apply(geom.V(0, 0, z*(size.Z-size.X)/2)), size.X/2)
			}
		}
	}
	for e := range sim.Bodies.All(c.now) {
		if place := sim.Places.Get(c.now, e); place != nil && place.At.Dist(c.at) < obstacleRange && sim.VehicleOf(c.now, e) == 0 && c.Vehicles.Get(c.now, e) == nil {
			consider(e, place.At, 0.5)
		}
	}
	return gap, blocker
}

// giveWay reserves the next junction when it is near and free. While it is taken, giveWay returns the distance to the
// stop line.
func (c *driver) giveWay() float32 {
	r, n := &c.Route, c.roads
	distance := -n.lanes[r.Lanes[0]].along(c.at)
	for _, id := range r.Lanes {
		l := &n.lanes[id]
		distance += l.length
		toLine := distance - l.width/2 - stopLine - c.kind.Size.Z/2
		if toLine > 2+c.speed*c.speed/(2*gentleBraking) || r.Claim.Held && r.Claim.Junction == l.to {
			break
		}
		if len(n.ends[l.to].out) < 3 {
			continue
		}
		wish := reservation{Held: true, Junction: l.to, From: id}
		if c.isTaken(wish) && (c.Waiting == 0 || c.now.Tick() < c.Waiting+sim.Ticks(queueTimeout)) {
			c.release()
			return toLine
		}
		r.Claim = wish
		break
	}
	c.release()
	return far
}

// release drops the reservation once the car is clear of the junction.
func (c *driver) release() {
	if r := &c.Route; r.Claim.Held {
		away := c.at.Sub(c.roads.ends[r.Claim.Junction].at)
		if l := &c.roads.lanes[r.Lanes[0]]; away.Dot(l.way) > 0 && away.Len() > l.width/2+c.kind.Size.Z {
			r.Claim = reservation{}
		}
	}
}

func (c *driver) isTaken(wish reservation) bool {
	for e, other := range c.states.All(c.now) {
		if held := other.Route.Claim; e != c.self && held.Held && held.Junction == wish.Junction && held.From != wish.From && other.Target == 0 {
			return true
		}
	}
	return false
}
