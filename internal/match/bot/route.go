package bot

import (
	"math"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	tickWork     = 10_000 // that its searches may do in a tick, in the units of a path.Budget
	strollNodes  = 2500   // among which it chooses where to look next
	journeyNodes = 30_000
	longWay      = 20  // metres, beyond which it searches toward itself, and not all round the goal
	haste        = 1.3 // by which that search overrates the way that is left
)

// A search is a field that goes on over several ticks if its budget runs out.
type search struct {
	path.Field
	underWay bool
}

// start begins the search, unless it is under way.
func (s *search) start(ways *path.Mesh, target path.Node, limit int) {
	if !s.underWay {
		s.Begin(ways, target, limit)
	}
	s.underWay = true
}

// router finds a bot's paths. It knows the level, as a player who has seen it before does.
type router struct {
	ways   *path.Mesh
	budget *path.Budget

	end     path.Node  // at the goal
	field   path.Field // all round the goal
	journey search     // from the goal toward the bot, for a long way
	origin  geom.Vec3  // where the bot stood when that began
	stroll  search     // all round the bot
}

func newRouter(solid *sim.Collision) *router {
	r := &router{ways: sim.NewWalkways(solid)}
	r.budget = r.ways.NewBudget()
	r.field.Budget = r.budget
	r.journey.Budget = r.budget
	r.stroll.Budget = r.budget
	r.journey.Guess = func(n path.Node) float64 { return haste * float64(r.ways.At(n).Dist(r.origin)) }
	return r
}

// reshape takes in a change of the level, after which there is no goal.
func (r *router) reshape(within geom.Box) {
	r.ways.Changed(within)
	r.stroll.underWay = false
}

// setGoal reports whether anyone can stand near a place, and if so makes it the goal.
func (r *router) setGoal(place geom.Vec3) bool {
	node := r.ways.Nearest(place)
	if node == path.Nowhere {
		return false
	}
	r.end = node
	r.field.Begin(r.ways, node, journeyNodes)
	r.journey.underWay = false
	r.stroll.underWay = false
	return true
}

// nextCorner returns where to walk to on the way to the goal. It is [path.Nowhere] if there is no way, or none so far.
func (r *router) nextCorner(feet geom.Vec3) (corner path.Node, finished bool) {
	field := &r.field
	if feet.Dist(r.ways.At(r.end)) > longWay {
		if !r.journey.underWay {
			r.origin = feet
		}
		r.journey.start(r.ways, r.end, journeyNodes)
		field = &r.journey.Field
	}
	here := r.ways.Nearest(feet)
	distance := field.Distance(here)
	if field.Paused() {
		return path.Nowhere, false
	}
	r.journey.underWay = false
	if math.IsInf(distance, 1) {
		return path.Nowhere, true
	}
	return r.ways.NextCorner(field, feet, here), true
}

// surroundings returns the field of all that is within a short walk, or nil if the search has yet to finish.
func (r *router) surroundings(feet geom.Vec3) *path.Field {
	r.stroll.start(r.ways, r.ways.Nearest(feet), strollNodes)
	for range r.stroll.Nodes() { //nolint:revive // Visiting the nodes is what settles them.
	}
	if r.stroll.Paused() {
		return nil
	}
	r.stroll.underWay = false
	return &r.stroll.Field
}
