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

// findSpawnPoints flood-fills the walkable ground from the map's starts, and returns the starts followed by the points
// found, nearest first. Only a deathmatch uses more than the first start.
func (w *World) findSpawnPoints() (spawnPoints []Place) {
	seen := map[[3]float64]bool{}
	add := func(at geom.Vec3, yaw, depth float32) {
		feet, found := w.dropToGround(at, depth)
		cell := [...]float64{math.Round(float64(feet.X / spawnSpacing)), math.Round(float64(feet.Y / bodyHeight)), math.Round(float64(feet.Z / spawnSpacing))}
		if found && !seen[cell] && !w.hazardous(feet) {
			seen[cell] = true
			spawnPoints = append(spawnPoints, Place{At: feet, Yaw: yaw})
		}
	}
	for e := range Starts.All(w) {
		if start := Places.Get(w, e); w.match().Mode == Deathmatch || len(spawnPoints) == 0 {
			add(w.sweepHull(start.At, geom.V(0, stepHeight, 0)).At, start.Yaw, maxSpawnDrop)
		}
	}
	for i := 0; i < len(spawnPoints) && len(spawnPoints) < maxSpawnPoints; i++ {
		raised := w.sweepHull(spawnPoints[i].At, geom.V(0, stepHeight, 0)).At
		for _, way := range [...]geom.Vec3{{X: spawnSpacing}, {X: -spawnSpacing}, {Z: spawnSpacing}, {Z: -spawnSpacing}} {
			if step := w.sweepHull(raised, way); !step.Hit {
				add(step.At, spawnPoints[i].Yaw, 2*stepHeight)
			}
		}
	}
	return spawnPoints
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

// chooseSpawnPoint returns where a player spawns. In a solo match that is the first start, and in co-op the free spawn
// point nearest to it. In a deathmatch it is a random one at a safe distance from every opponent, or else the furthest.
func (w *World) chooseSpawnPoint(player Entity) (best Place) {
	for e := range Starts.All(w) {
		best = *Places.Get(w, e)
		break
	}
	if w.match().Mode == Solo || len(w.spawnPoints) == 0 {
		return best
	}
	others := w.otherBodyPositions(player)
	first := 0
	enough := float32(0)
	bestGap := float32(-1)
	if w.match().Mode == Deathmatch && len(others) > 0 {
		first = w.rng.IntN(len(w.spawnPoints))
		enough = safeSpawnDistance
	}
	for i := range w.spawnPoints {
		spawnPoint := w.spawnPoints[(first+i)%len(w.spawnPoints)]
		nearest, gap := nearestBody(spawnPoint.At, others, max(bestGap, spawnSpacing-0.05))
		if gap <= bestGap || !w.isSpawnPointUsable(spawnPoint.At) {
			continue
		}
		best, bestGap = spawnPoint, gap
		if enough > 0 {
			best.Yaw, _ = nearest.Sub(spawnPoint.At).Angles()
		}
		if gap > enough {
			break
		}
	}
	return best
}

// isSpawnPointUsable reports whether a spawn point still has ground under it, and nothing parked on it.
func (w *World) isSpawnPointUsable(feet geom.Vec3) bool {
	_, found := w.dropToGround(feet, stepHeight)
	return found
}

// otherBodyPositions returns the positions of all living bodies except self.
func (w *World) otherBodyPositions(self Entity) (all []geom.Vec3) {
	for e := range Bodies.All(w) {
		if p := Places.Get(w, e); p != nil && e != self && !isDeadPlayer(w, e) {
			all = append(all, p.At)
		}
	}
	return all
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
