package physics

import "github.com/flinch-game/flinch/geom"

const (
	nearby    = 0.004  // metres within which bodies at rest have contacts: more than a step's fall from rest
	unchanged = 0.0015 // metres that a pair may shift and keep its manifold; ever new points would keep it rocking
	flush     = 0.002  // metres within which a body is level with the top of a static
	askew     = 0.01   // metres that a body must move sideways before it lands, for that to matter
	floorLike = 0.7    // the cosine of the steepest slope that counts as a top

	// Two bodies seldom swing their farthest corners straight at each other, so only this share is allowed for.
	swingShare = 0.5
)

// collider finds the contacts of one pair at a time, in the frame of the pair's first body.
type collider struct {
	up       geom.Vec3
	a        *hull
	b        hull
	relative frame     // of b
	travel   geom.Vec3 // of b in this step
	swingA   geom.Vec3 // each body's turn in this step, times its radius
	swingB   geom.Vec3
	static   bool

	masks            []faceMask // scratch
	rising           []uint64
	polygon, clipped []geom.Vec3
	points           []point
}

// findContacts renews the manifold of each pair with a body awake, and wakes what that touches.
func (w *World) findContacts(seconds float32) {
	w.unsettled, w.arena, w.lastArena = false, w.lastArena, w.arena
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
	c.a, c.static = &a.shape.hull, a.state == fixed
	c.relative.setRelative(&a.frame, &b.frame)
	c.travel = a.axes.undo(b.velocity.Sub(a.velocity)).Scale(seconds)
	swinging := seconds
	if !c.static {
		swinging *= swingShare
	}
	c.swingA = a.axes.undo(a.spin).Scale(swinging * a.shape.outer)
	c.swingB = a.axes.undo(b.spin).Scale(swinging * b.shape.outer)
	calm := square(c.travel)+square(c.swingA)+square(c.swingB) < nearby*nearby/4

	if m := p.manifold; m != nil {
		if calm && m.relative.near(&c.relative, b.shape.outer, unchanged) {
			into.store(p, &m.relative, m.points)
			return true
		}
	} else if n := p.axis; n != (geom.Vec3{}) {
		gap := b.shape.hull.lowest(c.relative.axes.undo(n)) + c.relative.at.Dot(n) + c.a.lowest(n.Scale(-1))
		if gap > c.reach(n) {
			return false
		}
	}

	c.b.place(&b.shape.hull, &c.relative)
	placed := c.relative
	best, ok := c.meet(&placed)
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
		p.manifold.handOver(c.points, &c.relative, radius)
	}
	into.store(p, &c.relative, c.points)
	return true
}

// reach returns the widest gap along an axis that can close in this step.
func (c *collider) reach(normal geom.Vec3) float32 {
	return nearby + max(0, -c.travel.Dot(normal)) + c.swingA.Cross(normal).Len() + c.swingB.Cross(normal).Len()
}

// meet slides b along its way to where it first touches a, and returns the axis there.
// Contacts taken where b is now would miss what it comes to at a slant, and hit what it only passes.
func (c *collider) meet(placed *frame) (best axis, ok bool) {
	const mostSlides = 3
	best = c.bestAxis()
	for range mostSlides {
		closing := -c.travel.Dot(best.normal)
		if best.gap < nearby || closing < best.gap {
			break
		}
		slide := c.travel.Scale(best.gap / closing)
		if square(slide.Cross(best.normal)) < askew*askew {
			break
		}
		c.b.shift(slide)
		placed.at, c.travel = placed.at.Add(slide), c.travel.Sub(slide)
		best = c.bestAxis()
		if placed.at.Sub(c.relative.at).Dot(best.normal) > best.gap+nearby {
			return best, false // it has slid clear, along an axis that does not part them yet
		}
	}
	return best, best.gap <= c.reach(best.normal)
}
