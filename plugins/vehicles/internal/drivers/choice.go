package drivers

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/fleet"
	"github.com/flinch-game/flinch/sim"
)

// choose picks the enemy that it could beat soonest, and the vehicle to do it in.
func (c *coach) choose() {
	const loyalty = 5 // seconds by which another plan must be better
	ride := sim.Entity(0)
	mark := lead{}
	least := float32(far)
	try := func(vehicle sim.Entity) {
		for _, l := range c.leads {
			seconds := c.estimate(vehicle, l)
			if vehicle == c.ride && l.enemy == c.mark.enemy {
				seconds -= loyalty
			}
			if !l.cold && seconds < least && seconds < far/2 {
				ride = vehicle
				mark = l
				least = seconds
			}
		}
	}
	if c.self != 0 && c.vehicle.Flying && !slices.Contains(c.spurned, c.self) {
		ride = c.self
		try(c.self)
	} else {
		try(0)
		for e, v := range c.Vehicles.All(c.now) {
			if (e == c.self || v.Crew == fleet.Nobody && c.canLeave(v)) && c.isFit(e) {
				try(e)
			}
		}
	}
	if ride != c.ride || mark.enemy != c.mark.enemy {
		c.nearest, c.kept = far, far
	}
	c.ride, c.mark = ride, mark
}

func (c *coach) isFit(vehicle sim.Entity) bool {
	health := sim.Healths.Get(c.now, vehicle)
	return health.Now > battered*health.Max && !slices.Contains(c.spurned, vehicle)
}

// canLeave reports whether a parked vehicle has a way out. A car with a building between it and the road may have none.
func (c *coach) canLeave(v *fleet.Vehicle) bool {
	const overCars = 2.5 // metres
	if c.Kinds[v.Kind].Chassis != fleet.Wheels || len(c.roads.lanes) == 0 {
		return true
	}
	id := c.roads.nearest(v.Pose.At, geom.Vec3{})
	return c.solid.Sees(v.Pose.At.Raised(overCars), c.roads.lanes[id].beside(v.Pose.At).Raised(overCars))
}

// estimate returns about how many seconds it would take to beat an enemy in a vehicle, or on foot.
func (c *coach) estimate(vehicle sim.Entity, l lead) float32 {
	_, foe := c.Get(c.now, l.enemy)
	v, own := c.Get(c.now, vehicle)
	fight := fightSeconds[mountOf(own)][mountOf(foe)]
	if v == nil {
		return fight + c.at.Dist(l.at)/walkSpeed
	}
	way := v.Pose.At.Dist(l.at)
	if mountOf(own) == inCar && foe == nil && (way < alightRange || vehicle != c.self && way < 3*alightRange) {
		return far
	}
	if vehicle != c.self {
		fight += boarding
	}
	if mountOf(own) == inTank && mountOf(foe) == inTank && c.before(l.seen) {
		fight -= menace
	}
	return fight + c.at.Dist(v.Pose.At)/walkSpeed + way/min(own.TopSpeed, 2.5*walkSpeed)
}

// mount is what someone fights in.
type mount uint8

const (
	onFoot mount = iota
	inCar
	inTank
	inFighter
)

// fightSeconds is what it reckons a fight to cost, by its own mount and then the enemy's. Risk counts as time.
var fightSeconds = [4][4]float32{
	onFoot:    {12, 40, 150, 900},
	inCar:     {12, 10, far, far},
	inTank:    {4, 4, 6, far},
	inFighter: {90, 90, 90, 60},
}

func mountOf(k *fleet.Kind) mount {
	switch {
	case k == nil:
		return onFoot
	case k.Chassis == fleet.Wheels:
		return inCar
	case k.Chassis == fleet.Wings:
		return inFighter
	}
	return inTank
}

// reckon gives up a vehicle or a lead that gets it nowhere.
func (c *coach) reckon() {
	const stride = 5 // metres
	distance := c.at.Dist(c.mark.at)
	if c.ride != c.self && c.now.Exists(c.ride) {
		distance = c.observe(c.ride).distance
	}
	if health := sim.Healths.Get(c.now, c.mark.enemy); health != nil && health.Now < c.kept || distance < c.nearest-stride {
		if c.nearest != far {
			c.progress = c.now.Tick()
		}
		c.nearest = distance
		if health != nil {
			c.kept = health.Now
		}
	}
	if c.self != 0 && c.speed > huntSpeed/2 {
		c.progress = min(c.now.Tick(), c.progress+sim.Ticks(0.75*ponder)) // the way there may be long and roundabout
	}
	if !c.before(c.progress + sim.Ticks(fruitless)) {
		if c.self != 0 {
			c.spurned = append(c.spurned, c.self)
		} else if c.ride != 0 {
			c.spurned = append(c.spurned, c.ride)
		} else if i := slices.IndexFunc(c.leads, func(l lead) bool { return l.enemy == c.mark.enemy }); i >= 0 {
			c.leads[i].cold = true
		}
		c.renew()
	}
}

func (c *coach) renew() { c.nearest, c.kept, c.progress = far, far, c.now.Tick() }
