package vehicleai

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
)

const routeLegs = 8

// route is the lanes that a car means to take, from the one that it is in.
type route struct {
	Lanes [routeLegs]laneID
	Legs  uint8 // how many are chosen
	Claim reservation
}

// In metres and seconds.
const (
	offRoadDistance = 10   // this far from its lane's kerb, a car looks for another lane
	uTurnRoom       = 9    // a U-turn begins this far before the end of a lane
	longDetour      = 120  // the distance that a U-turn must save
	laneShare       = 0.23 // the offset of a lane from the centre line, as a share of the road's width
	lookAheadBase   = 3.6  // the distance along its course to the point that it steers for
	lookAheadLead   = 0.3  // seconds of travel that are added to that distance
	cornerCut       = 4    // a turn begins this far before a corner
	cornerGrip      = 4.5  // metres a second squared
	gentleBraking   = 4    // metres a second squared
)

// plan extends the route to its full length. At the end of each lane it takes the cheapest exit.
func (c *driver) plan(cost func(laneID) float32) {
	r, lanes := &c.Route, c.roads.lanes
	if r.Legs == 0 || c.every(1) && lanes[r.Lanes[0]].offCentre(c.at) > lanes[r.Lanes[0]].width/2+offRoadDistance {
		*r = route{Legs: 1}
		r.Lanes[0] = c.roads.nearest(c.at, c.nose())
	}
	if r.Legs > 1 && c.hasEntered(r.Lanes[0], r.Lanes[1]) {
		copy(r.Lanes[:], r.Lanes[1:])
		r.Legs--
	}
	for ; r.Legs < routeLegs; r.Legs++ {
		last := r.Lanes[r.Legs-1]
		best, bestCost := last.opposite(), float32(2*far)
		for _, next := range c.roads.ends[lanes[last].to].out {
			if price := cost(next); next != last.opposite() && price < bestCost {
				best, bestCost = next, price
			}
		}
		r.Lanes[r.Legs] = best
	}
}

// hasEntered reports whether the car is more in the second of two lanes than in the first.
func (c *driver) hasEntered(from, to laneID) bool {
	a, b := &c.roads.lanes[from], &c.roads.lanes[to]
	if to == from.opposite() {
		return a.along(c.at) > a.length-uTurnRoom && c.nose().Dot(a.way) > 0
	}
	return c.axle().Sub(c.corner(a, b)).Dot(a.way.Add(b.way)) > 0
}

// axle returns the middle of the rear axle, which moves the way that the car points.
func (c *driver) axle() geom.Vec3 { return c.at.Along(c.nose(), -c.kind.Wheelbase/2) }

// laneOffset returns how far to the right of a road's centre line the car drives.
func (c *driver) laneOffset(l *lane) float32 {
	if c.before(c.Passing) {
		return -laneShare * l.width
	}
	return laneShare * l.width
}

// corner returns where the car's line in one lane meets its line in the next.
func (c *driver) corner(a, b *lane) geom.Vec3 {
	const sharpest = 0.4 // keeps the mitre of a hairpin short
	mitre := a.right().Add(b.right()).Scale(1 / max(sharpest, 1+a.right().Dot(b.right())))
	if b.to == a.from {
		mitre = a.right()
	}
	return b.start.Along(mitre, (c.laneOffset(a)+c.laneOffset(b))/2)
}

// course is the line that a car means to follow, from beside its rear axle.
type course [routeLegs]geom.Vec3

func (c *driver) course() (line course) {
	lanes, ids := c.roads.lanes, &c.Route.Lanes
	first := &lanes[ids[0]]
	for i := 1; i < len(line); i++ {
		line[i] = c.corner(&lanes[ids[i-1]], &lanes[ids[i]])
	}
	line[0] = first.start.Along(first.way, min(first.along(c.axle()), first.along(line[1]))).Along(first.right(), c.laneOffset(first))
	return line
}

// ahead returns the point at a distance along the course.
func (line *course) ahead(metres float32) geom.Vec3 {
	for i := 1; i < len(line); i++ {
		length := line[i-1].Dist(line[i])
		if metres < length {
			return line[i-1].Lerp(line[i], metres/length)
		}
		metres -= length
	}
	return line[len(line)-1]
}

// meets returns the distance along the course at which it first passes within a radius of a point, or far if it does
// not within reach.
func (line *course) meets(point geom.Vec3, radius, reach float32) float32 {
	const headroom = 4 // metres above or below, beyond which the point is on another level
	gone := float32(0)
	for i := 1; i < len(line) && gone < reach; i++ {
		nearest := geom.Capsule{A: line[i-1], B: line[i]}.Nearest(point)
		if off := point.Sub(nearest); off.Flat().Len() < radius && geom.Abs(off.Y) < headroom {
			return gone + nearest.Dist(line[i-1])
		}
		gone += line[i-1].Dist(line[i])
	}
	return far
}

// corneringSpeed returns the highest speed from which the car can slow for every corner of a course. haste scales its
// grip and brakes.
func (c *driver) corneringSpeed(line *course, haste float32) float32 {
	speed, gone := float32(far), float32(0)
	for i := 1; i < len(line); i++ {
		gone += line[i-1].Dist(line[i])
		cos := c.roads.lanes[c.Route.Lanes[i-1]].way.Dot(c.roads.lanes[c.Route.Lanes[i]].way)
		radius := cornerCut * geom.Sqrt(max(0.2, 1+cos)/max(1e-4, 1-cos))
		speed = min(speed, geom.Sqrt(haste*(cornerGrip*radius+2*gentleBraking*max(0, gone-2*cornerCut))))
	}
	return speed
}

// follow steers along a course, and turns round within the road if that runs the other way.
func (c *driver) follow(line *course, speed float32) {
	l := &c.roads.lanes[c.Route.Lanes[0]]
	bumper := c.at.Along(c.nose(), c.kind.Size.Z/2+0.5)
	point := line.ahead(geom.Clamp(l.width/2, lookAheadBase, 2*lookAheadBase) + lookAheadLead*max(0, c.speed)) // a wide road has wide corners
	if turning := c.nose().Dot(l.way) < 0.2 && geom.Abs(c.bearing(point)) > 60*geom.Degree; turning && !c.before(c.Backing) {
		if l.offCentre(bumper) > max(l.width/2-0.5, l.offCentre(c.at)) && l.offCentre(c.at) < l.width/2 {
			c.Backing = c.after(reverseTime)
		}
	}
	c.driveAt(point, speed)
}

func (c *driver) isDestination(id laneID) bool { return id == c.Bound || id == c.Bound.opposite() }

// shouldTurnRound reports whether a U-turn would reach a place much sooner than the present route. Two cars that only
// drive on can chase each other round a block for ever.
func (c *driver) shouldTurnRound(place geom.Vec3) bool {
	n, ids := c.roads, c.Route.Lanes[:]
	here, end := &n.lanes[ids[0]], n.lanes[c.Bound].from
	if c.isDestination(ids[0]) {
		return here.along(place) < here.along(c.at)
	}
	leg, onward := here, here.length-here.along(c.at)
	for _, id := range ids[1:] {
		if c.isDestination(id) {
			break
		}
		leg = &n.lanes[id]
		onward += leg.length
	}
	return here.along(c.at)+n.distance(here.from, end)+longDetour < onward+n.distance(leg.to, end)
}

// driveByRoad heads for a place, as far as the roads go, and reports whether they are of any more use.
func (c *driver) driveByRoad(place geom.Vec3, speed float32) bool {
	const haste, decided = 1.5, 14 // the latter in metres before a junction
	r, n := &c.Route, c.roads
	if len(n.lanes) == 0 || c.kind.Chassis != vehiclesim.Wheels {
		return false
	}
	if r.Legs == 0 || c.every(1) {
		c.Bound = n.nearest(place, geom.Vec3{})
		if l := &n.lanes[r.Lanes[0]]; r.Legs > 1 && l.along(c.at) < l.length-decided {
			r.Legs = 1
		}
		r.Legs = min(r.Legs, 2)
	}
	goal := &n.lanes[c.Bound]
	cost := func(id laneID) float32 {
		if c.isDestination(id) {
			return 0
		}
		return n.lanes[id].length + n.distance(n.lanes[id].to, goal.from)
	}
	c.plan(cost)
	if c.every(1) && c.shouldTurnRound(place) {
		*r = route{Lanes: [routeLegs]laneID{r.Lanes[0].opposite()}, Legs: 1}
		c.plan(cost)
	}
	here := &n.lanes[r.Lanes[0]]
	if place.Dist(c.at) < goal.offCentre(place)+goal.width || here.offCentre(c.at) > place.Dist(c.at) || n.distance(here.to, goal.from) == far {
		r.Legs = 0
		return false
	}
	line := c.course()
	if here.offCentre(c.at) > here.width/2 {
		c.driveAcross(line.ahead(2*lookAheadBase), speed/2)
		return true
	}
	if gap, _ := c.gapAhead(&line); gap < 6+c.speed && !c.before(c.Passing) {
		c.Passing = c.after(2)
	}
	c.follow(&line, min(speed, c.corneringSpeed(&line, haste)))
	return true
}
