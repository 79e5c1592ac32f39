package enemies

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// How many nodes a path may search.
const (
	nearby      = 300
	shortWalk   = 700
	sharedNodes = 6000 // in a field that serves all who are bound for one place: 45 m of open ground
	strollNodes = 10_000
	anyDistance = 12_000 // in one robot's own A* search: a detour of 120 m, or a straight way of hundreds
)

// The shared field grows with the number of robots, since for a crowd one large search costs less than many small ones.
const (
	sharedNodesPerRobot = 50
	maxSharedNodes      = 40_000
)

// Work, in the units of a [path.Budget].
const (
	tickWork  = sharedNodes + anyDistance + 5000 // The longest plan must fit in a tick, with its detour.
	robotWork = 100                              // more in a tick, for each robot
	planWork  = 500                              // to smooth a path
	probeWork = 200                              // to find the node at a place
	sightWork = 20                               // to test a place for cover
)

// navigator does the pathfinding. It holds a world's navigation mesh and the searches on it, which share a budget of
// work in each tick.
type navigator struct {
	fieldCache
	tiles  openTiles
	probe  path.Field
	shared int // how many nodes a shared field is worth

	astar     path.Field // one robot's own search, for a far goal
	astarFrom geom.Vec3  // the position of the robot for which astar searches

	lastQuery, lastAnswer geom.Vec3 // caches the last call of approach in this tick
	answered              bool
}

func (s *system) navMesh(state sim.State, solid *sim.Collision) *path.Mesh {
	mesh := sim.NewWalkways(solid)
	for e := range s.waypoints.All(state) {
		mesh.AddWaypoint(sim.Places.Get(state, e).At)
	}
	return mesh
}

func (s *system) newNavigator(w *sim.World) *navigator {
	t := &navigator{tiles: openTiles{world: w, blocks: s.tileBlocks, index: map[tile]*tileBlock{}}}
	t.Mesh = s.navMesh(w, w.Collision())
	t.budget = &path.Budget{Admit: t.admit}
	t.probe.Budget = t.budget
	t.astar.Budget = t.budget
	t.astar.Guess = func(n path.Node) float64 { return float64(t.At(n).Dist(t.astarFrom)) }
	return t
}

func (s *system) reshape(w *sim.World, e sim.Reshape) {
	s.closeTiles(w, e.Within)
	if s.nav.Built(w) {
		t := s.nav.Of(w)
		t.Changed(e.Within)
		t.forget()
	}
}

// forget drops all that was worked out from the open tiles, after they have changed.
func (t *navigator) forget() {
	t.dropFields()
	t.tiles.forget()
	t.answered = false
}

// beginTick starts a tick's budget, with no work allowed yet.
func (t *navigator) beginTick(robots int) {
	t.shared = sharedNodes + sharedNodesPerRobot*robots
	t.budget.Reset(0)
	t.answered = false
}

// spend charges for some work, and reports whether there was any budget left for it.
func (t *navigator) spend(work int) bool {
	if t.budget.Left <= 0 {
		return false
	}
	t.budget.Left -= work
	return true
}

// admit lets a search into a node's tile. It charges for a tile that is not open, even if the graph has it already.
func (t *navigator) admit(n path.Node) bool {
	here := tileAt(t.At(n))
	if t.tiles.has(here) {
		return true
	}
	if t.budget.Left <= 0 {
		return false
	}
	t.tiles.add(here)
	t.budget.Left -= t.Generate(here.columns())
	return true
}

// search returns a field toward a goal that has been asked about a node, so that it has a path, has none, or is paused.
// A far goal takes A*, which settles and generates far fewer nodes than a shared field would.
func (t *navigator) search(from path.Node, goal geom.Vec3, limit int) (field *path.Field, distance float64) {
	if limit <= sharedNodes {
		field = t.toward(goal, limit)
		return field, field.Distance(from)
	}
	if gap := t.At(from).Dist(goal); math.Pi*gap*gap < float32(t.shared) { // Open ground has a node to a square metre.
		field = t.toward(goal, min(t.shared, maxSharedNodes))
		distance = field.Distance(from)
		if field.Paused() || !math.IsInf(distance, 1) {
			return field, distance
		}
	}
	t.astarFrom = t.At(from)
	t.astar.Begin(t.Mesh, t.Nearest(goal), limit)
	return &t.astar, t.astar.Distance(from)
}

// approach returns a place, or if that is a perch that only a jump reaches, the ground beside it.
// It reports whether the budget let it finish.
func (t *navigator) approach(at geom.Vec3) (goal geom.Vec3, finished bool) {
	if !t.answered || at != t.lastQuery {
		t.lastQuery = at
		t.lastAnswer, t.answered = t.beside(at)
	}
	return t.lastAnswer, t.answered
}

func (t *navigator) beside(at geom.Vec3) (goal geom.Vec3, finished bool) {
	if node, finished := t.roomyNode(at); node != path.Nowhere || !finished {
		return at, finished
	}
	for gap := float32(1); gap <= 8; gap *= 2 {
		for down := float32(0.5); down < 6; down += 1.5 {
			for _, way := range [...]geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
				node, finished := t.roomyNode(at.Along(way, gap).Raised(-down))
				if !finished {
					return at, false
				}
				if node != path.Nowhere {
					return t.At(node), true
				}
			}
		}
	}
	return at, true
}

// roomyNode returns the node at a place if it can be walked to from a fair area, and otherwise [path.Nowhere].
func (t *navigator) roomyNode(at geom.Vec3) (node path.Node, finished bool) {
	const enough = 120 // nodes
	if !t.spend(probeWork) {
		return path.Nowhere, false
	}
	node = t.Nearest(at)
	count := 0
	t.probe.Begin(t.Mesh, node, enough)
	for range t.probe.Nodes() {
		count++
	}
	if count < enough {
		return path.Nowhere, !t.probe.Paused()
	}
	return node, true
}

// nearer returns the place within a short walk of another that is nearest to a goal.
func (t *navigator) nearer(from, goal geom.Vec3) (best geom.Vec3, finished bool) {
	best = from
	t.probe.Begin(t.Mesh, t.Nearest(from), shortWalk)
	for node := range t.probe.Nodes() {
		if at := t.At(node); at.Dist(goal) < best.Dist(goal)-0.5 && t.isTwoWay(&t.probe, node) {
			best = at
		}
	}
	return best, !t.probe.Paused()
}

// isTwoWay reports whether a field's path from a node can be walked the other way too, having no drop in it.
func (t *navigator) isTwoWay(field *path.Field, from path.Node) bool {
	for next := field.Next(from); next != path.Nowhere; from, next = next, field.Next(next) {
		if !slices.ContainsFunc(t.Into(from), func(l path.Link) bool { return l.From == next }) {
			return false
		}
	}
	return true
}
