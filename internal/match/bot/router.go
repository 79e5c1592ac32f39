package bot

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const (
	squadBudget   = 6000 // of work in one tick for all of a squad's searches, in the units of a path.Budget
	searchLanes   = 3    // searches that run side by side, so that a long one does not hold up the rest
	minRouteNodes = 8000 // that a search may settle
	nodesPerMetre = 80   // more, by the distance to go
	maxGoalHeight = 12   // metres above the ground, as of someone who jumps or falls
)

// router finds the routes of a squad by A*, in the order in which they were asked for, within one budget.
type router struct {
	collision *sim.Collision
	mesh      *path.Mesh
	budget    *path.Budget
	lanes     [searchLanes]lane
	turn      int // counts the ticks, by which the lanes take turns to go first
	queue     []*route
}

// lane is one search, from the goal toward the bot.
type lane struct {
	path.Field
	route *route // nil if it is idle
	begun bool
	start path.Node
}

func newRouter(collision *sim.Collision) *router {
	r := &router{collision: collision, mesh: sim.NewWalkways(collision)}
	r.budget = r.mesh.NewBudget()
	for i := range r.lanes {
		l := &r.lanes[i]
		l.Budget = r.budget
		l.Guess = func(n path.Node) float64 { return heuristicWeight * float64(r.mesh.At(n).Dist(l.route.from)) }
	}
	return r
}

// request asks for a route. Asking again before its search has begun updates the two ends.
func (r *router) request(route *route, from, to geom.Vec3) {
	if !route.waiting {
		route.waiting = true
		r.queue = append(r.queue, route)
	}
	if r.laneOf(route) == nil {
		route.from = from
		route.to = to
	}
}

func (r *router) cancel(route *route) {
	if !route.waiting {
		return
	}
	route.waiting = false
	if l := r.laneOf(route); l != nil {
		l.route = nil
	} else {
		i := slices.Index(r.queue, route)
		r.queue = slices.Delete(r.queue, i, i+1)
	}
}

func (r *router) laneOf(route *route) *lane {
	for i := range r.lanes {
		if r.lanes[i].route == route {
			return &r.lanes[i]
		}
	}
	return nil
}

// reshape updates the mesh after the level has changed within a box, which restarts the searches.
func (r *router) reshape(within geom.Box) {
	r.mesh.Changed(within)
	for i := range r.lanes {
		r.lanes[i].begun = false
	}
}

// work spends one tick's budget.
func (r *router) work() {
	r.budget.Left = squadBudget
	r.turn++
	for i := range r.lanes {
		l := &r.lanes[(r.turn+i)%searchLanes]
		for r.budget.Left > 0 && (l.route != nil || len(r.queue) > 0) {
			if l.route == nil {
				l.route = r.queue[0]
				l.begun = false
				r.queue = slices.Delete(r.queue, 0, 1)
			}
			r.advance(l)
		}
	}
}

// advance continues a search until it finishes or the budget runs out.
func (r *router) advance(l *lane) {
	route := l.route
	if !l.begun {
		before := r.mesh.Work()
		l.start = r.nodeUnder(route.from)
		limit := minRouteNodes + int(nodesPerMetre*route.from.Dist(route.to))
		l.Begin(r.mesh, r.nodeUnder(route.to), min(limit, maxPathNodes))
		l.begun = true
		r.budget.Left -= r.mesh.Work() - before
	}
	distance := l.Distance(l.start)
	if l.Paused() {
		r.budget.Left = 0
		return
	}
	route.points = route.points[:0]
	route.next = 0
	route.goal = route.to
	route.waiting = false
	route.failed = math.IsInf(distance, 1)
	for n := l.start; !route.failed && n != path.Nowhere; n = l.Next(n) {
		route.points = append(route.points, r.mesh.At(n))
	}
	l.route = nil
}

// nodeUnder returns the node at a place, or on the ground below it. If there is none, as on top of a crate, it tries
// around the place.
func (r *router) nodeUnder(at geom.Vec3) path.Node {
	const aside = 2.5 // metres
	for _, offset := range [...]geom.Vec3{{}, {X: aside}, {X: -aside}, {Z: aside}, {Z: -aside}} {
		from := at.Add(offset)
		if node := r.mesh.Nearest(from); node != path.Nowhere {
			return node
		}
		ground := r.collision.Sweep(geom.Sweep{From: from.Raised(1), To: from.Raised(-maxGoalHeight)}, sim.Movement)
		if node := r.mesh.Nearest(ground.At); node != path.Nowhere {
			return node
		}
	}
	return path.Nowhere
}
