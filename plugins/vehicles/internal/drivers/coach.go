package drivers

import (
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/fleet"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	eyesight    = 450
	glimpse     = 2.5  // for which it can tell where something that it saw has gone
	ponder      = 0.25 // between its looks round
	walkSpeed   = 6
	alightRange = 22 // from a robot, where it leaves a car to fight on foot
	fruitless   = 20 // without harming anyone or getting nearer, after which it gives a vehicle up
	boarding    = 5  // that it takes to get in and get going
	menace      = 15 // by which a tank that has it in sight comes before other enemies
	battered    = 0.2
)

// botSkill is that of a fair player, who gives no warning and does not wait for a turn.
var botSkill = skill{rest: 1, spread: 0.025, ramSpeed: 14, evasion: 0.9, gang: 99}

// coach is a bot's way with vehicles. Like a player who has seen the map before, it knows
// the roads, the parked vehicles and where the enemies begin. The rest it must see.
type coach struct {
	crew
	player  sim.Entity
	leads   []lead
	spurned []sim.Entity // vehicles that got it nowhere

	ride     sim.Entity // that it wants to be in, or nobody
	mark     lead       // whom that is for
	nearest  float32    // that it has come to where it is going
	kept     float32    // the health that its mark had
	progress sim.Tick   // when either last fell
}

// lead is where an enemy was last known to be.
type lead struct {
	enemy sim.Entity
	at    geom.Vec3
	seen  sim.Tick // until when it counts as in sight
	cold  bool     // whether it has been there, and found nobody
}

func (d *Drivers) newCoach(w *sim.World, player sim.Entity, seed uint64) sim.Tactic {
	c := &coach{player: player, crew: crew{
		Drivers: d, mind: &mind{}, solid: w.Collision(), roads: d.networks.Of(w), yard: newYard(w),
		dice: rand.New(rand.NewPCG(seed, 2)), skill: &botSkill, now: &w.Snapshot,
	}}
	if d.Vehicles.Count(w) == 0 {
		return func(*sim.Snapshot, sim.Entity) sim.Advice { return sim.Advice{} }
	}
	for e := range sim.Enemies.All(w) {
		c.leads = append(c.leads, lead{enemy: e, at: c.observe(e).foot})
	}
	return c.advise
}

func (c *coach) advise(now *sim.Snapshot, pointed sim.Entity) sim.Advice {
	place, riding := sim.Places.Get(now, c.player), sim.VehicleOf(now, c.player)
	if !now.Exists(riding) {
		riding = 0
		c.now = now
		c.self = 0
		c.at = place.At
		c.command = sim.Command{Yaw: place.Yaw, Pitch: place.Pitch}
	} else {
		if riding != c.self {
			*c.mind = mind{Post: place.At}
			c.renew()
		}
		c.sit(now, riding)
	}
	if c.every(ponder) || c.mark.enemy != 0 && !now.Exists(c.mark.enemy) {
		c.look(pointed)
		c.choose()
		c.reckon()
	}
	switch {
	case riding != 0:
		c.operate()
	case c.stepsAside():
	case !now.Exists(c.ride) && c.mark.enemy == 0:
		return sim.Advice{}
	case !now.Exists(c.ride):
		return sim.Advice{Goal: &c.mark.at}
	case c.Boardable(now, c.solid, c.player) == c.ride:
		c.use()
	default:
		c.Goal = c.observe(c.ride).foot
		return sim.Advice{Goal: &c.Goal}
	}
	return sim.Advice{Command: &c.command}
}

// stepsAside gets out of the way of a vehicle that it has seen coming, and reports whether there is one.
func (c *coach) stepsAside() bool {
	const soon, berth = 0.7, 2.5 // seconds and metres
	for _, l := range c.leads {
		v := c.Vehicles.Get(c.now, l.enemy)
		if v == nil || v.Velocity.Len() < walkSpeed || !c.before(l.seen) {
			continue
		}
		track := geom.Capsule{A: v.Pose.At, B: v.Pose.At.Along(v.Velocity, soon).Along(v.Nose(), berth)}
		if off := c.at.Sub(track.Nearest(c.at)); off.Len() < berth && c.at.Sub(track.A).Dot(v.Velocity) > 0 {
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
func (c *coach) use() {
	if c.every(0.2) {
		c.command.Buttons |= sim.Use
	}
}

// look brings its leads up to date.
func (c *coach) look(pointed sim.Entity) {
	searched := float32(3) // metres
	if c.self != 0 {
		searched = alightRange / 2
	}
	c.leads = slices.DeleteFunc(c.leads, func(l lead) bool { return !c.now.Exists(l.enemy) })
	if pointed != 0 && !slices.ContainsFunc(c.leads, func(l lead) bool { return l.enemy == pointed }) {
		c.leads = append(c.leads, lead{enemy: pointed})
	}
	eye := sim.Figures.Get(c.now, c.player).Eye()
	for i := range c.leads {
		l := &c.leads[i]
		q := c.observe(l.enemy)
		// From a vehicle, the cameras show all round.
		faced := c.self != 0 || q.at.Sub(eye).Unit().Dot(geom.Heading(c.command.Yaw, c.command.Pitch)) > geom.Cos(45*geom.Degree)
		if faced && q.distance < eyesight && c.seesFrom(eye, q) {
			l.seen = c.after(glimpse)
		}
		if c.before(l.seen) || l.enemy == pointed {
			l.at, l.cold = q.foot, false
		} else if l.at.Sub(c.at).Flat().Len() < searched+geom.Abs(c.at.Y-l.at.Y) {
			l.cold = true
		}
	}
}

// operate drives or flies what it is in.
func (c *coach) operate() {
	flies, target := c.kind.Chassis == fleet.Wings, sim.Entity(0)
	if c.ride == c.self && c.before(c.mark.seen) {
		target = c.mark.enemy
	}
	if target != c.Target && c.Phase != leaving {
		c.Phase, c.Fires = roaming, 0
	}
	c.Target = target
	switch {
	case c.ride != c.self:
		c.change()
	case target != 0 && (mountOf(c.kind) != inCar || c.Vehicles.Get(c.now, target) != nil):
		c.Post = c.mark.at
		c.act()
	case flies && c.mark.enemy == 0:
		c.circle()
	case flies:
		c.cruise(c.mark.at, 0.5)
		c.evade()
	default:
		c.travel(c.mark.at, huntSpeed)
	}
}

// change gets out, once it has driven up to the next vehicle that it wants, and has stopped.
func (c *coach) change() {
	const beside = 16 // metres
	switch next := c.observe(c.ride); {
	case c.vehicle.Flying:
		c.land()
	case c.now.Exists(c.ride) && next.distance > beside && mountOf(c.kind) == inTank && c.isFit(c.self):
		c.travel(next.foot, huntSpeed)
	case geom.Abs(c.speed) > crawlSpeed:
		c.hold(0)
	default:
		c.use()
	}
}
