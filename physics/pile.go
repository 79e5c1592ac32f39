package physics

const (
	pinnedSpeed   = 0.5  // m/s: a faster body is not pinned, whatever presses on it
	pinnedLoad    = 20   // newtons per kilogram, past which a pinned body is solved as if it were heavier
	loadDecayTime = 0.8  // seconds; if it were short, load and stiffness would oscillate
	rockSpeed     = 0.25 // m/s: a plate in a pile that is slower than this is only rocking
	rockDamping   = 30   // the fraction of its spin that a rocking plate loses per second
	maxPlateRatio = 0.4  // the ratio of a body's inner radius to its outer, below which it is a plate
)

// stiffen is mass scaling: it adds inertia, but no weight, to each body that is pinned under far heavier ones.
// Impulses propagate slowly through a light body, so the heavy ones would sink through it and never come to rest.
func (w *World) stiffen(members []int32, manifolds []*manifold, seconds float32) {
	var heaviest float32
	for _, i := range members {
		b := &w.bodies[i]
		b.load *= 1 - seconds/loadDecayTime
		heaviest = max(heaviest, b.mass)
	}
	for _, m := range manifolds {
		if a, b := &w.bodies[m.a], &w.bodies[m.b]; a.state != fixed {
			force := m.load()
			a.load, b.load = max(a.load, force), max(b.load, force)
		}
	}
	for _, i := range members {
		b := &w.bodies[i]
		if lengthSq(b.velocity) > pinnedSpeed*pinnedSpeed {
			b.load = 0
		}
		if mass := min(b.load/pinnedLoad, heaviest); mass > b.mass {
			b.inverseMass = 1 / mass
			b.updateInertia()
		}
	}
}

// load returns the manifold's steady normal force, in newtons.
func (m *manifold) load() (force float32) {
	for i := range m.points {
		if p := &m.points[i]; p.loadedSubsteps >= warmStartAfter {
			force += p.force
		}
	}
	return force
}

// dampRocking stands in for the air between plates. Without it, a plate that lies across another's edge rocks for ever.
func (b *body) dampRocking(seconds float32) {
	s := b.shape
	if s.hull.inner < maxPlateRatio*s.outer && lengthSq(b.velocity)+lengthSq(b.spin)*s.outer*s.outer < rockSpeed*rockSpeed {
		b.spin = b.spin.Scale(1 / (1 + rockDamping*seconds))
	}
}
