package sim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
)

// rigidBodyGravity is in metres a second squared. It lies between real gravity, which looks floaty beside a jump, and
// the gravity of walking bodies.
const rigidBodyGravity = 13

// maxStatics is how many of a map's solids become static bodies at once, at about a kilobyte each. If it has more, they
// are streamed in, which allocates during play.
const maxStatics = 8192

// NewPhysics returns a new physics world for things that are only for show, such as shards. Its static shapes are
// those of the map's solids that stop anything in the mask. A match's own is [World.Physics].
func NewPhysics(c *Collision, mask Mask) *physics.World {
	world := physics.NewWorld(geom.V(0, -rigidBodyGravity, 0))
	var solids []*geom.Convex
	for _, collider := range c.colliders {
		if collider.Owner != 0 || collider.Stops&mask == 0 {
			continue
		}
		switch solid := collider.Shape.(type) {
		case *geom.Convex:
			solids = append(solids, solid)
		case physics.Ground:
			world.AddGround(solid)
		}
	}
	if len(solids) > maxStatics {
		world.AddGround(newSolidGround(solids))
		return world
	}
	for _, solid := range solids {
		world.AddStatic(solid)
	}
	return world
}

// solidGround lets a physics world stream in a map's solids as bodies come near them.
type solidGround struct {
	solids []*geom.Convex
	tree   geom.Tree
}

func newSolidGround(solids []*geom.Convex) *solidGround {
	boxes := make([]geom.Box, len(solids))
	for i, solid := range solids {
		boxes[i] = solid.Bounds()
	}
	return &solidGround{solids, geom.NewTree(boxes)}
}

func (g *solidGround) Near(pieces []int, box geom.Box) []int {
	g.tree.Sweep(geom.Sweep{From: box.Centre(), To: box.Centre(), Half: box.Size().Scale(0.5)}, func(i int) float32 {
		pieces = append(pieces, i)
		return 1
	})
	return pieces
}

func (g *solidGround) Piece(number int) *geom.Convex { return g.solids[number] }

// Physics returns the match's rigid bodies, which are stepped each tick before the systems run. They are not saved
// in snapshots, so a plugin copies the poses of its bodies into components, and back in [Rules.OnRestore].
// Contacts are lost that way, so after a restore the bodies move nearly, but not exactly, as they did before.
func (w *World) Physics() *physics.World {
	if w.physics == nil {
		w.physics = NewPhysics(&w.collision, Movement)
	}
	return w.physics
}
