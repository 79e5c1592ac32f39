package drivers

import (
	"math"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	yardReach  = 30 // squares from the middle to a side
	yardSide   = 2*yardReach + 1
	yardLimit  = 600  // squares that a search may settle
	squareSize = 0.8  // of the vehicle's width
	steepest   = 0.55 // rise for each metre
	greed      = 1.6  // by which a search overrates the way that is left
	uTurnCost  = 8    // metres
)

// yard is a grid of the ground about one vehicle, as it is now, and a [path.Graph] of where that can drive.
// Its squares are surveyed as they are asked for, and forgotten after each search.
type yard struct {
	crew     crew
	ignored  sim.Entity
	corner   geom.Vec3 // the middle of square 0
	spacing  float32
	goal     geom.Vec3
	squares  [yardSide * yardSide]square
	surveyed []path.Node
	field    path.Field
	links    []path.Link
	trail    []path.Node
}

type square struct {
	height      float32
	known, free bool
}

const yardMiddle path.Node = yardReach*yardSide + yardReach

func newYard(*sim.World) *yard {
	y := &yard{}
	y.field.Guess = func(n path.Node) float64 { return greed * float64(y.left(n)) }
	return y
}

// begin lays the grid about a crew. The squares keep their places in the world, so that plans do not flicker.
func (y *yard) begin(c *crew, goal geom.Vec3) {
	for _, n := range y.surveyed {
		y.squares[n] = square{}
	}
	y.crew, y.ignored, y.goal, y.spacing = *c, c.observe(c.Target).entity, goal, squareSize*c.kind.Size.X
	first := func(x float32) float32 { return y.spacing * (float32(math.Round(float64(x/y.spacing))) - yardReach) }
	y.corner, y.surveyed = geom.V(first(c.at.X), 0, first(c.at.Z)), append(y.surveyed[:0], yardMiddle)
	y.squares[yardMiddle] = square{height: c.at.Y - c.kind.RideHeight(), known: true, free: true}
}

func (y *yard) at(n path.Node) geom.Vec3 {
	return y.corner.Add(geom.V(float32(n%yardSide)*y.spacing, y.squares[n].height, float32(n/yardSide)*y.spacing))
}

func (y *yard) left(n path.Node) float32 { return y.goal.Sub(y.at(n)).Flat().Len() }

func onEdge(n path.Node) bool {
	return min(n%yardSide, n/yardSide) == 0 || max(n%yardSide, n/yardSide) == yardSide-1
}

// leads reports whether it can drive to a neighbouring square, and cut no corner.
func (y *yard) leads(from, to path.Node) bool {
	across := to%yardSide - from%yardSide
	return y.opens(from, to) && (across == 0 || to == from+across || y.opens(from, from+across) && y.opens(from, to-across))
}

// opens reports whether the vehicle fits in a square, and can get there from its neighbour.
func (y *yard) opens(from, to path.Node) bool {
	s, rise := &y.squares[to], steepest*y.at(from).Sub(y.at(to)).Flat().Len()
	if !s.known {
		y.surveyed = append(y.surveyed, to)
		s.known, s.height = true, y.squares[from].height
		s.height, s.free = y.survey(y.at(to))
	}
	return s.free && geom.Abs(s.height-y.squares[from].height) < rise
}

// survey returns the height of the ground near a point, and whether the hull has room there.
func (y *yard) survey(near geom.Vec3) (height float32, free bool) {
	const level = 0.995
	c, span := &y.crew, 1.5*steepest*y.spacing
	if c.before(c.Snagged) && near.Sub(c.Snag).Flat().Len() < 1.2*y.spacing {
		return near.Y, false
	}
	ground := c.trace(c.self, near.Raised(span), near.Raised(-span), 0)
	if y.ignored != 0 && ground.Entity == y.ignored {
		return near.Y, true
	}
	step, half := c.kind.Clearance+0.08, c.kind.Size.X/2+elbowRoom
	isLedge := ground.Normal.Y > level && ground.At.Y-near.Y > max(step, 0.2*y.spacing)
	if !ground.Hit || ground.Fraction == 0 || isLedge {
		return near.Y, false
	}
	// On a slope, the box is lifted until its uphill corner is clear.
	middle := ground.At.Raised(step + 1.3*half*(geom.Abs(ground.Normal.X)+geom.Abs(ground.Normal.Z)) + c.kind.Size.Y/2)
	hit := c.solid.SweepAs(c.self, geom.Sweep{From: middle, To: middle, Half: geom.V(half, c.kind.Size.Y/2, half)}, sim.Movement)
	return ground.At.Y, !hit.Hit || y.ignored != 0 && hit.Entity == y.ignored
}

func (y *yard) Len() int { return len(y.squares) }

// Into returns the ways out of a square, since a search runs outward from the vehicle.
func (y *yard) Into(n path.Node) []path.Link {
	y.links = y.links[:0]
	for i := range path.Node(9) {
		next := n + i%3 - 1 + (i/3-1)*yardSide
		if next == n || onEdge(n) || !y.leads(n, next) {
			continue
		}
		way := y.at(next).Sub(y.at(n))
		cost := way.Len()
		if n == yardMiddle {
			cost += uTurnCost * (1 - way.Unit().Dot(y.crew.nose())) / 2
		}
		y.links = append(y.links, path.Link{From: next, Cost: float64(cost)})
	}
	if len(y.links) < 8 { // beside something, where it has no room to steer
		for i := range y.links {
			y.links[i].Cost += float64(2 * y.spacing)
		}
	}
	return y.links
}

// isClear reports whether the straight way to a point is open, as far as the grid goes.
func (y *yard) isClear(to geom.Vec3) bool {
	way := to.Sub(y.at(yardMiddle)).Scale(1 / y.spacing)
	here, steps := yardMiddle, math.Ceil(float64(max(geom.Abs(way.X), geom.Abs(way.Z))))
	for i := 1.0; i <= steps && !onEdge(here); i++ {
		next := yardMiddle + path.Node(math.Round(float64(way.X)*i/steps)+yardSide*math.Round(float64(way.Z)*i/steps))
		if next != here && !y.leads(here, next) {
			return false
		}
		here = next
	}
	return true
}

// heading returns the point to drive straight for, on the way to the goal or as near as it can get.
func (y *yard) heading() geom.Vec3 {
	const furthest = 12 // squares
	best := yardMiddle
	y.field.Begin(y, yardMiddle, yardLimit)
	for n := range y.field.Nodes() {
		if best == yardMiddle || y.left(n) < y.left(best) {
			best = n
		}
		if onEdge(n) || y.left(n) < 2*y.spacing {
			best = n
			break
		}
	}
	y.trail = y.trail[:0]
	for n := best; n != yardMiddle; n = y.field.Next(n) {
		y.trail = append(y.trail, n)
	}
	for i, n := range y.trail {
		if away := len(y.trail) - i; away <= 2 || away <= furthest && y.isClear(y.at(n)) {
			return y.at(n)
		}
	}
	return y.goal
}
