package sim

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// groundGrid is a flood fill of the walkable ground, in steps of spawnSpacing.
type groundGrid struct {
	world    *World
	points   []Place // the starts, and then the points found from them, nearest first; each faces as its start does
	links    [][]int // for each point that has been expanded, the points that are one step away
	pointAt  map[[3]float64]int
	capacity int
}

func (w *World) newGroundGrid(capacity int, starts ...Place) *groundGrid {
	g := &groundGrid{world: w, pointAt: map[[3]float64]int{}, capacity: capacity}
	for _, start := range starts {
		g.addStart(start)
	}
	return g
}

// addStart adds the ground under a place, which may be in the air or slightly sunk.
func (g *groundGrid) addStart(start Place) (index int, found bool) {
	return g.add(g.world.sweepHull(start.At, geom.V(0, stepHeight, 0)).At, start.Yaw, maxSpawnDrop)
}

// add drops a body onto the ground, and returns the index of the point at which it can stand, if there is one.
func (g *groundGrid) add(at geom.Vec3, yaw, depth float32) (index int, found bool) {
	feet, found := g.world.dropToGround(at, depth)
	if !found {
		return 0, false
	}
	cell := [...]float64{math.Round(float64(feet.X / spawnSpacing)), math.Round(float64(feet.Y / bodyHeight)), math.Round(float64(feet.Z / spawnSpacing))}
	if index, known := g.pointAt[cell]; known {
		return index, true
	}
	if g.world.hazardous(feet) {
		return 0, false
	}
	g.pointAt[cell] = len(g.points)
	g.points = append(g.points, Place{At: feet, Yaw: yaw})
	return len(g.points) - 1, true
}

// expand adds the neighbours of the next point, and reports whether there was one and the grid had room.
func (g *groundGrid) expand() bool {
	if len(g.links) == len(g.points) || len(g.points) >= g.capacity {
		return false
	}
	from := g.points[len(g.links)]
	raised := g.world.sweepHull(from.At, geom.V(0, stepHeight, 0)).At
	var links []int
	for _, way := range [...]geom.Vec3{{X: spawnSpacing}, {X: -spawnSpacing}, {Z: spawnSpacing}, {Z: -spawnSpacing}} {
		step := g.world.sweepHull(raised, way)
		if step.Hit {
			continue
		}
		if index, found := g.add(step.At, from.Yaw, 2*stepHeight); found {
			links = append(links, index)
		}
	}
	g.links = append(g.links, links)
	return true
}

// fill expands the grid as far as it goes.
func (g *groundGrid) fill() *groundGrid {
	for more := true; more; {
		more = g.expand()
	}
	return g
}

// unreached is the number of steps to a point that cannot be reached.
const unreached = 1 << 20

// stepsFrom returns how many steps each point is from the nearest of some others, by breadth-first search.
func (g *groundGrid) stepsFrom(sources ...int) []int {
	steps := make([]int, len(g.points))
	for i := range steps {
		steps[i] = unreached
	}
	var queue []int
	for _, source := range sources {
		steps[source] = 0
		queue = append(queue, source)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range g.neighbours(queue[0]) {
			if steps[next] == unreached {
				steps[next] = steps[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return steps
}

func (g *groundGrid) neighbours(point int) []int {
	if point >= len(g.links) {
		return nil
	}
	return g.links[point]
}

// clearances returns how many steps each point is from a wall, a drop or the edge of the grid.
func (g *groundGrid) clearances() []int {
	var edge []int
	for i := range g.points {
		if len(g.neighbours(i)) < 4 {
			edge = append(edge, i)
		}
	}
	return g.stepsFrom(edge...)
}

// best returns the point with the highest rating, and of several the first.
func (g *groundGrid) best(rate func(point int) float32) (best int) {
	highest := float32(-math.MaxFloat32)
	for i := range g.points {
		if rating := rate(i); rating > highest {
			best = i
			highest = rating
		}
	}
	return best
}

// sweepHull sweeps a standing body's hull against everything solid except other bodies. The start and the contact are
// both at the body's feet.
func (w *World) sweepHull(feet, motion geom.Vec3) Contact {
	own := hull(feet, Stance{})
	contact := w.collision.Sweep(geom.Sweep{From: own.Centre(), To: own.Centre().Add(motion), Half: own.Size().Scale(0.5)}, Movement)
	contact.At = feet.Along(motion, contact.Fraction)
	return contact
}

// dropToGround lowers a body by up to depth metres. It returns where the body lands, and whether it can stand there.
func (w *World) dropToGround(from geom.Vec3, depth float32) (feet geom.Vec3, found bool) {
	ground := w.sweepHull(from, geom.V(0, -depth, 0))
	return ground.At, ground.Hit && ground.Normal.Y >= minGroundNormalY && !w.sweepHull(ground.At, geom.Vec3{}).Hit
}
