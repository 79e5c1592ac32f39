package physics

const (
	pinnedSpeed = 0.5  // m/s: a faster body is not pinned, whatever presses on it
	pinnedLoad  = 20   // newtons for each kilogram, past which a pinned body is solved as heavier
	loadMemory  = 0.8  // seconds; were it short, load and stiffness would chase each other
	rockSpeed   = 0.25 // m/s: a plate in a pile that is slower is only rocking
	rockDamping = 30   // the share of its spin that it then loses, per second
	plateLike   = 0.4  // the ratio of a body's inner radius to its outer, below which it is a plate
)

// stiffen lends inertia, but no weight, to each body that is pinned under far heavier
// ones. Impulses pass slowly through a light body, so they would sink through it, and never rest.
func (w *World) stiffen(members []int32, manifolds []*manifold, seconds float32) {
	var heaviest float32
	for _, i := range members {
		b := &w.bodies[i]
		b.load *= 1 - seconds/loadMemory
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
		if square(b.velocity) > pinnedSpeed*pinnedSpeed {
			b.load = 0
		}
		if mass := min(b.load/pinnedLoad, heaviest); mass > b.mass {
			b.inverseMass = 1 / mass
			b.renewInertia()
		}
	}
}

// load returns the newtons that the manifold bears steadily.
func (m *manifold) load() (force float32) {
	for i := range m.points {
		if p := &m.points[i]; p.held >= settled {
			force += p.force
		}
	}
	return force
}

// dampRocking does the work of the air between plates. Without it, one that lies
// across another's edge is a seesaw with no friction.
func (b *body) dampRocking(seconds float32) {
	s := b.shape
	if s.hull.inner < plateLike*s.outer && square(b.velocity)+square(b.spin)*s.outer*s.outer < rockSpeed*rockSpeed {
		b.spin = b.spin.Scale(1 / (1 + rockDamping*seconds))
	}
}
