package scene

import (
	"iter"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/occlusion"
	"github.com/flinch-game/flinch/internal/base/privileged"
)

// This file holds what the engine can reach through privileged.Of, and plugins cannot. None of it is API.
type (
	sceneAccess        = privileged.Access[privilegedScene]
	shelfAccess[T any] = privileged.Access[privilegedShelf[T]]
)

// This checks at compile time that privileged.Of works for a Scene, since all its callers are in other packages.
var _ func(*Scene) privilegedScene = privileged.Of

type privilegedScene struct{ Owner *Scene }

// Named returns the materials that the host has to load, oldest first.
func (p privilegedScene) Named() []named { return p.Owner.named }

// Baked returns the map's baked lighting, to be read or set.
func (p privilegedScene) Baked() *baked { return &p.Owner.baked }

type privilegedShelf[T any] struct{ Owner *Shelf[T] }

// Revised returns an item, and a revision that starts at 1 and grows with each Set. For the zero handle, both are zero.
func (p privilegedShelf[T]) Revised(h Handle[T]) (item T, revision int) {
	if h == 0 {
		return item, 0
	}
	return p.Owner.slots[h-1].item, p.Owner.slots[h-1].revision
}

// named is a material that has been asked for by name.
type named struct {
	Name     string
	Material Material
	Given    *assets.Material // or nil, if a file describes it
}

// baked is a map's static lighting. Without it, everything is lit as if under open sky, with no lamps. Colours are stored as
// square roots, and lamp light at a quarter of its value.
type baked struct {
	// Ambient and Lamps are the lightmaps. Ambient holds the share of the sky's light that arrives, with linear ambient
	// occlusion in alpha. Lamps has Ambient's brightness in alpha, so that low quality needs only one texture.
	Ambient, Lamps Texture

	// LightGrid lights the meshes that have no lightmap. It is a 3D texture over the box Within, stored as Slices images stacked
	// along Z. Its texels are encoded like those of Lamps.
	LightGrid Texture
	Slices    int
	Within    geom.Box

	Stamps stamps

	// Occluders is the brushes that hide things. It is emptied for each frame, and set again if the map is drawn.
	Occluders *occlusion.Set
}

// stamps is the mesh of all of a map's stamps. A large city's is too big to keep beside the GPU's copy, so the shelf holds
// nil for its handle, and the renderer has it generated in chunks.
type stamps struct {
	Mesh              Mesh
	Vertices, Indices int                   // in all the chunks
	Chunks            iter.Seq[*model.Mesh] // Each has a lightmap, and is valid until the next.
}
