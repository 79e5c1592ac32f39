package bot

import (
	"math"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	quietFor    = 8 // after which the HUD points to an enemy
	reached     = 2
	giveUpAfter = 25
	sprintWay   = 60
	astrayWay   = 120
)

// explorer is where a bot is going, and where it has been.
type explorer struct {
	*router
	feet     geom.Vec3
	goal     geom.Vec3
	lost     geom.Vec3 // the last goal to which it found no way
	expires  sim.Tick  // when the goal is given up; 0 without one
	heading  geom.Vec3
	rethinks sim.Tick
	trail    []geom.Vec3 // where it stood, every second or so
	lastFray sim.Tick

	skirt  geom.Vec3 // the way round what it has bumped into
	side   float32   // 1 or -1, kept until it is round
	skirts sim.Tick  // until when it goes that way
}

// headFor makes a place the goal.
func (b *Bot) headFor(place geom.Vec3) {
	x := b.legs
	if x.expires != 0 && x.goal.Dist(place) < reached {
		return
	}
	if x.setGoal(place) {
		x.goal = place
		x.expires = b.now.Tick() + sim.Ticks(giveUpAfter)
		x.rethinks = 0
	}
}

// explore walks to where it is advised to, or to where an enemy was last seen or is pointed to, or else to somewhere new.
func (b *Bot) explore(advised *geom.Vec3) {
	x, tick := b.legs, b.now.Tick()
	x.feet = sim.Places.Get(b.now, b.self).At
	x.budget.Left = tickWork
	if tick%sim.TicksPerSecond == 0 {
		x.trail = append(x.trail, x.feet)
		if enemy := b.pointedTo(); enemy != 0 && advised == nil {
			b.headFor(sim.Places.Get(b.now, enemy).At)
		}
	}
	if x.expires != 0 && (tick >= x.expires || x.feet.Dist(x.goal) < reached) {
		x.expires = 0
		if x.isAstray() {
			x.lost = geom.Vec3{} // it is nearer now, and may find the way
		}
	}
	if advised != nil && advised.Dist(x.lost) > reached {
		b.headFor(*advised)
	}
	if x.expires == 0 {
		if near := x.surroundings(x.feet); near != nil {
			b.headFor(b.somewhereNew(near))
		}
	}
	if x.expires != 0 && (tick >= x.rethinks || x.atHeading()) {
		x.rethink(tick)
	}
	if planned := x.expires != 0 && tick < x.rethinks; planned || x.heading != (geom.Vec3{}) && !x.atHeading() {
		b.walk(x.heading.Sub(x.feet).Flat().Unit())
	}
}

// isAstray reports whether it found no way to its goal because that is too far off to search.
func (x *explorer) isAstray() bool { return x.lost != geom.Vec3{} && x.feet.Dist(x.lost) > astrayWay }

// rethink finds the heading, or gives up the goal if there is no way to it.
// Until its search has finished, it keeps the heading that it had.
func (x *explorer) rethink(tick sim.Tick) {
	corner, finished := x.nextCorner(x.feet)
	switch {
	case !finished:
	case corner == path.Nowhere:
		x.lost = x.goal
		x.expires = 0
	default:
		x.heading = x.ways.At(corner)
		x.rethinks = tick + sim.Ticks(0.4)
	}
}

func (x *explorer) atHeading() bool { return x.heading.Sub(x.feet).Flat().Len() < 0.5 }

// walk goes one way, and round anything that paths take no notice of, such as a parked car.
func (b *Bot) walk(way geom.Vec3) {
	const skirtFor = 0.25 // seconds
	x := b.legs
	b.turn(way.Angles())
	if bump := sim.Bodies.Get(b.now, b.self).Bump; bump.Into != 0 && bump.Normal.Dot(way) < 0 && b.now.Tick() >= x.skirts {
		along := geom.V(-bump.Normal.Z, 0, bump.Normal.X).Unit()
		if b.now.Tick() > x.skirts+sim.TicksPerSecond {
			x.side = float32(math.Copysign(1, float64(along.Dot(way))))
		}
		x.skirt, x.skirts = along.Scale(x.side), b.now.Tick()+sim.Ticks(skirtFor)
	}
	if tick := b.now.Tick(); tick%sim.TicksPerSecond == 0 && len(x.trail) > 2 && x.feet.Dist(x.trail[len(x.trail)-3]) < 1 && tick-x.lastFray > 2*sim.TicksPerSecond {
		x.skirt, x.skirts = geom.Heading(2*math.Pi*b.dice.Float32(), 0), tick+sim.Ticks(0.9) // it is wedged
		x.side = -x.side
		b.command.Buttons |= sim.Jump
	}
	if b.now.Tick() < x.skirts {
		way = x.skirt
	}
	way = geom.Euler(-b.command.Yaw, 0, 0).Rotate(way)
	b.command.Forward, b.command.Right = sim.AxisOf(-way.Z), sim.AxisOf(way.X)
	if x.feet.Dist(x.goal) > sprintWay {
		b.command.Buttons |= sim.Sprint
	}
}

// pointedTo returns whom the HUD points to: the nearest enemy, once all has been quiet.
func (b *Bot) pointedTo() (nearest sim.Entity) {
	if b.now.Tick()-b.legs.lastFray <= sim.Ticks(quietFor) {
		return 0
	}
	least := float32(math.MaxFloat32)
	for e := range sim.Enemies.All(b.now) {
		if distance := sim.Places.Get(b.now, e).At.Dist(b.eye); distance < least {
			nearest, least = e, distance
		}
	}
	return nearest
}

// somewhereNew returns a place of a field that is far from everywhere it has been, and toward a far goal.
func (b *Bot) somewhereNew(near *path.Field) geom.Vec3 {
	x, feet := b.legs, b.legs.feet
	best, furthest := feet, float32(0)
	for node := range near.Nodes() {
		if b.dice.IntN(60) > 0 {
			continue
		}
		at := x.ways.At(node)
		gap := at.Dist(feet)
		for _, been := range x.trail {
			gap = min(gap, at.Sub(been).Mul(geom.V(1, 3, 1)).Len()) // another floor is another place
		}
		if x.isAstray() {
			gap += 2 * (feet.Dist(x.lost) - at.Dist(x.lost))
		}
		if gap > furthest {
			best, furthest = at, gap
		}
	}
	return best
}
