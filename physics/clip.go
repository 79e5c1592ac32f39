package physics

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const thinPlate = 0.015 // metres

// findPoints fills c.points with the contact points for an axis. The frame placed is the one in which c.b lies.
func (c *collider) findPoints(best axis, placed *frame) {
	c.points = c.points[:0]
	switch best.kind {
	case faceOfA:
		c.addFace(best.a, false, -far, placed)
	case faceOfB:
		c.addFace(best.b, true, -far, placed)
	case twoEdges:
		c.addEdges(best, placed)
	}
}

// addEdges adds the contact point where two edges cross. Bodies rock about a single point, so it also adds the points
// of the face that would touch next.
func (c *collider) addEdges(best axis, placed *frame) {
	ea, eb := c.a.edges[best.a], c.b.edges[best.b]
	start := c.a.corners[ea.from]
	from := c.b.corners[eb.from]
	to := c.b.corners[eb.to]
	across := c.a.corners[ea.to].Sub(start).Cross(best.normal)
	at := from.Lerp(to, geom.Clamp(across.Dot(start.Sub(from))/across.Dot(to.Sub(from)), 0, 1))
	plane := geom.Plane{Normal: best.normal, Dist: best.normal.Dot(at) - best.gap}
	c.points = append(c.points, point{plane: plane, at: placed.toLocal(at)})

	faceA, faceB := c.a.facing(best.normal.Scale(-1)), c.b.facing(best.normal)
	if c.a.planes[faceA].Normal.Dot(best.normal) >= -c.b.planes[faceB].Normal.Dot(best.normal) {
		c.addFace(faceA, false, best.gap-levelTolerance/2, placed)
	} else {
		c.addFace(faceB, true, best.gap-levelTolerance/2, placed)
	}
}

// addFace adds the points of one hull that can touch a reference face on the other, except those whose separation is
// less than floor.
func (c *collider) addFace(face int, ofB bool, floor float32, placed *frame) {
	h, other := c.a, &c.b
	if ofB {
		h, other = other, h
	}
	plane := h.planes[face]
	toB := plane.Normal
	if ofB {
		toB = toB.Scale(-1)
	}
	speculativeDistance := c.speculativeDistance(toB)
	beyond := func(p geom.Vec3) bool {
		height := plane.Height(p)
		return height > speculativeDistance || height < floor
	}

	facing := other.facing(plane.Normal)
	incident := other.loop(facing)
	c.clip(h, face, other, incident)
	c.polygon = reducePoints(slices.DeleteFunc(c.polygon, beyond), plane, maxManifoldPoints-len(c.points))

	// A tumbling body may land on a corner of some other face, but not on the back of a thin plate.
	if speculativeDistance > 2*speculativeMargin && -other.planes[facing].Height(other.middle) > thinPlate/2 {
		c.clipped = c.clipped[:0]
		for i, p := range other.corners {
			if !beyond(p) && !slices.Contains(incident, int32(i)) && h.projectsOnto(face, p) {
				c.clipped = append(c.clipped, p)
			}
		}
		for len(c.clipped) > 0 && len(c.points)+len(c.polygon) < maxManifoldPoints {
			moveBestToFront(c.clipped, func(p geom.Vec3) float32 { return -plane.Height(p) })
			c.polygon = append(c.polygon, c.clipped[0])
			c.clipped = slices.Delete(c.clipped, 0, 1)
		}
	}

	if ofB {
		plane = geom.Plane{Normal: placed.axes.applyTranspose(plane.Normal), Dist: -plane.Height(placed.at)}
	}
	for _, p := range c.polygon {
		if !ofB {
			p = placed.toLocal(p)
		}
		c.points = append(c.points, point{plane: plane, at: p, planeOnB: ofB})
	}
}

// clip leaves in c.polygon the incident face clipped to the reference face, by the Sutherland-Hodgman algorithm.
func (c *collider) clip(h *hull, face int, other *hull, incident []int32) {
	polygon, kept := c.polygon[:0], c.clipped
	for _, i := range incident {
		polygon = append(polygon, other.corners[i])
	}
	loop, normal := h.loop(face), h.planes[face].Normal
	from := h.corners[loop[len(loop)-1]]
	for _, i := range loop {
		if len(polygon) == 0 {
			break
		}
		to := h.corners[i]
		outward := to.Sub(from).Cross(normal)
		p := polygon[len(polygon)-1]
		outP := outward.Dot(p.Sub(from))
		kept = kept[:0]
		for _, q := range polygon {
			outQ := outward.Dot(q.Sub(from))
			if outP*outQ < 0 {
				kept = append(kept, p.Lerp(q, outP/(outP-outQ)))
			}
			if outQ <= 0 {
				kept = append(kept, q)
			}
			p, outP = q, outQ
		}
		polygon, kept, from = kept, polygon, to
	}
	c.polygon, c.clipped = polygon, kept
}

// reducePoints is manifold reduction. It keeps the deepest point, and then repeatedly the one farthest from those
// kept. Four points would support a face, but a thin body rocks onto any point that was left out.
func reducePoints(points []geom.Vec3, plane geom.Plane, keep int) []geom.Vec3 {
	if len(points) <= keep {
		return points
	}
	moveBestToFront(points, func(p geom.Vec3) float32 { return -plane.Height(p) })
	for kept := 1; kept < keep; kept++ {
		moveBestToFront(points[kept:], func(p geom.Vec3) float32 {
			nearest := float32(far)
			for _, q := range points[:kept] {
				nearest = min(nearest, lengthSq(p.Sub(q)))
			}
			return nearest
		})
	}
	return points[:keep]
}

// moveBestToFront moves the point with the highest score to the front.
func moveBestToFront(points []geom.Vec3, score func(geom.Vec3) float32) {
	best, highest := 0, float32(-far)
	for i, p := range points {
		if s := score(p); s > highest {
			best, highest = i, s
		}
	}
	points[0], points[best] = points[best], points[0]
}
