package bot

import (
	"math"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	hintAfter         = 8 // without combat, after which the HUD points to an enemy
	arrivalRadius     = 2
	giveUpAfter       = 25
	sprintDistance    = 60
	maxSearchDistance = 120
)

// navigator is where a bot is going, and where it has been.
type navigator struct {
	*pathfinder
	feet        geom.Vec3
	goal        geom.Vec3
	unreachable geom.Vec3 // the last goal to which it found no path
	expires     sim.Tick  // when the goal is given up; 0 without one
	waypoint    geom.Vec3
	replanAt    sim.Tick
	trail       []geom.Vec3 // where it stood, every second or so
	lastCombat  sim.Tick

	detour      geom.Vec3 // the direction around what it has bumped into
	side        float32   // 1 or -1, kept until it is past the obstacle
	detourUntil sim.Tick  // the tick at which the detour ends
}

// headFor makes a place the goal.
func (b *Bot) headFor(place geom.Vec3) {
	x := b.nav
	if x.expires != 0 && x.goal.Dist(place) < arrivalRadius {
		return
	}
	if x.setGoal(place) {
		x.goal = place
		x.expires = b.now.Tick() + sim.Ticks(giveUpAfter)
		x.replanAt = 0
	}
}

// explore walks to where it is advised to, or to where an enemy was last seen or is pointed to, or else to somewhere new.
func (b *Bot) explore(advised *geom.Vec3) {
	x := b.nav
	tick := b.now.Tick()
	x.feet = sim.Places.Get(b.now, b.self).At
	x.budget.Left = searchBudget
	if tick%sim.TicksPerSecond == 0 {
		x.trail = append(x.trail, x.feet)
		if enemy := b.hintedEnemy(); enemy != 0 && advised == nil {
			b.headFor(sim.Places.Get(b.now, enemy).At)
		}
	}
	if x.expires != 0 && (tick >= x.expires || x.feet.Dist(x.goal) < arrivalRadius) {
		x.expires = 0
		if x.isGoalTooFar() {
			x.unreachable = geom.Vec3{} // it is nearer now, and may find the way
		}
	}
	if advised != nil && advised.Dist(x.unreachable) > arrivalRadius {
		b.headFor(*advised)
	}
	if x.expires == 0 {
		if near := x.surroundings(x.feet); near != nil {
			b.headFor(b.unexploredPoint(near))
		}
	}
	if x.expires != 0 && (tick >= x.replanAt || x.atWaypoint()) {
		x.replan(tick)
	}
	if planned := x.expires != 0 && tick < x.replanAt; planned || x.waypoint != (geom.Vec3{}) && !x.atWaypoint() {
		b.walk(x.waypoint.Sub(x.feet).Flat().Unit())
	}
}

// isGoalTooFar reports whether the bot found no path to its goal because that is too far away to search.
func (x *navigator) isGoalTooFar() bool {
	return x.unreachable != geom.Vec3{} && x.feet.Dist(x.unreachable) > maxSearchDistance
}

// replan finds the next waypoint, or gives up the goal if there is no path to it. Until the search has finished, it
// keeps the old waypoint.
func (x *navigator) replan(tick sim.Tick) {
	corner, finished := x.nextCorner(x.feet)
	switch {
	case !finished:
	case corner == path.Nowhere:
		x.unreachable = x.goal
		x.expires = 0
	default:
		x.waypoint = x.navMesh.At(corner)
		x.replanAt = tick + sim.Ticks(0.4)
	}
}

func (x *navigator) atWaypoint() bool { return x.waypoint.Sub(x.feet).Flat().Len() < 0.5 }

// walk goes one way, and round anything that paths take no notice of, such as a parked car.
func (b *Bot) walk(way geom.Vec3) {
	const detourTime = 0.25 // seconds
	x := b.nav
	b.turn(way.Angles())
	if bump := sim.Bodies.Get(b.now, b.self).Bump; bump.Into != 0 && bump.Normal.Dot(way) < 0 && b.now.Tick() >= x.detourUntil {
		along := geom.V(-bump.Normal.Z, 0, bump.Normal.X).Unit()
		if b.now.Tick() > x.detourUntil+sim.TicksPerSecond {
			x.side = float32(math.Copysign(1, float64(along.Dot(way))))
		}
		x.detour = along.Scale(x.side)
		x.detourUntil = b.now.Tick() + sim.Ticks(detourTime)
	}
	if tick := b.now.Tick(); tick%sim.TicksPerSecond == 0 && len(x.trail) > 2 && x.feet.Dist(x.trail[len(x.trail)-3]) < 1 && tick-x.lastCombat > 2*sim.TicksPerSecond {
		// The bot is stuck, so it jumps and tries a random direction.
		x.detour = geom.Heading(2*math.Pi*b.rng.Float32(), 0)
		x.detourUntil = tick + sim.Ticks(0.9)
		x.side = -x.side
		b.command.Buttons |= sim.Jump
	}
	if b.now.Tick() < x.detourUntil {
		way = x.detour
	}
	way = geom.Euler(-b.command.Yaw, 0, 0).Rotate(way)
	b.command.Forward, b.command.Right = sim.AxisOf(-way.Z), sim.AxisOf(way.X)
	if x.feet.Dist(x.goal) > sprintDistance {
		b.command.Buttons |= sim.Sprint
	}
}

// hintedEnemy returns the enemy that the HUD points to: the nearest, once there has been no combat for a while.
func (b *Bot) hintedEnemy() (nearest sim.Entity) {
	if b.now.Tick()-b.nav.lastCombat <= sim.Ticks(hintAfter) {
		return 0
	}
	nearestDistance := float32(math.MaxFloat32)
	for e := range sim.Enemies.All(b.now) {
		if distance := sim.Places.Get(b.now, e).At.Dist(b.eye); distance < nearestDistance {
			nearest, nearestDistance = e, distance
		}
	}
	return nearest
}

// unexploredPoint returns a point of a field that is far from everywhere the bot has been, and toward any goal that was
// too far to reach.
func (b *Bot) unexploredPoint(near *path.Field) geom.Vec3 {
	x := b.nav
	feet := b.nav.feet
	best, furthest := feet, float32(0)
	for node := range near.Nodes() {
		if b.rng.IntN(60) > 0 {
			continue
		}
		at := x.navMesh.At(node)
		gap := at.Dist(feet)
		for _, been := range x.trail {
			gap = min(gap, at.Sub(been).Mul(geom.V(1, 3, 1)).Len()) // another floor is another place
		}
		if x.isGoalTooFar() {
			gap += 2 * (feet.Dist(x.unreachable) - at.Dist(x.unreachable))
		}
		if gap > furthest {
			best, furthest = at, gap
		}
	}
	return best
}
