package bot

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	duelRange      = 12 // to which it closes on an opponent
	followRange    = 7  // within which it keeps of a person
	maxDetour      = 10 // from an objective or a person, to fetch something
	zoneShare      = 0.8
	zoneHeight     = 1.5
	wanderDistance = 12
	wanderTime     = 3
	waitTime       = 3
)

// plan is where a member is going.
type plan struct {
	objective    sim.Objective
	hasObjective bool

	goal    geom.Vec3
	travels bool    // whether it is on its way to the goal
	holding bool    // whether it keeps to where it is, as in a zone, and only steps to the goal
	watch   float32 // the yaw that it faces while it has nothing else to look at

	spot         geom.Vec3 // its own place in a zone, as a share of the radius
	spotUntil    sim.Tick
	wander       geom.Vec3 // where it goes while it finds no way to its goal
	wanderUntil  sim.Tick
	waitFrom     sim.Tick  // when it next stops to wait for a hidden opponent
	shunned      geom.Vec3 // what it last failed to fetch
	shunnedUntil sim.Tick
}

func (m *member) readObjective() {
	objectives := m.now.ModeRules().Objectives(m.now, m.self)
	m.plan.hasObjective = len(objectives) > 0
	if m.plan.hasObjective {
		m.plan.objective = objectives[0]
	}
}

// chooseGoal decides where to go: to supplies that it needs, to the objective, after a person, or after an opponent.
func (m *member) chooseGoal(advice sim.Advice) {
	p := &m.plan
	p.travels = false
	p.holding = false
	person := m.nearestPerson()
	supply, needed := m.neededSupply(advice)
	switch {
	case m.before(p.wanderUntil):
		m.goTo(p.wander)
	case needed:
		m.goTo(supply)
	case p.hasObjective && p.objective.Radius > 0:
		m.keepIn(p.objective.At, p.objective.Radius)
		m.watchOpponents()
	case p.hasObjective:
		m.goTo(p.objective.At)
	case person != nil:
		m.follow(person)
	case m.now.ModeRules().Versus:
		m.hunt(advice.Goal)
	default:
		p.holding = true
		p.goal = m.feet
	}
	if m.route.failed {
		m.route.failed = false
		m.giveUp(needed)
	}
}

func (m *member) goTo(goal geom.Vec3) {
	m.plan.goal = goal
	m.plan.travels = true
}

// giveUp answers a goal to which there is no way. The bot does without a supply, and otherwise tries from elsewhere.
func (m *member) giveUp(wasSupply bool) {
	p := &m.plan
	if wasSupply {
		p.shunned = p.goal
		p.shunnedUntil = m.after(giveUpAfter)
		m.supplies.markTried(p.goal)
		return
	}
	toward := p.goal.Sub(m.feet).Flat().Unit()
	way := geom.Heading(m.between(0, 2*math.Pi), 0).Along(toward, 0.7).Unit()
	p.wander = m.feet.Along(way, wanderDistance)
	p.wanderUntil = m.after(wanderTime * m.between(0.5, 1))
}

// neededSupply returns the ammunition that the bot must have, or else what a tactic would have it fetch.
func (m *member) neededSupply(advice sim.Advice) (at geom.Vec3, needed bool) {
	if supply, found := m.supplies.next(m.feet); found {
		return supply, true
	}
	if advice.Fetch == nil || *advice.Fetch == m.plan.shunned && m.before(m.plan.shunnedUntil) {
		return geom.Vec3{}, false
	}
	isBusy := m.plan.hasObjective || !m.now.ModeRules().Versus
	return *advice.Fetch, !isBusy || advice.Fetch.Dist(m.feet) < maxDetour
}

// keepIn takes the bot to a spot of its own in a zone, and to another every few seconds.
func (m *member) keepIn(middle geom.Vec3, radius float32) {
	p := &m.plan
	off := m.feet.Sub(middle)
	p.holding = off.Flat().Len() < radius && geom.Abs(off.Y) < zoneHeight
	if !p.holding {
		m.goTo(middle)
		return
	}
	if !m.before(p.spotUntil) {
		p.spot = m.roomiestSpot(middle, radius)
		p.spotUntil = m.after(m.between(1.5, 4))
		if m.aim.target != 0 {
			p.spotUntil = m.after(m.between(0.8, 1.6))
		}
	}
	p.goal = middle.Along(p.spot, radius)
}

// roomiestSpot tries a few places in a zone, and returns the one that is furthest from the other players.
func (m *member) roomiestSpot(middle geom.Vec3, radius float32) (best geom.Vec3) {
	const tries = 4
	var mostRoom float32
	for range tries {
		spot := geom.Heading(m.between(0, 2*math.Pi), 0).Scale(zoneShare * geom.Sqrt(m.rng.Float32()))
		room := radius
		for e := range sim.Players.All(m.now) {
			if e != m.self {
				room = min(room, sim.Places.Get(m.now, e).At.Dist(middle.Along(spot, radius)))
			}
		}
		if room > mostRoom {
			best = spot
			mostRoom = room
		}
	}
	return best
}

// watchOpponents faces the bot toward where the nearest opponent will come from.
func (m *member) watchOpponents() {
	if opponent := m.nearestOpponent(); opponent != nil {
		m.plan.watch, _ = opponent.At.Sub(m.feet).Angles()
	}
}

// follow keeps the bot near a person, out of their way, and looking where they look.
func (m *member) follow(person *sim.Place) {
	const personalSpace, roomPerBot = 2.5, 0.25 // metres
	p := &m.plan
	p.watch = person.Yaw
	off := m.feet.Sub(person.At)
	near := followRange + roomPerBot*float32(len(m.squad.members))
	if m.gait.way != (geom.Vec3{}) && m.aim.target == 0 {
		near *= 0.6 // Once it has set off, it comes well within range.
	}
	right := geom.Heading(person.Yaw-math.Pi/2, 0)
	isInSights := off.Dot(geom.Heading(person.Yaw, 0)) > 0 && geom.Abs(off.Dot(right)) < 1
	switch {
	case off.Len() > near || geom.Abs(off.Y) > 2*zoneHeight:
		m.goTo(person.At)
	case isInSights:
		p.holding = true
		p.goal = m.feet.Along(right.Scale(off.Dot(right)).Along(right, 0.01).Unit(), 1.5)
	case off.Len() < personalSpace:
		p.holding = true
		p.goal = m.feet.Along(off.Flat().Unit(), 1.5)
	}
}

// hunt closes on the target, or without one on the nearest opponent, wherever they are.
func (m *member) hunt(advised *geom.Vec3) {
	if target := sim.Places.Get(m.now, m.aim.target); m.aim.target != 0 && target != nil {
		if target.At.Dist(m.feet) > duelRange || m.aim.atHead {
			m.goTo(target.At)
		}
	} else if advised != nil {
		m.goTo(*advised)
	} else if opponent := m.nearestOpponent(); opponent != nil {
		m.stalk(opponent.At)
	}
}

// stalk goes after someone who is out of sight. If they stay near and hidden, it waits for them now and then, or else two
// bots could circle a pillar for ever.
func (m *member) stalk(at geom.Vec3) {
	const near = 25 // metres
	p := &m.plan
	if at.Dist(m.feet) > near || m.before(m.aim.seen+sim.TicksPerSecond) || !m.before(p.waitFrom+sim.Ticks(waitTime)) {
		p.waitFrom = m.after(m.between(4, 10))
	}
	p.watch, _ = at.Sub(m.feet).Angles()
	if m.before(p.waitFrom) {
		m.goTo(at)
	}
}

func (m *member) nearestOpponent() (nearest *sim.Place) {
	consider := func(e sim.Entity) {
		place := sim.Places.Get(m.now, e)
		if place != nil && (nearest == nil || place.At.Dist(m.feet) < nearest.At.Dist(m.feet)) && m.isOpponent(e) {
			nearest = place
		}
	}
	for e := range sim.Players.All(m.now) {
		consider(e)
	}
	for e := range sim.Enemies.All(m.now) {
		consider(e)
	}
	return nearest
}

// nearestPerson returns the place of the nearest person who lives, or nil.
func (m *member) nearestPerson() (nearest *sim.Place) {
	for _, e := range m.squad.people {
		place := sim.Places.Get(m.now, e)
		if e != m.self && sim.Living(m.now, e) && (nearest == nil || place.At.Dist(m.feet) < nearest.At.Dist(m.feet)) {
			nearest = place
		}
	}
	return nearest
}
