package sim

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// Mask is a collision mask: a set of the things that a collider can stop. A trace meets only the colliders whose mask
// overlaps its own.
type Mask uint8

// What can be stopped.
const (
	Movement Mask = 1 << iota
	Shots
	Sight
	Sound
)

// Shape is a solid, such as a *geom.Convex. A plugin may implement it, so it will never gain methods. Crates and
// shards rest on a convex shape, and on any other that also implements physics.Ground.
type Shape interface {
	Bounds() geom.Box
	Sweep(geom.Sweep) (geom.Hit, bool)
}

// Collider is a shape in the collision world.
type Collider struct {
	Shape Shape
	Stops Mask
	Owner Entity // 0 for the map's brushes
	// Moves says that the shape's bounds change from tick to tick. Every trace tests every such collider, so they
	// should be few. Paths take no notice of them.
	Moves bool
	// Within is optional, for a collider that moves: a box around its shape, which the plugin keeps up to date.
	// Traces that miss the box skip the collider so quickly that there can be hundreds.
	Within *geom.Box
}

// Contact is how a trace ended.
type Contact struct {
	Hit      bool      // whether anything was in the way
	Fraction float32   // the share of the way that was free, from 0 to 1
	At       geom.Vec3 // where the trace stopped, hit or not
	Normal   geom.Vec3 // of the surface that was hit
	Entity   Entity    // what was hit, if it belongs to an entity
	Head     bool      // whether a shot hit the head
}

func noHit(to geom.Vec3) Contact { return Contact{Fraction: 1, At: to} }

// shorten moves the contact to a hit, and reports true, if that hit is the nearest so far.
func (c *Contact) shorten(s geom.Sweep, hit geom.Hit, e Entity) bool {
	if c.Hit && hit.Fraction >= c.Fraction {
		return false
	}
	*c = Contact{Hit: true, Fraction: hit.Fraction, At: s.At(hit.Fraction), Normal: hit.Normal, Entity: e}
	return true
}

// Collision is the collision world, against which traces run. Anyone can query it, but only a World changes it.
type Collision struct {
	colliders []Collider // static
	movers    []Collider
	tree      geom.Tree
	bounds    geom.Box // of the tree
	now       *Snapshot
	rewind    rewind // set while a remote player's command runs
	stale     bool   // whether the tree must be rebuilt
	longDrops bool   // whether paths may include long drops, as in Quake's levels
}

// Collision returns the collision world.
func (w *World) Collision() *Collision { return &w.collision }

// AddCollider makes something solid. Colliders are not saved in snapshots, so a plugin whose colliders come and go
// keeps the facts in components, and adds or removes them again in [Rules.OnRestore].
func (w *World) AddCollider(c Collider) {
	if c.Moves {
		w.collision.movers = append(w.collision.movers, c)
		return
	}
	if c.Owner == 0 {
		w.lowerKillHeight(c.Shape)
	}
	w.collision.add(c)
	w.Emit(Reshape{c.Shape.Bounds()})
}

// RemoveColliders takes away all the colliders that an entity owns. [World.Despawn] does not do that.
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
	c.colliders = append(c.colliders, collider)
	c.stale = true
}

// Sweep moves a box, or a point, until it meets a collider that stops anything in the mask. It passes through
// people and enemies: to hit those, use [Collision.Shot].
func (c *Collision) Sweep(s geom.Sweep, mask Mask) Contact { return c.SweepAs(0, s, mask) }

// SweepAs is [Collision.Sweep] on behalf of an entity, such as a vehicle, whose own moving colliders are ignored.
func (c *Collision) SweepAs(self Entity, s geom.Sweep, mask Mask) Contact {
	contact := c.sweepStatic(s, mask)
	if len(c.movers) == 0 {
		return contact
	}
	around := sweptBox(s, contact.Fraction)
	for i := range c.movers {
		if mover := &c.movers[i]; mover.mayStop(self, mask, &around) {
			mover.clip(&contact, s, geom.Vec3{}, &around)
		}
	}
	return contact
}

// sweptBox returns the bounding box of a sweep, up to a fraction of its length.
func sweptBox(s geom.Sweep, fraction float32) geom.Box {
	const margin = 0.01 // metres
	return geom.BoxAround(s.From, s.At(fraction)).Grown(s.Half.Add(geom.V(margin, margin, margin)))
}

// mayStop is the broad-phase test of whether a moving collider could stop an entity's sweep within a box.
func (c *Collider) mayStop(self Entity, mask Mask, around *geom.Box) bool {
	return (c.Within == nil || c.Within.Overlaps(*around)) && c.Stops&mask != 0 && (self == 0 || c.Owner != self)
}

// clip shortens a sweep's contact to a moving collider. The collider is tested where it was before it moved by since.
func (c *Collider) clip(contact *Contact, s geom.Sweep, since geom.Vec3, around *geom.Box) {
	if box := c.Shape.Bounds(); box.Overlaps(*around) {
		if hit, ok := c.Shape.Sweep(geom.Sweep{From: s.From.Add(since), To: s.To.Add(since), Half: s.Half}); ok {
			contact.shorten(s, hit, c.Owner)
		}
	}
}

func (c *Collision) sweepStatic(s geom.Sweep, mask Mask) Contact {
	if c.stale {
		c.rebuild()
	}
	contact := noHit(s.To)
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

// Shot is a hitscan trace: it follows an instant shot until it meets a wall or someone's [Figure]. It passes through
// the shooter, their vehicle and dead players, and does no damage itself: give the contact's entity to [World.Hurt].
//
// The radius widens the shot against figures but not against walls, so it does not catch on corners. Called from a
// remote player's controller, it is lag-compensated: it meets others where that player saw them on their screen.
func (c *Collision) Shot(s State, shooter Entity, from, to geom.Vec3, radius float32) Contact {
	ray := geom.Sweep{From: from, To: to}
	vehicle := cmp.Or(VehicleOf(s, shooter), shooter)
	contact := c.sweepStatic(ray, Shots)
	seen := cmp.Or(c.rewind.nearest, s.state())
	way := sweptBox(ray, contact.Fraction)
	for i := range c.movers {
		mover := &c.movers[i]
		since := c.movedSinceSeen(mover.Owner)
		if around := (geom.Box{Min: way.Min.Add(since), Max: way.Max.Add(since)}); mover.mayStop(vehicle, Shots, &around) {
			mover.clip(&contact, ray, since, &around)
		}
	}
	var drawn Figure
	for e, nearest := range Figures.All(seen) {
		struck := contact
		figure := c.rewind.figure(e, nearest, ray, &drawn)
		seen.clipShot(&struck, ray, radius, e, figure)
		if struck.Entity != e || e == shooter || e == vehicle {
			continue
		}
		if s.state().Exists(e) && !isDeadPlayer(s, e) && !isDeadPlayer(seen, e) {
			contact = struck
		}
	}
	return contact
}

// movedSinceSeen returns how far an entity has moved from where a remote player saw it. It is zero unless such a
// player's command is running.
func (c *Collision) movedSinceSeen(e Entity) geom.Vec3 {
	if c.rewind.nearest != nil {
		if then, now := Places.Get(c.rewind.nearest, e), Places.Get(c.now, e); then != nil && now != nil {
			return now.At.Sub(then.At)
		}
	}
	return geom.Vec3{}
}

func (c *Collision) rebuild() {
	boxes := make([]geom.Box, len(c.colliders))
	for i, collider := range c.colliders {
		boxes[i] = collider.Shape.Bounds()
		c.bounds = c.bounds.Union(boxes[i])
		if i == 0 {
			c.bounds = boxes[i]
		}
	}
	c.tree = geom.NewTree(boxes)
	c.stale = false
}
