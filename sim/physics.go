package sim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
)

// looseGravity is what loose things fall by, in metres a second squared. It lies
// between the real one, which looks floaty beside a jump, and the bodies' own.
const looseGravity = 13

// NewPhysics returns a physics world that holds those of the map's solids that stop anything in a mask.
func NewPhysics(c *Collision, mask Mask) *physics.World {
	world := physics.NewWorld(geom.V(0, -looseGravity, 0))
	for _, collider := range c.colliders {
		if collider.Owner != 0 || collider.Stops&mask == 0 {
			continue
		}
		switch solid := collider.Shape.(type) {
		case *geom.Convex:
			world.AddStatic(solid)
		case physics.Ground:
			world.AddGround(solid)
		}
	}
	return world
}

// Physics returns the world's rigid bodies, which are stepped before the systems
// run. They are no part of a snapshot, so a plugin mirrors its own in components.
// Contacts are not mirrored, so after a restore they move on nearly, but not exactly, as before.
func (w *World) Physics() *physics.World {
	if w.physics == nil {
		w.physics = NewPhysics(&w.collision, Movement)
	}
	return w.physics
}
