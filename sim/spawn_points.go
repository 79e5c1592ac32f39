package sim

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// A spawn point is a place at which a player can enter a multiplayer match.
const (
	spawnSpacing      = 1.25 // metres between two spawn points
	maxSpawnDrop      = 300  // metres to the ground, from a start that is in the air
	safeSpawnDistance = 15   // metres from every opponent
	overrunDistance   = 8    // metres from a base, within which an opponent makes its team spawn elsewhere
	maxSpawnPoints    = 1024
)

// AddHazard keeps spawn points off harmful ground, such as lava. When a shared match begins, the function is called for
// each candidate, and reports whether someone whose feet were there would be hurt.
func (r *Rules) AddHazard(threatens func(w *World, feet geom.Vec3) bool) {
	f := r.panicGuard
	r.hazards = append(r.hazards, func(w *World, feet geom.Vec3) (threatened bool) {
		f.Run(func() { threatened = threatens(w, feet) })
		return threatened
	})
}

func (w *World) hazardous(feet geom.Vec3) bool {
	return slices.ContainsFunc(w.rules.hazards, func(threatens func(*World, geom.Vec3) bool) bool { return threatens(w, feet) })
}

// findSpawnPoints returns the walkable ground around the map's starts, nearest first. Teams keep near their bases, and
// players who do not fight each other to the first start.
func (w *World) findSpawnPoints() []Place {
	mode := w.ModeRules()
	if len(mode.Teams) > 0 {
		return w.teamLayout().ground.points
	}
	g := w.newGroundGrid(maxSpawnPoints)
	for e := range Starts.All(w) {
		if mode.Versus || len(g.points) == 0 {
			g.addStart(*Places.Get(w, e))
		}
	}
	return g.fill().points
}

func (w *World) firstStart() Place {
	for e := range Starts.All(w) {
		return *Places.Get(w, e)
	}
	return Place{}
}

// chooseSpawnPoint returns where a player spawns. In a solo match that is the first start. Otherwise it is where the mode
// asks, or at their team's base unless opponents are there, or else at one of the spawn points.
func (w *World) chooseSpawnPoint(player Entity) Place {
	if w.match().Mode == Solo {
		return w.firstStart()
	}
	bodies, opponents := w.otherBodyPositions(player)
	wanted := w.ModeRules().Spawn(w, player)
	if team := TeamOf(w, player); wanted == (Place{}) && team != 0 {
		if _, gap := nearestBody(w.Base(team).At, opponents, 0); gap > overrunDistance {
			wanted = w.Base(team)
		}
	}
	if wanted != (Place{}) {
		if place, found := w.freeGroundNear(wanted, bodies); found {
			return place
		}
	}
	return w.safestSpawnPoint(bodies, opponents)
}

// freeGroundNear returns the ground nearest on foot to a place, on which no body stands.
func (w *World) freeGroundNear(wanted Place, bodies []geom.Vec3) (place Place, found bool) {
	g := w.newGroundGrid(maxSpawnPoints, wanted)
	for i := 0; i < len(g.points); i++ {
		if isFree(g.points[i].At, bodies) {
			return g.points[i], true
		}
		g.expand()
	}
	return Place{}, false
}

// safestSpawnPoint returns a random free spawn point at a safe distance from every opponent, or else the furthest, facing
// the nearest of them. Without opponents it returns the first that is free.
func (w *World) safestSpawnPoint(bodies, opponents []geom.Vec3) Place {
	best := w.firstStart()
	bestGap := float32(-1)
	first := 0
	if len(opponents) > 0 && len(w.spawnPoints) > 0 {
		first = w.rng.IntN(len(w.spawnPoints))
	}
	for i := range w.spawnPoints {
		spawnPoint := w.spawnPoints[(first+i)%len(w.spawnPoints)]
		nearest, gap := nearestBody(spawnPoint.At, opponents, max(bestGap, 0))
		if !isFree(spawnPoint.At, bodies) {
			gap = 0
		}
		if gap <= bestGap || !w.isSpawnPointUsable(spawnPoint.At) {
			continue
		}
		best = spawnPoint
		bestGap = gap
		if len(opponents) > 0 {
			best.Yaw, _ = nearest.Sub(spawnPoint.At).Angles()
		}
		if gap > safeSpawnDistance {
			break
		}
	}
	return best
}

func isFree(feet geom.Vec3, bodies []geom.Vec3) bool {
	_, gap := nearestBody(feet, bodies, spawnSpacing-0.05)
	return gap > 0
}

// isSpawnPointUsable reports whether a spawn point still has ground under it, and nothing parked on it.
func (w *World) isSpawnPointUsable(feet geom.Vec3) bool {
	_, found := w.dropToGround(feet, stepHeight)
	return found
}

// otherBodyPositions returns the positions of all living bodies except self, and where players fight each other those of
// the bodies that are no allies.
func (w *World) otherBodyPositions(self Entity) (all, opponents []geom.Vec3) {
	for e := range Bodies.All(w) {
		p := Places.Get(w, e)
		if p == nil || e == self || isDeadPlayer(w, e) {
			continue
		}
		all = append(all, p.At)
		if w.ModeRules().Versus && !Allied(w, self, e) {
			opponents = append(opponents, p.At)
		}
	}
	return all, opponents
}

// nearestBody returns the body nearest to a spawn point, and its distance. The distance is 0 if any body is closer than
// minGap.
func nearestBody(feet geom.Vec3, bodies []geom.Vec3, minGap float32) (nearest geom.Vec3, gap float32) {
	square := float32(math.MaxFloat32)
	for _, body := range bodies {
		to := body.Sub(feet)
		if geom.Abs(to.Y) < bodyHeight {
			to.Y = 0
		}
		if d := to.Dot(to); d < minGap*minGap {
			return body, 0
		} else if d < square {
			nearest, square = body, d
		}
	}
	return nearest, geom.Sqrt(square)
}
