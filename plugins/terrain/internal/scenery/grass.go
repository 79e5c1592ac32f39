package scenery

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
	"github.com/flinch-game/flinch/scene"
)

const (
	patchShare  = 1.0 / 3 // the side of a patch, as a share of the grass's range
	tuftBlades  = 3
	bladeHeight = 0.46 // metres, of the tallest
	flowerShare = 0.008
)

var petals = [...]colour.RGBA{0xffffffff, 0xffffffff, 0xffd83cff, 0xb9a4ffff}

// grass draws patches of blades, one triangle each, which grass_shape.glsl turns to the eye and bends in the wind. A
// patch's tufts come in a fixed order, and later ones fade out at a shorter distance, so a distant patch needs only its
// first tufts: each level of detail has half of those of the level below. A vertex's U is the distance at which its
// blade is gone, and its V is its height over the root.
type grass struct {
	land      *landscape.Land
	detail    *detail
	patches   quadtree
	meshCache meshCache
}

func (g *grass) reset(l *landscape.Land, d *detail) {
	g.land = l
	g.detail = d
	g.patches = newQuadtree(l, patchShare*d.grassReach, 0)
	g.meshCache.evictUnused()
}

func (g *grass) draw(sc *scene.Scene, from viewpoint, material scene.Material) {
	const around = int(1 / patchShare)
	q := &g.patches
	x, z := int((from.x-q.origin.X)/q.side), int((from.z-q.origin.Z)/q.side)
	for j := max(z-around, 0); j <= min(z+around, q.rows-1); j++ {
		for i := max(x-around, 0); i <= min(x+around, q.columns-1); i++ {
			t := tile{x: i, z: j}
			away := q.distance(t, from)
			if away >= g.detail.grassReach {
				continue
			}
			for g.fadeDistance(1/float32(int(2)<<t.level)) <= away {
				t.level++
			}
			if m := g.meshCache.get(sc, t, g.build); len(m.Indices) > 0 {
				sc.Draw(scene.Object{Mesh: m.handle, Material: material, NoShadow: true})
			}
		}
	}
	g.meshCache.evictUnused()
}

// fadeDistance returns the distance at which a tuft has shrunk away, given the share of its patch that comes before it.
func (g *grass) fadeDistance(share float32) float32 {
	return min(g.detail.grassFalloff/geom.Sqrt(share), g.detail.grassReach)
}

func (g *grass) build(m *cachedMesh, t tile) {
	if len(g.land.Grass) == 0 {
		return
	}
	l := g.land
	side := g.patches.side
	size := extent(g.land)
	corner := g.patches.corner(tile{x: t.x, z: t.z})
	tufts := int(side * side * g.detail.blades / tuftBlades)
	for n := range tufts >> t.level {
		rng := rngAt(t.x, t.z, n)
		at := corner.Along(geom.V(rng.float(), 0, rng.float()), side)
		off := at.Sub(l.Origin)
		if off.X > size.X || off.Z > size.Z {
			continue
		}
		x, z := int(off.X/l.Cell+rng.float()), int(off.Z/l.Cell+rng.float()) // either neighbour, so that no cell shows
		density := float32(l.Grass[min(z, l.Rows-1)*l.Columns+min(x, l.Columns-1)]) / 255
		if rng.float() >= density || l.Height(at) < l.Water {
			continue
		}
		height := bladeHeight * (0.4 + 0.6*density) * (0.55 + 0.45*tilingNoise(at.X/3, at.Z/3, noPeriod))
		g.addTuft(&m.Mesh, model.Vertex{At: at, Normal: normalAt(&l.Ground, x, z, 1), U: g.fadeDistance(float32(n+1) / float32(tufts))}, height, &rng)
	}
}

// addTuft leaves blades unpainted. A flower is a triangle of its own at a tip, and has a colour.
func (g *grass) addTuft(m *model.Mesh, middle model.Vertex, height float32, rng *placeRNG) {
	const spread, lean = 0.16, 1.1 // metres; and a share of the height
	for range tuftBlades {
		root, way := middle, geom.V(rng.float()-0.5, 0, rng.float()-0.5)
		root.At = root.At.Along(way, spread)
		root.At.Y = g.land.Height(root.At)
		tip := root
		tip.V = height * (0.6 + 0.4*rng.float())
		tip.At = tip.At.Along(way, lean*tip.V).Raised(tip.V)
		addTriangle(m, root, root, tip)
		if rng.float() < flowerShare {
			tip.Colour = petals[int(rng.float()*float32(len(petals)))]
			addTriangle(m, tip, tip, tip)
		}
	}
}

func addTriangle(m *model.Mesh, a, b, c model.Vertex) {
	first := uint32(len(m.Vertices))
	m.Vertices = append(m.Vertices, a, b, c)
	m.Indices = append(m.Indices, first, first+1, first+2)
}
