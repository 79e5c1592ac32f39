package physics

import "github.com/flinch-game/flinch/geom"

const (
	speculativeMargin     = 0.004  // metres within which bodies at rest have speculative contacts: more than a step's fall from rest
	manifoldReuseDistance = 0.0015 // metres that a pair may shift and keep its manifold; new points in every step would keep it rocking
	levelTolerance        = 0.002  // metres within which a body is level with the top of a static
	minSidewaysTravel     = 0.01   // metres that a body must move sideways before it lands, for findFirstTouch to advance it
	minFloorCos           = 0.7    // the cosine of the steepest slope that counts as a static's top

	// Two bodies seldom swing their farthest corners straight at each other, so only this fraction of the swing is allowed for.
	swingFraction = 0.5
)

// collider is the narrow phase. It finds the contacts of one pair at a time, in the frame of the pair's first body.
type collider struct {
	up       geom.Vec3
	a        *hull
	b        hull
	relative frame     // of b
	travel   geom.Vec3 // of b in this step
	swingA   geom.Vec3 // each body's rotation in this step, times its radius
	swingB   geom.Vec3
	static   bool

	masks            []faceMask // scratch
	rising           []uint64
	polygon, clipped []geom.Vec3
	points           []point
}

// findContacts updates the manifold of each pair that has an awake body, and wakes the bodies that it touches.
func (w *World) findContacts(seconds float32) {
	w.unsettled = false
	w.arena, w.lastArena = w.lastArena, w.arena
	w.arena.reset()
	kept := 0
	for i := range w.pairs {
		p := &w.pairs[i]
		switch a, b := &w.bodies[p.a], &w.bodies[p.b]; {
		case a.state != moving && b.state != moving && !p.fresh:
			if m := p.manifold; m != nil {
				w.arena.store(p, &m.relative, m.points)
			}
		case !overlap(&a.bounds, &b.bounds):
			continue
		case w.collider.collide(p, a, b, seconds, &w.arena):
			w.wake(p.a)
			w.wake(p.b)
		default:
			p.manifold = nil
		}
		p.fresh = false
		if kept != i {
			w.pairs[kept] = *p
		}
		kept++
	}
	w.pairs = w.pairs[:kept]
}

// collide reports whether a pair can touch in this step, and if so gives it a manifold.
func (c *collider) collide(p *pair, a, b *body, seconds float32, into *arena) bool {
	c.a = &a.shape.hull
	c.static = a.state == fixed
	c.relative.setRelative(&a.frame, &b.frame)
	c.travel = a.axes.applyTranspose(b.velocity.Sub(a.velocity)).Scale(seconds)
	swinging := seconds
	if !c.static {
		swinging *= swingFraction
	}
	c.swingA = a.axes.applyTranspose(a.spin).Scale(swinging * a.shape.outer)
	c.swingB = a.axes.applyTranspose(b.spin).Scale(swinging * b.shape.outer)
	calm := lengthSq(c.travel)+lengthSq(c.swingA)+lengthSq(c.swingB) < speculativeMargin*speculativeMargin/4

	if m := p.manifold; m != nil {
		if calm && m.relative.near(&c.relative, b.shape.outer, manifoldReuseDistance) {
			into.store(p, &m.relative, m.points)
			return true
		}
	} else if n := p.axis; n != (geom.Vec3{}) {
		gap := b.shape.hull.minProjection(c.relative.axes.applyTranspose(n)) + c.relative.at.Dot(n) + c.a.minProjection(n.Scale(-1))
		if gap > c.speculativeDistance(n) {
			return false
		}
	}

	c.b.setTransformed(&b.shape.hull, &c.relative)
	placed := c.relative
	best, ok := c.findFirstTouch(&placed)
	p.axis = best.normal
	if !ok {
		return false
	}
	c.findPoints(best, &placed)
	if len(c.points) == 0 {
		return false
	}
	if p.manifold != nil {
		radius := b.shape.outer
		if !c.static {
			radius = min(radius, a.shape.outer)
		}
		p.manifold.matchPoints(c.points, &c.relative, radius)
	}
	into.store(p, &c.relative, c.points)
	return true
}

// speculativeDistance returns the widest gap along an axis that can close in this step.
func (c *collider) speculativeDistance(normal geom.Vec3) float32 {
	return speculativeMargin + max(0, -c.travel.Dot(normal)) + c.swingA.Cross(normal).Len() + c.swingB.Cross(normal).Len()
}

// findFirstTouch moves b along its path to where it first touches a (conservative advancement), and returns the axis
// there. Contacts found at b's current position would miss what it approaches at a slant, and hit what it only passes.
func (c *collider) findFirstTouch(placed *frame) (best axis, ok bool) {
	const maxAdvances = 3
	best = c.bestAxis()
	for range maxAdvances {
		closing := -c.travel.Dot(best.normal)
		if best.gap < speculativeMargin || closing < best.gap {
			break
		}
		slide := c.travel.Scale(best.gap / closing)
		if lengthSq(slide.Cross(best.normal)) < minSidewaysTravel*minSidewaysTravel {
			break
		}
		c.b.shift(slide)
		placed.at = placed.at.Add(slide)
		c.travel = c.travel.Sub(slide)
		best = c.bestAxis()
		if placed.at.Sub(c.relative.at).Dot(best.normal) > best.gap+speculativeMargin {
			return best, false // b has moved clear, along an axis that does not separate the bodies yet
		}
	}
	return best, best.gap <= c.speculativeDistance(best.normal)
}
