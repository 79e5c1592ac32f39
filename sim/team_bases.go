package sim

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// These tune the layout of bases on a map that does not place its own. Distances are in steps of spawnSpacing.
const (
	maxLayoutPoints = 2048 // about 3,200 square metres
	minLayoutPoints = 200
	maxStartsTried  = 32
	maxBaseSteps    = 72 // from one base to the next, which is a run of 15 seconds
	baseClearance   = 2  // around a base, beyond which more room does not count
	middleClearance = 4
	clearanceWeight = 6 // how much further away a point may be for each step of clearance
	fairnessWeight  = 3 // likewise, for each step by which it is nearer to one base than to another
)

// teamLayout is the part of a map on which teams play.
type teamLayout struct {
	ground *groundGrid
	bases  []Place // indexed by Team; the first is the middle
}

// Base returns a team's home: open ground, facing the way to the middle. It is the map's start for that team if there is
// one. Otherwise the bases are far apart, on the ground around one of the starts.
//
// For no team, Base returns the middle: open ground that is about as far on foot from each base. Only a world that runs
// the match knows the bases, so keep in a component what players must see.
func (w *World) Base(t Team) Place {
	if !w.hasTeam(t) {
		t = 0
	}
	return w.teamLayout().bases[t]
}

func (w *World) teamLayout() *teamLayout {
	if w.layout == nil {
		w.layout = w.layOutBases(max(2, len(w.ModeRules().Teams)))
	}
	return w.layout
}

func (w *World) layOutBases(teams int) *teamLayout {
	placed := w.teamStarts(teams)
	g := w.newGroundGrid(maxLayoutPoints)
	points := make([]int, teams) // of the bases
	var fixed []int
	for i := range points {
		points[i] = -1
		if start, ok := placed[Team(i+1)]; ok {
			if point, found := g.addStart(start); found {
				points[i] = point
				fixed = append(fixed, point)
			}
		}
	}
	if len(fixed) == 0 {
		g = w.roomyGround()
	}
	a := &teamLayout{ground: g.fill(), bases: slices.Repeat([]Place{w.firstStart()}, teams+1)}
	if len(g.points) == 0 {
		return a
	}

	clearances := g.clearances()
	taken := slices.Clone(fixed)
	for i := range points {
		if points[i] < 0 {
			points[i] = g.furthestFrom(taken, clearances)
			taken = append(taken, points[i])
		}
	}
	if len(fixed) == 0 && len(w.ModeRules().Teams) > 0 { // Few maps are symmetric, so no team always gets the better base.
		w.rng.Shuffle(teams, func(i, j int) { points[i], points[j] = points[j], points[i] })
	}
	middle := g.middleOf(points, clearances)
	a.bases[0] = g.points[middle]
	stepsToMiddle := g.stepsFrom(middle)
	for i, point := range points {
		base := g.points[point]
		if !slices.Contains(fixed, point) {
			base.Yaw = g.yawAlong(point, stepsToMiddle)
		}
		a.bases[i+1] = base
	}
	return a
}

// roomyGround returns the ground around the first start that has room for a match, or else the largest that it has tried.
// The first start may be shut in, as in a porch behind a door.
func (w *World) roomyGround() *groundGrid {
	largest := w.newGroundGrid(maxLayoutPoints)
	tried := 0
	for e := range Starts.All(w) {
		if g := w.newGroundGrid(maxLayoutPoints, *Places.Get(w, e)).fill(); len(g.points) > len(largest.points) {
			largest = g
		}
		tried++
		if len(largest.points) >= minLayoutPoints || tried == maxStartsTried {
			break
		}
	}
	return largest
}

// teamStarts returns the first start that the map has for each team.
func (w *World) teamStarts(teams int) map[Team]Place {
	starts := map[Team]Place{}
	for e, start := range Starts.All(w) {
		if _, known := starts[start.Team]; !known && start.Team >= 1 && int(start.Team) <= teams {
			starts[start.Team] = *Places.Get(w, e)
		}
	}
	return starts
}

// furthestFrom returns open ground that is far on foot from some points, or without any from the grid's start.
func (g *groundGrid) furthestFrom(points, clearances []int) int {
	if len(points) == 0 {
		points = []int{0}
	}
	steps := g.stepsFrom(points...)
	return g.best(func(i int) float32 {
		if steps[i] == 0 || steps[i] > maxBaseSteps {
			return 0
		}
		direct := float32(unreached)
		for _, point := range points {
			direct = min(direct, g.straightSteps(i, point))
		}
		return float32(steps[i]+clearanceWeight*min(clearances[i], baseClearance)) + direct
	})
}

// middleOf returns open ground that is near to all of some points, and no nearer to one than to another. A path along the
// grid is too long on a diagonal, so each distance is the sum of that and of the straight line.
func (g *groundGrid) middleOf(points, clearances []int) int {
	steps := make([][]int, len(points))
	for i, point := range points {
		steps[i] = g.stepsFrom(point)
	}
	distances := make([]float32, len(points))
	return g.best(func(i int) float32 {
		for j, point := range points {
			distances[j] = g.straightSteps(i, point)
			if steps[j][i] == unreached {
				distances[j] *= 3
			} else {
				distances[j] += float32(steps[j][i])
			}
		}
		furthest := slices.Max(distances)
		unfairness := furthest - slices.Min(distances)
		return float32(clearanceWeight*min(clearances[i], middleClearance)) - furthest - fairnessWeight*unfairness
	})
}

func (g *groundGrid) straightSteps(a, b int) float32 {
	return g.points[a].At.Dist(g.points[b].At) / spawnSpacing
}

// yawAlong returns the yaw from a point toward the point in sight that has the fewest steps left to go.
func (g *groundGrid) yawAlong(from int, stepsLeft []int) float32 {
	const sightHeight = 1 // metres
	eye := g.points[from].At.Raised(sightHeight)
	ahead := from
	for i, point := range g.points {
		if stepsLeft[i] < stepsLeft[ahead] && g.world.collision.Sees(eye, point.At.Raised(sightHeight)) {
			ahead = i
		}
	}
	yaw, _ := g.points[ahead].At.Sub(g.points[from].At).Angles()
	return geom.WrapAngle(yaw)
}
