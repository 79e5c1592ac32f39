package vehicleai

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

// choosePlan picks the enemy that the bot could beat soonest, and the vehicle to do it in.
func (c *botTactic) choosePlan() {
	const hysteresis = 5 // seconds by which another plan must be better
	ride := sim.Entity(0)
	mark := sighting{}
	bestSeconds := float32(far)
	try := func(vehicle sim.Entity) {
		for _, l := range c.sightings {
			seconds := c.estimate(vehicle, l)
			if vehicle == c.wantedVehicle && l.enemy == c.goalEnemy.enemy {
				seconds -= hysteresis
			}
			if !l.stale && seconds < bestSeconds && seconds < far/2 {
				ride = vehicle
				mark = l
				bestSeconds = seconds
			}
		}
	}
	if c.self != 0 && c.vehicle.Flying && !slices.Contains(c.rejected, c.self) {
		ride = c.self
		try(c.self)
	} else {
		try(0)
		for e, v := range c.Vehicles.All(c.now) {
			if (e == c.self || v.Crew == vehiclesim.Nobody && c.canLeave(v)) && c.isUsable(e) {
				try(e)
			}
		}
	}
	if ride != c.wantedVehicle || mark.enemy != c.goalEnemy.enemy {
		c.bestDistance, c.goalHealth = far, far
	}
	c.wantedVehicle, c.goalEnemy = ride, mark
}

func (c *botTactic) isUsable(vehicle sim.Entity) bool {
	health := sim.Healths.Get(c.now, vehicle)
	return health.Now > minHealthShare*health.Max && !slices.Contains(c.rejected, vehicle)
}

// canLeave reports whether a parked vehicle has a way out. A car with a building between it and the road may have none.
func (c *botTactic) canLeave(v *vehiclesim.Vehicle) bool {
	const overCars = 2.5 // metres
	if c.Kinds[v.Kind].Chassis != vehiclesim.Wheels || len(c.roads.lanes) == 0 {
		return true
	}
	id := c.roads.nearest(v.Pose.At, geom.Vec3{})
	return c.collision.Sees(v.Pose.At.Raised(overCars), c.roads.lanes[id].beside(v.Pose.At).Raised(overCars))
}

// estimate returns about how many seconds it would take to beat an enemy in a vehicle, or on foot.
func (c *botTactic) estimate(vehicle sim.Entity, l sighting) float32 {
	_, foe := c.Get(c.now, l.enemy)
	v, own := c.Get(c.now, vehicle)
	fight := fightSeconds[mountOf(own)][mountOf(foe)]
	if v == nil {
		return fight + c.at.Dist(l.at)/walkSpeed
	}
	way := v.Pose.At.Dist(l.at)
	if mountOf(own) == inCar && foe == nil && (way < exitRange || vehicle != c.self && way < 3*exitRange) {
		return far
	}
	if vehicle != c.self {
		fight += boardingTime
	}
	if mountOf(own) == inTank && mountOf(foe) == inTank && c.before(l.seen) {
		fight -= tankPriority
	}
	return fight + c.at.Dist(v.Pose.At)/walkSpeed + way/min(own.TopSpeed, 2.5*walkSpeed)
}

// mount is the class of vehicle that someone fights in, if any.
type mount uint8

const (
	onFoot mount = iota
	inCar
	inTank
	inFighter
)

// fightSeconds is the estimated cost of a fight, indexed by the bot's mount and then the enemy's. Risk counts as time.
var fightSeconds = [4][4]float32{
	onFoot:    {12, 40, 150, 900},
	inCar:     {12, 10, far, far},
	inTank:    {4, 4, 6, far},
	inFighter: {90, 90, 90, 60},
}

func mountOf(k *vehiclesim.Kind) mount {
	switch {
	case k == nil:
		return onFoot
	case k.Chassis == vehiclesim.Wheels:
		return inCar
	case k.Chassis == vehiclesim.Wings:
		return inFighter
	}
	return inTank
}

// checkProgress gives up on a vehicle or a sighting when the bot makes no progress with it.
func (c *botTactic) checkProgress() {
	const stride = 5 // metres
	distance := c.at.Dist(c.goalEnemy.at)
	if c.wantedVehicle != c.self && c.now.Exists(c.wantedVehicle) {
		distance = c.observe(c.wantedVehicle).distance
	}
	if health := sim.Healths.Get(c.now, c.goalEnemy.enemy); health != nil && health.Now < c.goalHealth || distance < c.bestDistance-stride {
		if c.bestDistance != far {
			c.lastProgress = c.now.Tick()
		}
		c.bestDistance = distance
		if health != nil {
			c.goalHealth = health.Now
		}
	}
	if c.self != 0 && c.speed > huntSpeed/2 {
		c.lastProgress = min(c.now.Tick(), c.lastProgress+sim.Ticks(0.75*thinkInterval)) // the way there may be long and roundabout
	}
	if !c.before(c.lastProgress + sim.Ticks(giveUpAfter)) {
		if c.self != 0 {
			c.rejected = append(c.rejected, c.self)
		} else if c.wantedVehicle != 0 {
			c.rejected = append(c.rejected, c.wantedVehicle)
		} else if i := slices.IndexFunc(c.sightings, func(l sighting) bool { return l.enemy == c.goalEnemy.enemy }); i >= 0 {
			c.sightings[i].stale = true
		}
		c.resetProgress()
	}
}

func (c *botTactic) resetProgress() {
	c.bestDistance, c.goalHealth, c.lastProgress = far, far, c.now.Tick()
}
