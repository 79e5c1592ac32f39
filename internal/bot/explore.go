package bot

import (
	"math"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	quietFor     = 20 // after which the HUD points to an enemy
	reached      = 2
	strollNodes  = 2500 // among which it chooses where to look next
	journeyNodes = 30_000
	giveUpAfter  = 25
)

// explorer is where a bot is going, and where it has been. It knows the level, as a player who has seen it before does.
type explorer struct {
	ways     *path.Mesh
	field    path.Field
	goal     geom.Vec3
	expires  sim.Tick // when the goal is given up; 0 without one
	heading  geom.Vec3
	rethinks sim.Tick
	trail    []geom.Vec3 // where it stood, every second or so
	lastFray sim.Tick
}

// headFor makes a place the goal.
func (b *Bot) headFor(place geom.Vec3) {
	x := &b.legs
	if x.expires != 0 && x.goal.Dist(place) < reached {
		return
	}
	if node := x.ways.Nearest(place); node != path.Nowhere {
		x.field.Begin(x.ways, node, journeyNodes)
		x.goal, x.expires, x.rethinks = place, b.now.Tick()+sim.Ticks(giveUpAfter), 0
	}
}

// explore walks to where an enemy was last seen or is pointed to, or else to somewhere new.
func (b *Bot) explore() {
	x, tick, feet := &b.legs, b.now.Tick(), sim.Places.Get(b.now, b.self).At
	if tick%sim.TicksPerSecond == 0 {
		x.trail = append(x.trail, feet)
		if tick-x.lastFray > sim.Ticks(quietFor) {
			b.headFor(b.pointedTo())
		}
	}
	if tick >= x.expires || feet.Dist(x.goal) < reached {
		x.expires = 0
		b.headFor(b.somewhereNew(feet))
	}
	if x.expires != 0 && (tick >= x.rethinks || x.heading.Sub(feet).Flat().Len() < 0.5) {
		here := x.ways.Nearest(feet)
		if math.IsInf(x.field.Distance(here), 1) {
			x.expires = 0
			return
		}
		x.heading, x.rethinks = x.ways.At(x.ways.Heading(&x.field, feet, here)), tick+sim.Ticks(0.4)
	}
	way := x.heading.Sub(feet).Flat().Unit()
	b.turn(way.Angles())
	way = geom.Euler(-b.command.Yaw, 0, 0).Rotate(way)
	b.command.Forward, b.command.Right = sim.AxisOf(-way.Z), sim.AxisOf(way.X)
}

// pointedTo returns where the HUD points once all has been quiet: to the nearest enemy.
func (b *Bot) pointedTo() geom.Vec3 {
	nearest := geom.V(1e6, 0, 0)
	for e := range sim.Enemies.All(b.now) {
		if at := sim.Places.Get(b.now, e).At; at.Dist(b.eye) < nearest.Dist(b.eye) {
			nearest = at
		}
	}
	return nearest
}

// somewhereNew returns a place within a short walk that is far from everywhere it has been.
func (b *Bot) somewhereNew(feet geom.Vec3) geom.Vec3 {
	x, best, furthest := &b.legs, feet, float32(0)
	here := x.ways.Nearest(feet)
	if here == path.Nowhere {
		return feet
	}
	x.field.Begin(x.ways, here, strollNodes)
	for node := range x.field.Nodes() {
		if b.dice.IntN(60) > 0 {
			continue
		}
		at := x.ways.At(node)
		gap := at.Dist(feet)
		for _, been := range x.trail {
			gap = min(gap, at.Sub(been).Mul(geom.V(1, 3, 1)).Len()) // another floor is another place
		}
		if gap > furthest {
			best, furthest = at, gap
		}
	}
	return best
}
