package sim

import (
	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
)

// NewWalkways returns a navigation mesh of where bodies can walk, for finding paths. Keep it in a [Cache], and pass on
// to it the box of each [Reshape].
func NewWalkways(c *Collision) *path.Mesh {
	maxDrop := float32(2) // metres
	if c.longDrops {
		maxDrop = 12
	}
	return path.NewMesh(obstacles{c}, path.Walker{Width: bodyWidth, Height: bodyHeight, Step: stepHeight, Drop: maxDrop, Steepest: minGroundNormalY})
}

// obstacles is the static colliders that stop movement, as the navigation mesh sees them.
type obstacles struct{ *Collision }

func (o obstacles) Sweep(s geom.Sweep) (geom.Hit, bool) {
	contact := o.sweepStatic(s, Movement)
	return geom.Hit{Fraction: contact.Fraction, Normal: contact.Normal}, contact.Hit
}

func (o obstacles) SweepAll(hits []geom.Hit, s geom.Sweep) []geom.Hit {
	if o.stale {
		o.rebuild()
	}
	o.tree.Sweep(s, func(item int) float32 {
		if collider := &o.colliders[item]; collider.Stops&Movement != 0 {
			if hit, ok := collider.Shape.Sweep(s); ok {
				hits = append(hits, hit)
			}
		}
		return 1
	})
	return hits
}
