// Package vehicleai is the vehicle AI: civilian traffic, and hostile cars, tanks and fighters. A driver only turns what
// it sees into a command, so a bot can use the same code.
package vehicleai

import (
	"math/rand/v2"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/weapons"
	"github.com/flinch-game/flinch/sim"
)

// Drivers holds the components and systems of the vehicle AI.
type Drivers struct {
	*weapons.Weapons
	states     sim.Component[driverState]
	roadGraphs sim.MapData[roadGraph]
	routers    sim.Cache[router]
	navGrids   sim.Cache[navGrid]
}

// driverState is the component that holds all that an AI driver remembers.
type driverState struct {
	Post geom.Vec3 `net:"-"` // where it spawned
	Goal geom.Vec3 `net:"-"` // the destination of a patrol or a retreat

	Target  sim.Entity `net:"-"`
	Phase   phase      `net:"-"`
	Until   sim.Tick   `net:"-"` // when the phase ends
	Alarmed sim.Tick   `net:"-"` // until when it knows where its target is
	Loaded  sim.Tick   `net:"-"` // when it may next wind up
	Fires   sim.Tick   `net:"-"` // when a wind-up ends; 0 without one
	Error   geom.Vec3  `net:"-"` // its aim error
	Missile bool       `net:"-"` // whether it has noticed the incoming missile

	Route   route     `net:"-"`
	Bound   laneID    `net:"-"` // the lane that is its destination
	Via     geom.Vec3 `net:"-"` // the next waypoint across open ground
	Planned sim.Tick  `net:"-"` // when that waypoint expires
	Snag    geom.Vec3 `net:"-"` // the obstacle that it last reversed from, which plans avoid
	Snagged sim.Tick  `net:"-"` // when that obstacle is forgotten
	Escape  float32   `net:"-"` // the yaw by which it pulls up
	Stalled sim.Tick  `net:"-"` // since when it has tried to move and has not; 0 if it moves
	Waiting sim.Tick  `net:"-"` // since when it has chosen to stand; 0 if it has not
	Backing sim.Tick  `net:"-"` // until when it reverses, or pulls up
	Passing sim.Tick  `net:"-"` // until when it takes the other lane

	Held sim.Buttons `net:"-"` // the buttons of the last tick
}

// phase is a state in the state machine of an attack.
type phase uint8

const (
	roaming phase = iota
	closing
	warning
	charging
	leaving
)

// driver is a view of one AI driver and its vehicle, which is valid for one tick.
type driver struct {
	*Drivers
	*driverState
	now       *sim.Snapshot
	collision *sim.Collision
	roads     *router
	navGrid   *navGrid
	rng       *rand.Rand
	skill     *skill

	self    sim.Entity
	vehicle *vehiclesim.Vehicle
	kind    *vehiclesim.Kind
	at      geom.Vec3
	yaw     float32
	speed   float32 // forward

	command     sim.Command
	windUpTicks sim.Tick // the length of a wind-up that begins in this tick
}

// Simulate adds the drivers and their roads to the rules.
func (d *Drivers) Simulate(r *sim.Rules) error {
	d.states = sim.Register[driverState](r, "vehicles.mind")
	d.roadGraphs = sim.NewMapData(r, roadGraph{})
	d.routers = sim.NewCache(r, d.newRouter)
	d.navGrids = sim.NewCache(r, newNavGrid)
	r.AddClass(sim.Class{
		Name: "road", Scenery: true, About: "the centre line of a two-way road, for the computer's drivers", Keys: []string{"to_x", "to_y", "to_z", "width"},
		Spawn: d.spawnRoad,
	})
	r.AddSystem(d.driveAll)
	r.AddTactic(d.newBotTactic)
	sim.On(r, d.retaliate)
	return nil
}

func (d *Drivers) driveAll(w *sim.World) {
	for e, v := range d.Vehicles.All(w) {
		if v.Crew != vehiclesim.Civilian && v.Crew != vehiclesim.Hostile {
			d.states.Remove(w, e)
			continue
		}
		m := d.states.Get(w, e)
		if m == nil {
			m = d.states.Set(w, e, driverState{Post: v.Pose.At, Goal: v.Pose.At})
		}
		c := driver{Drivers: d, driverState: m, collision: w.Collision(), roads: d.routers.Of(w), navGrid: d.navGrids.Of(w), rng: w.Random(), skill: &skills[w.Match().Difficulty-sim.Easy]}
		c.beginTick(&w.Snapshot, e)
		if v.Crew == vehiclesim.Hostile {
			c.acquireTarget()
		}
		c.act()
		if c.windUpTicks > 0 {
			w.Emit(sim.WindUp{Enemy: e, At: c.at, Ticks: c.windUpTicks})
		}
		in := sim.Input{Command: c.command, Pressed: c.command.Buttons &^ m.Held}
		m.Held = in.Buttons
		d.Drive(w, e, in)
	}
}

// beginTick loads a vehicle's state and resets the command.
func (c *driver) beginTick(now *sim.Snapshot, vehicle sim.Entity) {
	c.now = now
	c.self = vehicle
	c.windUpTicks = 0
	c.vehicle, c.kind = c.Get(now, vehicle)
	c.at, c.speed = c.vehicle.Pose.At, c.vehicle.Speed()
	c.yaw, _ = c.nose().Angles()
	c.command = sim.Command{Yaw: c.yaw}
}

// act fights the target, or roams if there is none.
func (c *driver) act() {
	switch chassis, fights := c.kind.Chassis, c.Target != 0; {
	case chassis == vehiclesim.Wings && fights:
		c.dogfight()
	case chassis == vehiclesim.Wings:
		c.orbit()
	case fights && chassis == vehiclesim.Tracks && len(c.kind.Guns) > 0:
		c.standOff()
	case fights:
		c.ram()
	case chassis == vehiclesim.Wheels && len(c.roads.lanes) > 0:
		c.driveInTraffic()
	default:
		c.patrol()
	}
}

func (c *driver) nose() geom.Vec3 { return c.vehicle.Nose() }

// bearing returns how far to its left a point lies, as an angle.
func (c *driver) bearing(point geom.Vec3) float32 {
	yaw, _ := point.Sub(c.at).Angles()
	return geom.WrapAngle(yaw - c.yaw)
}

func (c *driver) after(seconds float32) sim.Tick { return c.now.Tick() + sim.Ticks(seconds) }

func (c *driver) before(tick sim.Tick) bool { return c.now.Tick() < tick }

// every reports true once per interval. The ticks are staggered among the vehicles.
func (c *driver) every(seconds float32) bool {
	return (uint64(c.now.Tick())+uint64(c.self))%uint64(sim.Ticks(seconds)) == 0
}

// heldFor returns for how many seconds a condition has held. It keeps the tick at which that began in since.
func (c *driver) heldFor(since *sim.Tick, holds bool) float32 {
	if !holds {
		*since = 0
		return 0
	}
	if *since == 0 {
		*since = c.now.Tick()
	}
	return (c.now.Tick() - *since).Seconds()
}

func (c *driver) begin(p phase, seconds float32) { c.Phase, c.Until = p, c.after(seconds) }

// randomOffset returns a uniformly random horizontal vector of at most the given length.
func (c *driver) randomOffset(length float32) geom.Vec3 {
	return geom.Heading(360*geom.Degree*c.rng.Float32(), 0).Scale(length * geom.Sqrt(c.rng.Float32()))
}
