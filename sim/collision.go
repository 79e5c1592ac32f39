package sim

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// Mask is a set of things that a collider can stop.
type Mask uint8

// What can be stopped.
const (
	Movement Mask = 1 << iota
	Shots
	Sight
	Sound
)

// Shape is a solid, such as a *geom.Convex. Loose things rest on one of another type if it is also a physics.Ground.
type Shape interface {
	Bounds() geom.Box
	Sweep(geom.Sweep) (geom.Hit, bool)
}

// Collider is a shape in the collision world.
type Collider struct {
	Shape Shape
	Stops Mask
	Owner Entity // nobody, for the map's brushes
	// Moves says that the shape's bounds change. Every trace tries all such, so
	// they should be few, and paths take no notice of them.
	Moves bool
	// Within is optional: where a shape that moves keeps its bounds. Traces then pass it by so quickly that there can be hundreds.
	Within *geom.Box
}

// Contact is how a trace ended.
type Contact struct {
	Hit      bool
	Fraction float32   // of the way that was free
	At       geom.Vec3 // where the trace stopped, hit or not
	Normal   geom.Vec3
	Entity   Entity // what was hit, if it belongs to an entity
	Head     bool
}

func clearPath(to geom.Vec3) Contact { return Contact{Fraction: 1, At: to} }

// shorten ends the contact at a hit, if that comes first.
func (c *Contact) shorten(s geom.Sweep, hit geom.Hit, e Entity) bool {
	if c.Hit && hit.Fraction >= c.Fraction {
		return false
	}
	*c = Contact{Hit: true, Fraction: hit.Fraction, At: s.At(hit.Fraction), Normal: hit.Normal, Entity: e}
	return true
}

// Collision is the world's solid matter, as traces see it. It can be asked, but
// only a World changes it.
type Collision struct {
	colliders []Collider // that stand still
	movers    []Collider
	tree      geom.Tree
	bounds    geom.Box // of the tree
	now       *Snapshot
	seen      hindsight // during a remote player's turn
	stale     bool
	sheer     bool // whether the way on may be a long drop, as in Quake's levels
}

// Collision returns the world's solid matter.
func (w *World) Collision() *Collision { return &w.collision }

// AddCollider makes something solid. Colliders are not part of a snapshot, so a
// plugin derives them from its components.
func (w *World) AddCollider(c Collider) {
	if c.Moves {
		w.collision.movers = append(w.collision.movers, c)
		return
	}
	if c.Owner == 0 {
		w.deepen(c.Shape)
	}
	w.collision.add(c)
	w.Emit(Reshape{c.Shape.Bounds()})
}

// RemoveColliders takes away all that an entity owns.
func (w *World) RemoveColliders(owner Entity) {
	if owner == 0 {
		return // nobody owns the map's brushes
	}
	var gone []geom.Box
	w.collision.colliders = slices.DeleteFunc(w.collision.colliders, func(c Collider) bool {
		if c.Owner == owner {
			gone = append(gone, c.Shape.Bounds())
		}
		return c.Owner == owner
	})
	w.collision.movers = slices.DeleteFunc(w.collision.movers, func(c Collider) bool { return c.Owner == owner })
	for _, box := range gone {
		w.collision.stale = true
		w.Emit(Reshape{box})
	}
}

func (c *Collision) add(collider Collider) {
	c.colliders, c.stale = append(c.colliders, collider), true
}

// Sweep moves a box until it meets a collider that stops anything in the mask.
func (c *Collision) Sweep(s geom.Sweep, mask Mask) Contact { return c.SweepAs(0, s, mask) }

// SweepAs is Sweep for an entity that moves, and is not stopped by its own colliders.
func (c *Collision) SweepAs(self Entity, s geom.Sweep, mask Mask) Contact {
	contact := c.sweepStill(s, mask)
	if len(c.movers) == 0 {
		return contact
	}
	around := sweptBox(s, contact.Fraction)
	for i := range c.movers {
		if mover := &c.movers[i]; mover.mayStop(self, mask, &around) {
			mover.stop(&contact, s, geom.Vec3{}, &around)
		}
	}
	return contact
}

// sweptBox returns the box around the first part of a sweep.
func sweptBox(s geom.Sweep, fraction float32) geom.Box {
	const margin = 0.01 // metres
	return geom.BoxAround(s.From, s.At(fraction)).Grown(s.Half.Add(geom.V(margin, margin, margin)))
}

// mayStop is the quick test of whether a collider that moves could stop someone's sweep within a box.
func (c *Collider) mayStop(self Entity, mask Mask, around *geom.Box) bool {
	return (c.Within == nil || c.Within.Overlaps(*around)) && c.Stops&mask != 0 && (self == 0 || c.Owner != self)
}

// stop ends a sweep's contact at a collider that moves, as it stood before it went on by a vector.
func (c *Collider) stop(contact *Contact, s geom.Sweep, since geom.Vec3, around *geom.Box) {
	if box := c.Shape.Bounds(); box.Overlaps(*around) {
		if hit, ok := c.Shape.Sweep(geom.Sweep{From: s.From.Add(since), To: s.To.Add(since), Half: s.Half}); ok {
			contact.shorten(s, hit, c.Owner)
		}
	}
}

func (c *Collision) sweepStill(s geom.Sweep, mask Mask) Contact {
	if c.stale {
		c.rebuild()
	}
	contact := clearPath(s.To)
	c.tree.Sweep(s, func(item int) float32 {
		if collider := &c.colliders[item]; collider.Stops&mask != 0 {
			if hit, ok := collider.Shape.Sweep(s); ok {
				contact.shorten(s, hit, collider.Owner)
			}
		}
		return contact.Fraction
	})
	return contact
}

// Bounds returns the box around all the colliders that stand still.
func (c *Collision) Bounds() geom.Box {
	if c.stale {
		c.rebuild()
	}
	return c.bounds
}

// Sees reports whether the line of sight between two points is clear.
func (c *Collision) Sees(from, to geom.Vec3) bool {
	return !c.Sweep(geom.Sweep{From: from, To: to}, Sight).Hit
}

// Shot follows a shot until it meets a wall, or the figure of anyone but the dead, the
// shooter and their vehicle. Its radius counts only against figures, so it is kind at corners.
// In a remote player's controllers, it meets others where that player saw them.
func (c *Collision) Shot(s State, shooter Entity, from, to geom.Vec3, radius float32) Contact {
	ray := geom.Sweep{From: from, To: to}
	vehicle := cmp.Or(VehicleOf(s, shooter), shooter)
	contact, seen := c.sweepStill(ray, Shots), cmp.Or(c.seen.then, s.state())
	way := sweptBox(ray, contact.Fraction)
	for i := range c.movers {
		mover := &c.movers[i]
		since := c.movedSinceSeen(mover.Owner)
		if around := (geom.Box{Min: way.Min.Add(since), Max: way.Max.Add(since)}); mover.mayStop(vehicle, Shots, &around) {
			mover.stop(&contact, ray, since, &around)
		}
	}
	var drawn Figure
	for e, nearest := range Figures.All(seen) {
		struck, figure := contact, c.seen.figure(e, nearest, ray, &drawn)
		if seen.stopShot(&struck, ray, radius, e, figure); struck.Entity != e || e == shooter || e == vehicle {
			continue
		}
		if s.state().Alive(e) && !fallen(s, e) && !fallen(seen, e) {
			contact = struck
		}
	}
	return contact
}

// movedSinceSeen returns how far an entity has gone from where a remote player saw it. Outside their turn, that is zero.
func (c *Collision) movedSinceSeen(e Entity) geom.Vec3 {
	if c.seen.then != nil {
		if then, now := Places.Get(c.seen.then, e), Places.Get(c.now, e); then != nil && now != nil {
			return now.At.Sub(then.At)
		}
	}
	return geom.Vec3{}
}

func (c *Collision) rebuild() {
	boxes := make([]geom.Box, len(c.colliders))
	for i, collider := range c.colliders {
		boxes[i] = collider.Shape.Bounds()
		if c.bounds = c.bounds.Union(boxes[i]); i == 0 {
			c.bounds = boxes[i]
		}
	}
	c.tree, c.stale = geom.NewTree(boxes), false
}
