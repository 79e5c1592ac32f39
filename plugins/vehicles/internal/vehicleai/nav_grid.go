package vehicleai

import (
	"math"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	gridRadius      = 30 // cells from the centre to a side
	gridSide        = 2*gridRadius + 1
	maxSearchCells  = 600  // cells that a search may settle
	cellSize        = 0.8  // a share of the vehicle's width
	maxSlope        = 0.55 // rise for each metre
	heuristicWeight = 1.6  // weighted A*: the factor by which the distance left is overestimated
	uTurnCost       = 8    // metres
)

// navGrid is a local navigation grid around one vehicle, and a [path.Graph] of where that vehicle can drive now. Cells
// are probed on demand and forgotten after each search.
type navGrid struct {
	driver  driver
	ignored sim.Entity
	corner  geom.Vec3 // the centre of cell 0
	spacing float32
	goal    geom.Vec3
	cells   [gridSide * gridSide]gridCell
	probed  []path.Node
	field   path.Field
	links   []path.Link
	trail   []path.Node
}

type gridCell struct {
	height      float32
	known, free bool
}

const gridCentre path.Node = gridRadius*gridSide + gridRadius

func newNavGrid(*sim.World) *navGrid {
	y := &navGrid{}
	y.field.Guess = func(n path.Node) float64 { return heuristicWeight * float64(y.distanceToGoal(n)) }
	return y
}

// begin centres the grid on a driver. Cells are snapped to the world, so that plans do not flicker.
func (y *navGrid) begin(c *driver, goal geom.Vec3) {
	for _, n := range y.probed {
		y.cells[n] = gridCell{}
	}
	y.driver = *c
	y.ignored = c.observe(c.Target).entity
	y.goal = goal
	y.spacing = cellSize * c.kind.Size.X
	first := func(x float32) float32 { return y.spacing * (float32(math.Round(float64(x/y.spacing))) - gridRadius) }
	y.corner = geom.V(first(c.at.X), 0, first(c.at.Z))
	y.probed = append(y.probed[:0], gridCentre)
	y.cells[gridCentre] = gridCell{height: c.at.Y - c.kind.RideHeight(), known: true, free: true}
}

func (y *navGrid) at(n path.Node) geom.Vec3 {
	return y.corner.Add(geom.V(float32(n%gridSide)*y.spacing, y.cells[n].height, float32(n/gridSide)*y.spacing))
}

func (y *navGrid) distanceToGoal(n path.Node) float32 { return y.goal.Sub(y.at(n)).Flat().Len() }

func onEdge(n path.Node) bool {
	return min(n%gridSide, n/gridSide) == 0 || max(n%gridSide, n/gridSide) == gridSide-1
}

// canStep reports whether the vehicle can drive to a neighbouring cell without cutting a corner.
func (y *navGrid) canStep(from, to path.Node) bool {
	across := to%gridSide - from%gridSide
	return y.canEnter(from, to) && (across == 0 || to == from+across || y.canEnter(from, from+across) && y.canEnter(from, to-across))
}

// canEnter reports whether the vehicle fits in a cell, and can get there from its neighbour.
func (y *navGrid) canEnter(from, to path.Node) bool {
	s, rise := &y.cells[to], maxSlope*y.at(from).Sub(y.at(to)).Flat().Len()
	if !s.known {
		y.probed = append(y.probed, to)
		s.known, s.height = true, y.cells[from].height
		s.height, s.free = y.probeCell(y.at(to))
	}
	return s.free && geom.Abs(s.height-y.cells[from].height) < rise
}

// probeCell returns the height of the ground near a point, and whether the hull has room there.
func (y *navGrid) probeCell(near geom.Vec3) (height float32, free bool) {
	const level = 0.995
	c, span := &y.driver, 1.5*maxSlope*y.spacing
	if c.before(c.Snagged) && near.Sub(c.Snag).Flat().Len() < 1.2*y.spacing {
		return near.Y, false
	}
	ground := c.trace(c.self, near.Raised(span), near.Raised(-span), 0)
	if y.ignored != 0 && ground.Entity == y.ignored {
		return near.Y, true
	}
	step, half := c.kind.Clearance+0.08, c.kind.Size.X/2+sideClearance
	isLedge := ground.Normal.Y > level && ground.At.Y-near.Y > max(step, 0.2*y.spacing)
	if !ground.Hit || ground.Fraction == 0 || isLedge {
		return near.Y, false
	}
	// On a slope, the box is lifted until its uphill corner is clear.
	middle := ground.At.Raised(step + 1.3*half*(geom.Abs(ground.Normal.X)+geom.Abs(ground.Normal.Z)) + c.kind.Size.Y/2)
	hit := c.collision.SweepAs(c.self, geom.Sweep{From: middle, To: middle, Half: geom.V(half, c.kind.Size.Y/2, half)}, sim.Movement)
	return ground.At.Y, !hit.Hit || y.ignored != 0 && hit.Entity == y.ignored
}

func (y *navGrid) Len() int { return len(y.cells) }

// Into returns the links out of a cell, since a search runs outward from the vehicle.
func (y *navGrid) Into(n path.Node) []path.Link {
	y.links = y.links[:0]
	for i := range path.Node(9) {
		next := n + i%3 - 1 + (i/3-1)*gridSide
		if next == n || onEdge(n) || !y.canStep(n, next) {
			continue
		}
		way := y.at(next).Sub(y.at(n))
		cost := way.Len()
		if n == gridCentre {
			cost += uTurnCost * (1 - way.Unit().Dot(y.driver.nose())) / 2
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
func (y *navGrid) isClear(to geom.Vec3) bool {
	way := to.Sub(y.at(gridCentre)).Scale(1 / y.spacing)
	here := gridCentre
	steps := math.Ceil(float64(max(geom.Abs(way.X), geom.Abs(way.Z))))
	for i := 1.0; i <= steps && !onEdge(here); i++ {
		next := gridCentre + path.Node(math.Round(float64(way.X)*i/steps)+gridSide*math.Round(float64(way.Z)*i/steps))
		if next != here && !y.canStep(here, next) {
			return false
		}
		here = next
	}
	return true
}

// nextWaypoint returns the point to drive straight for, on the way to the goal or as near as it can get.
func (y *navGrid) nextWaypoint() geom.Vec3 {
	const furthest = 12 // squares
	best := gridCentre
	y.field.Begin(y, gridCentre, maxSearchCells)
	for n := range y.field.Nodes() {
		if best == gridCentre || y.distanceToGoal(n) < y.distanceToGoal(best) {
			best = n
		}
		if onEdge(n) || y.distanceToGoal(n) < 2*y.spacing {
			best = n
			break
		}
	}
	y.trail = y.trail[:0]
	for n := best; n != gridCentre; n = y.field.Next(n) {
		y.trail = append(y.trail, n)
	}
	for i, n := range y.trail {
		if away := len(y.trail) - i; away <= 2 || away <= furthest && y.isClear(y.at(n)) {
			return y.at(n)
		}
	}
	return y.goal
}
