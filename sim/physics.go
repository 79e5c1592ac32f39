package sim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
)

// looseGravity is what loose things fall by, in metres a second squared. It lies
// between the real one, which looks floaty beside a jump, and the bodies' own.
const looseGravity = 13

// NewPhysics returns a physics world that holds the map's solids.
func NewPhysics(c *Collision) *physics.World {
	world := physics.NewWorld(geom.V(0, -looseGravity, 0))
	for _, collider := range c.colliders {
		if solid, ok := collider.Shape.(*geom.Convex); ok && collider.Owner == 0 && collider.Stops&Shots != 0 {
			world.AddStatic(solid)
		}
	}
	return world
}

// Physics returns the world's rigid bodies, which are stepped before the systems
// run. They are no part of a snapshot, so a plugin mirrors its own in components.
func (w *World) Physics() *physics.World {
	if w.physics == nil {
		w.physics = NewPhysics(&w.collision)
	}
	return w.physics
}
