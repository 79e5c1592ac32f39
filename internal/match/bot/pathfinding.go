package bot

import (
	"math"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	searchBudget    = 10_000 // of work in one tick, in the units of a path.Budget
	maxExploreNodes = 2500   // among which it chooses where to explore next
	maxPathNodes    = 30_000
	aStarDistance   = 20  // metres, beyond which it uses A* toward the bot, and not a flood fill from the goal
	heuristicWeight = 1.3 // by which that A* overestimates the remaining distance
)

// search is a path search that continues over several ticks if its budget runs out.
type search struct {
	path.Field
	underWay bool
}

// start begins the search, unless it is under way.
func (s *search) start(navMesh *path.Mesh, target path.Node, limit int) {
	if !s.underWay {
		s.Begin(navMesh, target, limit)
	}
	s.underWay = true
}

// pathfinder finds a bot's paths. It knows the level, as a player who has seen it before does.
type pathfinder struct {
	navMesh *path.Mesh
	budget  *path.Budget

	end        path.Node  // at the goal
	field      path.Field // all round the goal
	farSearch  search     // from the goal toward the bot, for a distant goal
	origin     geom.Vec3  // where the bot stood when that began
	nearSearch search     // all round the bot
}

func newPathfinder(collision *sim.Collision) *pathfinder {
	r := &pathfinder{navMesh: sim.NewWalkways(collision)}
	r.budget = r.navMesh.NewBudget()
	r.field.Budget = r.budget
	r.farSearch.Budget = r.budget
	r.nearSearch.Budget = r.budget
	r.farSearch.Guess = func(n path.Node) float64 { return heuristicWeight * float64(r.navMesh.At(n).Dist(r.origin)) }
	return r
}

// reshape updates the navigation mesh after the level has changed within a box. The caller must then drop its goal.
func (r *pathfinder) reshape(within geom.Box) {
	r.navMesh.Changed(within)
	r.nearSearch.underWay = false
}

// setGoal reports whether anyone can stand near a place, and if so makes it the goal.
func (r *pathfinder) setGoal(place geom.Vec3) bool {
	node := r.navMesh.Nearest(place)
	if node == path.Nowhere {
		return false
	}
	r.end = node
	r.field.Begin(r.navMesh, node, maxPathNodes)
	r.farSearch.underWay = false
	r.nearSearch.underWay = false
	return true
}

// nextCorner returns where to walk to on the way to the goal. It is [path.Nowhere] if there is no way, or none so far.
func (r *pathfinder) nextCorner(feet geom.Vec3) (corner path.Node, finished bool) {
	field := &r.field
	if feet.Dist(r.navMesh.At(r.end)) > aStarDistance {
		if !r.farSearch.underWay {
			r.origin = feet
		}
		r.farSearch.start(r.navMesh, r.end, maxPathNodes)
		field = &r.farSearch.Field
	}
	here := r.navMesh.Nearest(feet)
	distance := field.Distance(here)
	if field.Paused() {
		return path.Nowhere, false
	}
	r.farSearch.underWay = false
	if math.IsInf(distance, 1) {
		return path.Nowhere, true
	}
	return r.navMesh.NextCorner(field, feet, here), true
}

// surroundings returns the field of all that is within a short walk, or nil if the search has yet to finish.
func (r *pathfinder) surroundings(feet geom.Vec3) *path.Field {
	r.nearSearch.start(r.navMesh, r.navMesh.Nearest(feet), maxExploreNodes)
	for range r.nearSearch.Nodes() { //nolint:revive // Visiting the nodes is what settles them.
	}
	if r.nearSearch.Paused() {
		return nil
	}
	r.nearSearch.underWay = false
	return &r.nearSearch.Field
}
