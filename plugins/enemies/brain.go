package enemies

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	thinkEvery = 10 // ticks; robots take turns, so that each tick bears a share

	// Hysteresis: a new branch must score clearly better, and then lasts a while.
	switchMargin  = 0.1
	minBranchTime = 1.5 // seconds
)

// brain is the component that holds a robot's AI state: what it knows and what it intends.
type brain struct {
	Kind   int
	Beat   sim.Tick  `net:"-"` // the tick, modulo thinkEvery, on which it thinks
	Home   sim.Place `net:"-"` // its spawn point
	Patrol float32   `net:"-"` // how many metres from there it strolls
	Holds  bool      `net:"-"` // whether it stays there even in a fight

	Orders  plugins.Orders `net:"-"`
	Attacks uint16         `net:"-"` // those that the map lets it use, as in its orders
	Move    moveOrder      `net:"-"`

	Target   sim.Entity         `net:"-"`
	Sees     bool               `net:"-"`
	Alerted  sim.Tick           `net:"-"` // when it last saw its target, or else learnt of it
	Searched sim.Tick           `net:"-"` // the targetInfo.News that it has already investigated
	Called   sim.Tick           `net:"-"` // when it may call for help again
	Facts    [factCount]float32 `net:"-"`

	Branch branch     `net:"-"`
	Chosen sim.Tick   `net:"-"`
	Until  sim.Tick   `net:"-"` // when its present pause or move is over
	Gaze   float32    `net:"-"` // the yaw about which it looks while it stands
	Hiding coverState `net:"-"`
	Cover  geom.Vec3  `net:"-"`

	Rethinks bool     `net:"-"` // whether a search of its last thought ran out of budget, so that it thinks again at once
	Queued   sim.Tick `net:"-"` // since when it has waited for a whole tick's budget, or 0

	Legs locomotion `net:"-"`
	Gun  gun
}

// robot is a view of one enemy, which is valid for one tick.
type robot struct {
	*brain
	*sim.Place
	animation  *animation
	self       sim.Entity
	index      int // in the roster
	kind       *kind
	targetInfo *targetInfo // nil without a target
	now        sim.Tick
	world      *sim.World
	nav        *navigator
	roster     *roster
	attacks    plugins.Attacks
	brains     sim.Component[brain]
}

func (s *system) step(w *sim.World) {
	if s.brains.Count(w) == 0 {
		return
	}
	r := robot{now: w.Tick(), world: w, nav: s.nav.Of(w), roster: s.roster.Of(w), attacks: s.attacks, brains: s.brains}
	r.roster.refresh(s, w)
	r.nav.beginTick(len(r.roster.entities))
	for r.index, r.self = range r.roster.entities {
		if r.index == r.roster.firstInQueue {
			r.nav.budget.Left = tickWork + robotWork*len(r.roster.entities)
		}
		r.brain, r.Place = s.brains.Get(w, r.self), sim.Places.Get(w, r.self)
		if r.brain == nil {
			continue // An event listener has despawned it.
		}
		r.kind, r.animation = &s.kinds[r.Kind], s.animations.Get(w, r.self)
		if !sim.Living(w, r.Target) {
			r.Target = 0
			r.Sees = false
			r.Branch = explore
			r.Gun.cancelBolt()
		}
		thinks := r.now%thinkEvery == r.Beat
		if thinks {
			r.updateSight(s.targets)
			r.applyOrders(s.targets)
		}
		r.targetInfo = s.targets.Get(w, r.Target)
		if thinks || r.Rethinks {
			r.think()
		}
		// Each of these raises events, whose listeners may despawn the robot.
		if w.Exists(r.self) {
			r.shoot()
		}
		if w.Exists(r.self) {
			r.move()
			r.queue()
		}
	}
}

// queue keeps the robot's place among those whose searches ran out of budget. Each tick's budget goes first to the one
// that has waited longest, which then goes to the back, so a long search holds up no other.
func (r *robot) queue() {
	switch {
	case !r.Rethinks && r.Legs.Deferred != r.now:
		r.Queued = 0
	case r.Queued == 0 || r.index == r.roster.firstInQueue:
		r.Queued = r.now
	}
}

func (r *robot) think() {
	r.Rethinks = false
	r.decide()
	if r.Gun.Ordered != 0 && r.Sees { // An ordered attack does not wait for a branch that fires.
		r.startOrderedAttack()
	}
	switch {
	case !r.world.Exists(r.self): // A listener to its wind-up has despawned it.
	case r.Orders.Go:
		r.followMoveOrder()
		if r.Sees {
			r.aim()
		}
	case r.Orders.Stay:
		r.guard()
		if r.Sees {
			r.aim()
		}
	case r.Branch == attack:
		r.attack()
	case r.Branch == retreat:
		r.retreat()
	default:
		r.explore()
	}
}

func (r *robot) decide() {
	r.Facts = r.facts()
	scores, best := r.roster.scorers[r.Kind].score(r.Facts), r.Branch
	for b := range branchCount {
		if scores[b] > scores[best] {
			best = b
		}
	}
	settled := r.Branch == explore || r.now >= r.Chosen+sim.Ticks(minBranchTime) // an alarm waits for nothing
	if r.Target != 0 && settled && scores[best] > scores[r.Branch]+switchMargin {
		r.Branch = best
		r.Chosen = r.now
		r.Until = r.now
		r.Hiding = exposed
		if !r.Orders.Go {
			r.halt()
		}
	}
	if r.Facts[visibility] == 0 { // whatever the rules say, there is nobody left to fight or flee
		r.Target, r.Branch = 0, explore
	}
}

// randomTicks returns a random duration between two numbers of seconds.
func randomTicks(w *sim.World, soonest, latest float32) sim.Tick {
	return sim.Ticks(geom.Lerp(soonest, latest, w.Random().Float32()))
}
