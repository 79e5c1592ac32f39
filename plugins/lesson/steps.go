package lesson

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In seconds and metres.
const (
	openingSeconds = 3   // before the first step, while the map's title is read
	pauseSeconds   = 1.2 // after a step, for its cheer
	readingSeconds = 2.2 // for which a robot holds its fire, so that a new step or a hint can be read
	ringRadius     = 1.6
	farEnough      = 0.6 // of a full lean or duck
	robotHaste     = 0.75
	shieldedHealth = 1e6 // the health of a teacher
	frailHealth    = 90  // of a robot that is to be shot
	sturdyHealth   = 240
)

type step uint8

const (
	leanLeft step = iota
	leanRight
	dodgeBolts
	duckDown
	dodgeRows
	shootBack
	walk
	clearUp
	over
)

var steps = [...]struct {
	name    string
	stance  sim.Stance // to be taken, if that is what it asks
	goal    int8       // how often each pupil is to do it
	timeout float32    // seconds after which it is passed anyway, so that nobody is stuck; for ever, if zero
}{
	leanLeft:   {name: "lean_left", stance: sim.Stance{Lean: -1}, goal: 1, timeout: 30},
	leanRight:  {name: "lean_right", stance: sim.Stance{Lean: 1}, goal: 1, timeout: 30},
	dodgeBolts: {name: "dodge_bolts", goal: 3, timeout: 50},
	duckDown:   {name: "duck", stance: sim.Stance{Duck: 1}, goal: 1, timeout: 30},
	dodgeRows:  {name: "dodge_rows", goal: 2, timeout: 45},
	shootBack:  {name: "shoot"},
	walk:       {name: "walk", goal: 1, timeout: 40},
	clearUp:    {name: "clear"},
	over:       {},
}

func (s step) isDrill() bool { return s == dodgeBolts || s == dodgeRows }
func (s step) isFight() bool { return s == shootBack || s == clearUp }

// suits reports whether a player who has some movements can do what the step asks.
func (s step) suits(moves sim.Moves) bool {
	switch s {
	case leanLeft, leanRight, dodgeBolts:
		return moves.Lean
	case duckDown, dodgeRows:
		return moves.Duck
	}
	return true
}

// session bundles what the lesson's logic needs during one tick.
type session struct {
	*system
	*course
	world *sim.World
	stand sim.Place
}

func (s *system) teach(w *sim.World) {
	stand, current := s.course(&w.Snapshot)
	if current == nil || current.Step == over {
		return
	}
	c := session{s, current, w, stand}
	switch {
	case s.pupils.Count(w) == 0:
		c.Began = w.Tick() + sim.Ticks(openingSeconds)
	case w.Tick() < c.Began:
	case !c.suitsAnyone():
		c.advance()
	case c.Passed == 0:
		c.checkProgress()
	case w.Tick() >= c.Passed+sim.Ticks(pauseSeconds):
		c.advance()
	}
	c.sustainPupils()
	c.orderRobot()
}

// checkProgress passes the step when every pupil has done it, or when it times out.
func (c session) checkProgress() {
	w, asked := c.world, steps[c.Step]
	if c.Step == clearUp && !w.Exists(c.Robot) {
		c.spawnNextTarget()
	}
	done := !c.Step.isFight() || !w.Exists(c.Robot)
	for e, p := range c.pupils.All(w) {
		held := sim.Bodies.Get(w, e).Stance
		inRing := c.Step == walk && sim.Places.Get(w, e).At.Sub(c.stand.At).Flat().Len() < ringRadius
		if inRing || share(held, asked.stance) >= farEnough || !c.Step.suits(sim.MovesOf(w, e)) {
			p.Done = asked.goal
		}
		done = done && p.Done >= asked.goal
	}
	if done || asked.timeout > 0 && w.Tick() >= c.Began+sim.Ticks(asked.timeout) {
		c.Passed = w.Tick()
		w.Emit(progress{asked.name, done})
	}
}

func (c session) suitsAnyone() bool {
	for e := range c.pupils.All(c.world) {
		if c.Step.suits(sim.MovesOf(c.world, e)) {
			return true
		}
	}
	return false
}

// share returns how much of a wanted stance is held.
func share(held, wanted sim.Stance) float32 { return held.Lean*wanted.Lean + held.Duck*wanted.Duck }

// advance begins the next step that can be taught with the plugins that there are, and the pupils' movements.
func (c session) advance() {
	for c.Step++; !c.suitsAnyone() || !c.prepare(); {
		c.Step++
	}
	c.Began = c.world.Tick()
	c.Passed = 0
	c.Quiet = c.world.Tick() + sim.Ticks(readingSeconds)
	for _, p := range c.pupils.All(c.world) {
		p.Done = 0
	}
}

// prepare puts the step's robot in place, and reports whether the step has all that it needs.
func (c session) prepare() bool {
	w, armed := c.world, c.rules.Button("fire") != 0
	switch c.Step {
	case dodgeBolts, dodgeRows:
		return c.spawnRobot(c.Step == dodgeRows, c.stand, shieldedHealth)
	case shootBack:
		if h := sim.Healths.Get(w, c.Robot); h != nil {
			*h = sim.Health{Now: frailHealth, Max: frailHealth}
		}
		return armed && w.Exists(c.Robot)
	case clearUp:
		return armed && c.spawnNextTarget()
	}
	c.despawnRobot()
	return true
}

// spawnRobot replaces the robot with one that fires rows or single bolts, and reports whether there is such a kind.
func (c session) spawnRobot(rows bool, at sim.Place, health float32) bool {
	kinds := slices.DeleteFunc(c.enemies.EnemyKinds(), func(k plugins.EnemyKind) bool { return k.Volley > 0 != rows || len(k.Attacks) > 0 })
	c.despawnRobot()
	if len(kinds) == 0 {
		return false
	}
	usual := slices.IndexFunc(kinds, func(k plugins.EnemyKind) bool { return k.Name == "rifleman" || k.Name == "heavy" })
	c.Robot = c.enemies.SpawnEnemy(c.world, kinds[max(0, usual)].Name, c.freeSpot(at))
	sim.Healths.Set(c.world, c.Robot, sim.Health{Now: health, Max: health})
	c.world.Emit(beam{sim.Places.Get(c.world, c.Robot).At})
	return true
}

// freeSpot returns a place for a robot: the wanted one, or a free spawn point if a pupil is in the way.
func (c session) freeSpot(wanted sim.Place) sim.Place {
	const room = 1.5 // metres
	taken := func(spot sim.Place) bool {
		for e := range c.pupils.All(c.world) {
			if sim.Places.Get(c.world, e).At.Dist(spot.At) < room {
				return true
			}
		}
		return false
	}
	for e := range sim.Starts.All(c.world) {
		if taken(wanted) {
			wanted = *sim.Places.Get(c.world, e)
		}
	}
	return wanted
}

// spawnNextTarget spawns the next robot of the last step. Every third fires rows, and lasts long enough to do so.
func (c session) spawnNextTarget() bool {
	sent := 0
	for e, t := range c.targets.All(c.world) {
		sent++
		if t.Used {
			continue
		}
		t.Used = true
		if sent%3 == 0 {
			return c.spawnRobot(true, *sim.Places.Get(c.world, e), sturdyHealth)
		}
		return c.spawnRobot(false, *sim.Places.Get(c.world, e), frailHealth)
	}
	return false
}

func (c session) despawnRobot() {
	if place := sim.Places.Get(c.world, c.Robot); place != nil {
		c.world.Emit(beam{place.At})
		c.world.Despawn(c.Robot)
	}
}

// orderRobot has the robot fire, one bolt at a time, at whoever needs the practice most.
func (c session) orderRobot() {
	w, least := c.world, int8(math.MaxInt8)
	orders := plugins.Orders{Stay: true, Haste: robotHaste, Ceasefire: c.Passed != 0 || w.Tick() < c.Quiet}
	for e, p := range c.pupils.All(w) {
		if p.Done < least {
			orders.Target, least = e, p.Done
		}
	}
	c.enemies.Order(w, c.Robot, orders)
	if c.Step.isDrill() {
		w.Heal(c.Robot, shieldedHealth)
	}
}

func (c session) sustainPupils() {
	for e := range c.pupils.All(c.world) {
		if !sim.Living(c.world, e) { // by a fall, or by one great blast
			c.world.Respawn(e)
		}
		if c.world.Tick()%sim.TicksPerSecond == 0 {
			c.weapons.Supply(c.world, e, 1)
		}
	}
}

func (s *system) countDodge(w *sim.World, e sim.Dodge) {
	_, c := s.course(&w.Snapshot)
	if p := s.pupils.Get(w, e.Player); p != nil && c.Step.isDrill() {
		p.Done = min(p.Done+1, steps[c.Step].goal)
	}
}

// undoHit heals a pupil who was hit, and holds the robot's fire so that the hint can be read.
func (s *system) undoHit(w *sim.World, hit sim.Hit) {
	if s.pupils.Get(w, hit.Target) != nil {
		_, c := s.course(&w.Snapshot)
		w.Heal(hit.Target, hit.Damage)
		c.Quiet = w.Tick() + sim.Ticks(readingSeconds)
	}
}
