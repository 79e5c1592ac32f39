package scene

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/backstage"
)

// This file is all that the engine can reach, through backstage.Of, and plugins cannot. None of it is API.
type (
	sceneDoor        = backstage.Door[sceneBackstage]
	shelfDoor[T any] = backstage.Door[shelfBackstage[T]]
)

// The door is checked here, since all its users are in other packages.
var _ func(*Scene) sceneBackstage = backstage.Of

type sceneBackstage struct{ Owner *Scene }

// Named returns the materials that the host is to finish, the oldest first.
func (b sceneBackstage) Named() []named { return b.Owner.named }

// Baked returns the map's light, to be read or set.
func (b sceneBackstage) Baked() *baked { return &b.Owner.baked }

type shelfBackstage[T any] struct{ Owner *Shelf[T] }

// Revised returns an item, and a revision that starts at 1 and grows with each Set. For the zero handle, both are zero.
func (b shelfBackstage[T]) Revised(h Handle[T]) (item T, revision int) {
	if h == 0 {
		return item, 0
	}
	return b.Owner.slots[h-1].item, b.Owner.slots[h-1].revision
}

// named is a material that has been asked for by name.
type named struct {
	Name     string
	Material Material
	Given    *assets.Material // or nil, if a file describes it
}

// baked is the light that never moves. Without it, all is in the open and unlit by lamps.
// Colours are stored as square roots, and those of lamps at a quarter.
type baked struct {
	// Ambient and Lamps are for meshes with a chart. Ambient is the share of the sky's light
	// that arrives, and in alpha, as it is, the share that nearby things leave. Lamps has
	// Ambient's brightness in alpha, so that it alone can serve at low quality.
	Ambient, Lamps Texture

	// LightGrid is for all else: a grid over a box, as pictures stacked along Z. Its texels
	// are like those of Lamps.
	LightGrid Texture
	Slices    int
	Within    geom.Box
}
