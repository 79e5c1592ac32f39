package vehicleai

import (
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	sightRange     = 450
	trackingTime   = 2.5  // how long it keeps track of an enemy that it has seen
	thinkInterval  = 0.25 // the time between updates of its sightings and its plan
	walkSpeed      = 6
	exitRange      = 22 // this near to a robot, it leaves a car to fight on foot
	giveUpAfter    = 20 // the time without doing damage or getting nearer after which it abandons a vehicle
	boardingTime   = 5  // the time to get in and get going
	tankPriority   = 15 // seconds taken off the cost of a tank that is in sight, so that it comes first
	minHealthShare = 0.2
)

// botSkill is the skill of a fair player, who gives no warning and does not wait for an attack slot.
var botSkill = skill{cooldown: 1, spread: 0.025, ramSpeed: 14, evasion: 0.9, maxAttackers: 99}

// botTactic lets a bot use vehicles. Like a player who has seen the map before, it knows the roads, the parked vehicles
// and the enemies' spawn points. It must see everything else.
type botTactic struct {
	driver
	player    sim.Entity
	hunts     bool // In a shared match only a bot that is pointed to enemies does, and the rest leave the vehicles to people.
	sightings []sighting
	rejected  []sim.Entity // vehicles with which it made no progress
	stance    sim.Stance   // with which it dodges

	wantedVehicle sim.Entity // 0 to stay on foot
	goalEnemy     sighting   // the enemy that the plan is for
	bestDistance  float32    // the nearest that it has come to its destination
	goalHealth    float32    // the health of goalEnemy at the last progress
	lastProgress  sim.Tick   // when the distance or the health last fell
}

// sighting is an enemy's last known position.
type sighting struct {
	enemy sim.Entity
	at    geom.Vec3
	seen  sim.Tick // until when it counts as in sight
	stale bool     // whether the bot has been there and found nobody
}

func (d *Drivers) newBotTactic(w *sim.World, player sim.Entity, seed uint64) sim.Tactic {
	c := &botTactic{player: player, driver: driver{
		Drivers: d, driverState: &driverState{}, collision: w.Collision(), roads: d.routers.Of(w), navGrid: newNavGrid(w),
		rng: rand.New(rand.NewPCG(seed, 2)), skill: &botSkill, now: &w.Snapshot,
	}}
	if d.Vehicles.Count(w) == 0 {
		return func(*sim.Snapshot, sim.Entity) sim.Advice { return sim.Advice{} }
	}
	for e := range sim.Enemies.All(w) {
		c.sightings = append(c.sightings, sighting{enemy: e, at: c.observe(e).foot})
	}
	return c.advise
}

func (c *botTactic) advise(now *sim.Snapshot, pointed sim.Entity) sim.Advice {
	place := sim.Places.Get(now, c.player)
	riding := sim.VehicleOf(now, c.player)
	if !now.Exists(riding) {
		riding = 0
		c.now = now
		c.self = 0
		c.at = place.At
		c.command = sim.Command{Yaw: place.Yaw, Pitch: place.Pitch}
	} else {
		if riding != c.self {
			*c.driverState = driverState{Post: place.At}
			c.resetProgress()
		}
		c.beginTick(now, riding)
	}
	c.hunts = c.hunts || pointed != 0 || now.Match().Mode == sim.Solo
	if c.every(thinkInterval) || c.goalEnemy.enemy != 0 && !now.Exists(c.goalEnemy.enemy) {
		c.updateSightings(pointed)
		if c.hunts {
			c.choosePlan()
			c.checkProgress()
		}
	}
	switch {
	case riding != 0:
		c.operate()
	case c.stepsAside():
	case !now.Exists(c.wantedVehicle) && c.goalEnemy.enemy == 0:
		return sim.Advice{}
	case !now.Exists(c.wantedVehicle):
		return sim.Advice{Goal: &c.goalEnemy.at}
	case c.Boardable(now, c.collision, c.player) == c.wantedVehicle:
		c.use()
	default:
		c.Goal = c.observe(c.wantedVehicle).foot
		return sim.Advice{Goal: &c.Goal}
	}
	return sim.Advice{Command: &c.command, Evasion: c.evasion()}
}

// stepsAside gets out of the way of a vehicle that it has seen coming, and reports whether there is one.
func (c *botTactic) stepsAside() bool {
	const soon, clearance = 0.7, 2.5 // seconds and metres
	for _, l := range c.sightings {
		v := c.Vehicles.Get(c.now, l.enemy)
		if v == nil || v.Velocity.Len() < walkSpeed || !c.before(l.seen) {
			continue
		}
		track := geom.Capsule{A: v.Pose.At, B: v.Pose.At.Along(v.Velocity, soon).Along(v.Nose(), clearance)}
		if off := c.at.Sub(track.Nearest(c.at)); off.Len() < clearance && c.at.Sub(track.A).Dot(v.Velocity) > 0 {
			aside := v.Velocity.Cross(geom.V(0, 1, 0)).Unit()
			if aside.Dot(off) < 0 {
				aside = aside.Scale(-1)
			}
			aside = geom.Euler(-c.command.Yaw, 0, 0).Rotate(aside)
			c.command.Forward, c.command.Right = sim.AxisOf(-aside.Z), sim.AxisOf(aside.X)
			return true
		}
	}
	return false
}

// use taps the use key.
func (c *botTactic) use() {
	if c.every(0.2) {
		c.command.Buttons |= sim.Use
	}
}

// updateSightings refreshes the last known positions of the enemies.
func (c *botTactic) updateSightings(pointed sim.Entity) {
	searched := float32(3) // metres
	if c.self != 0 {
		searched = exitRange / 2
	}
	c.sightings = slices.DeleteFunc(c.sightings, func(l sighting) bool { return !c.now.Exists(l.enemy) })
	if pointed != 0 && !slices.ContainsFunc(c.sightings, func(l sighting) bool { return l.enemy == pointed }) {
		c.sightings = append(c.sightings, sighting{enemy: pointed})
	}
	eye := sim.Figures.Get(c.now, c.player).Eye()
	for i := range c.sightings {
		l := &c.sightings[i]
		q := c.observe(l.enemy)
		// From a vehicle, the cameras show all round.
		faced := c.self != 0 || q.at.Sub(eye).Unit().Dot(geom.Heading(c.command.Yaw, c.command.Pitch)) > geom.Cos(45*geom.Degree)
		if faced && q.distance < sightRange && c.seesFrom(eye, q) {
			l.seen = c.after(trackingTime)
		}
		if c.before(l.seen) || l.enemy == pointed {
			l.at, l.stale = q.foot, false
		} else if l.at.Sub(c.at).Flat().Len() < searched+geom.Abs(c.at.Y-l.at.Y) {
			l.stale = true
		}
	}
}

// operate drives or flies the bot's vehicle.
func (c *botTactic) operate() {
	flies, target := c.kind.Chassis == vehiclesim.Wings, sim.Entity(0)
	if c.wantedVehicle == c.self && c.before(c.goalEnemy.seen) {
		target = c.goalEnemy.enemy
	}
	if target != c.Target && c.Phase != leaving {
		c.Phase, c.Fires = roaming, 0
	}
	c.Target = target
	switch {
	case c.wantedVehicle != c.self:
		c.changeVehicle()
	case target != 0 && (mountOf(c.kind) != inCar || c.Vehicles.Get(c.now, target) != nil):
		c.Post = c.goalEnemy.at
		c.act()
	case flies && c.goalEnemy.enemy == 0:
		c.orbit()
	case flies:
		c.cruise(c.goalEnemy.at, 0.5)
		c.evade()
	default:
		c.travel(c.goalEnemy.at, huntSpeed)
	}
}

// changeVehicle drives up to the vehicle that the bot wants next, stops and gets out.
func (c *botTactic) changeVehicle() {
	const beside = 16 // metres
	switch next := c.observe(c.wantedVehicle); {
	case c.vehicle.Flying:
		c.land()
	case c.now.Exists(c.wantedVehicle) && next.distance > beside && mountOf(c.kind) == inTank && c.isUsable(c.self):
		c.travel(next.foot, huntSpeed)
	case geom.Abs(c.speed) > crawlSpeed:
		c.holdSpeed(0)
	default:
		c.use()
	}
}
