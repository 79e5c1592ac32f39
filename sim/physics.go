package sim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
)

// rigidBodyGravity is in metres a second squared. It lies between real gravity, which looks floaty beside a jump, and
// the gravity of walking bodies.
const rigidBodyGravity = 13

// NewPhysics returns a new physics world for things that are only for show, such as shards. Its static shapes are
// those of the map's solids that stop anything in the mask. A match's own is [World.Physics].
func NewPhysics(c *Collision, mask Mask) *physics.World {
	world := physics.NewWorld(geom.V(0, -rigidBodyGravity, 0))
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

// Physics returns the match's rigid bodies, which are stepped each tick before the systems run. They are not saved
// in snapshots, so a plugin copies the poses of its bodies into components, and back in [Rules.OnRestore].
// Contacts are lost that way, so after a restore the bodies move nearly, but not exactly, as they did before.
func (w *World) Physics() *physics.World {
	if w.physics == nil {
		w.physics = NewPhysics(&w.collision, Movement)
	}
	return w.physics
}
