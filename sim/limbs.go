package sim

import "github.com/flinch-game/flinch/geom"

// Limbs is the exact hitboxes of an animated entity, in the world's frame. The first capsule is its head. Capsules with
// a radius of zero are unused.
type Limbs [16]geom.Capsule

// An Anatomy works out an entity's limbs from its components, and changes nothing. For an entity that is not its
// plugin's, it returns false.
type Anatomy func(s *Snapshot, e Entity) (Limbs, bool)

// AddAnatomy gives limbs to entities whose [Figure] has a Reach. It is asked only
// when a shot passes within that reach, so animation costs a tick nothing else.
func (r *Rules) AddAnatomy(a Anatomy) {
	f := r.panicGuard
	r.anatomies = append(r.anatomies, func(s *Snapshot, e Entity) (limbs Limbs, known bool) {
		f.Run(func() { limbs, known = a(s, e) })
		return limbs, known
	})
}

// ShotAt tests a shot against one entity alone, ignoring walls and everyone else.
func ShotAt(s State, target Entity, from, to geom.Vec3, radius float32) Contact {
	contact := noHit(to)
	if figure := Figures.Get(s, target); figure != nil {
		s.state().clipShot(&contact, geom.Sweep{From: from, To: to}, radius, target, figure)
	}
	return contact
}

// clipShot shortens a contact to an entity's limbs, or to its figure if it has none.
func (s *Snapshot) clipShot(contact *Contact, ray geom.Sweep, radius float32, e Entity, figure *Figure) {
	if figure.Reach > 0 {
		bounds := geom.Capsule{A: figure.Legs.B, B: figure.Eye(), Radius: figure.Reach}
		if hit, near := bounds.Trace(ray.From, ray.To, radius); !near || hit.Fraction > contact.Fraction {
			return
		}
		for _, anatomy := range s.rules.anatomies {
			if limbs, known := anatomy(s, e); known {
				contact.clipToCapsules(limbs[:], ray, radius, e)
				return
			}
		}
	}
	figure.clip(contact, ray, radius, e)
}

// clipToCapsules shortens a contact to the first capsule that a swept sphere meets. parts[0] is the head.
func (c *Contact) clipToCapsules(parts []geom.Capsule, ray geom.Sweep, radius float32, owner Entity) {
	for i, part := range parts {
		if part.Radius == 0 {
			continue
		}
		if hit, ok := part.Trace(ray.From, ray.To, radius); ok && c.shorten(ray, hit, owner) {
			// A shot whose very centre is on the head counts, though its rim met a shoulder first.
			_, centred := parts[0].Trace(ray.From, ray.To, 0)
			c.Head = centred || i == 0
		}
	}
}
