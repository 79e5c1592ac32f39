package scenery

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
	"github.com/flinch-game/flinch/scene"
)

const (
	propSplit    = 0.7
	maxPropTiles = 512       // a side of the landscape
	minPropSize  = 1.0 / 150 // a share of its distance; a smaller prop is culled
	maxWidening  = 1.8       // the factor by which a tree may widen to stand in for those left out
)

// props draws the trees and rocks, batched into one mesh for each tile. A vertex's U is how far the wind moves it, and
// its V is its tree's phase in a gust.
type props struct {
	land      *landscape.Land
	detail    *detail
	tiles     quadtree
	meshCache meshCache
	models    *models
	byTile    [][]prop // in each of the smallest tiles, row by row
	found     []prop
}

type prop struct {
	*landscape.Prop
	kind *kind
}

func (g *props) reset(l *landscape.Land, d *detail) {
	size := extent(l)
	g.land = l
	g.detail = d
	g.tiles = newQuadtree(l, max(d.propTileSize, size.X/maxPropTiles, size.Z/maxPropTiles), propSplit)
	g.byTile = make([][]prop, g.tiles.columns*g.tiles.rows)
	if g.models == nil {
		g.models = newModels()
	}
	for i := range l.Trees {
		g.insert(&l.Trees[i], g.species(&l.Trees[i]))
	}
	for i, rock := range l.Rocks {
		g.insert(&l.Rocks[i], &g.models.rocks[int(rock.Shape)%len(g.models.rocks)])
	}
	g.meshCache.evictUnused()
}

// species chooses a tree's kind. Kinds stand together, and firs take over toward the snow.
func (g *props) species(tree *landscape.Prop) *kind {
	const standWidth = 110 // metres
	height := (tree.At.Y - g.land.Water) / max(g.land.Snow-g.land.Water, 1)
	switch hardiness := 0.5*float32(tree.Shape)/255 + 0.5*tilingNoise(tree.At.X/standWidth, tree.At.Z/standWidth, noPeriod) + 0.6*height; {
	case hardiness > 0.54:
		return &g.models.fir
	case hardiness > 0.38:
		return &g.models.oak
	}
	return &g.models.birch
}

func (g *props) insert(th *landscape.Prop, k *kind) {
	q := &g.tiles
	off := th.At.Sub(q.origin).Scale(1 / q.side)
	in := &g.byTile[min(max(int(off.Z), 0), q.rows-1)*q.columns+min(max(int(off.X), 0), q.columns-1)]
	*in = append(*in, prop{th, k})
}

func (g *props) draw(sc *scene.Scene, from viewpoint, near, far scene.Material) {
	for _, t := range g.tiles.selectLOD(from) {
		if m := g.meshCache.get(sc, t, g.build); len(m.Indices) > 0 {
			object := scene.Object{Mesh: m.handle, Material: near, Static: true}
			if g.tiles.distance(t, from) >= g.detail.shadows { // These are left out of reflections too.
				object = scene.Object{Mesh: m.handle, Material: far, NoShadow: true}
			}
			sc.Draw(object)
		}
	}
	g.meshCache.evictUnused()
}

func (g *props) build(m *cachedMesh, t tile) {
	g.gather(t)
	kept := float32(1)
	if t.level >= farLOD {
		kept = min(1, float32(g.detail.propLimit)/float32(len(g.found)))
	}
	for _, th := range g.found {
		if rng := rngAt(int(8*th.At.X), int(8*th.At.Z), 0); rng.float() < kept {
			th.addTo(&m.Mesh, min(t.level, farLOD), min(1/geom.Sqrt(kept), maxWidening), &rng)
		}
	}
}

// gather finds the props in a tile that are large enough to be seen from where it is shown.
func (g *props) gather(t tile) {
	q := &g.tiles
	least := minPropSize * propSplit * (g.tiles.sideOf(t) - g.tiles.side)
	g.found = g.found[:0]
	for z := t.z << t.level; z < min((t.z+1)<<t.level, q.rows); z++ {
		for x := t.x << t.level; x < min((t.x+1)<<t.level, q.columns); x++ {
			for _, th := range g.byTile[z*q.columns+x] {
				if th.Size*th.kind.drawDistanceScale >= least {
					g.found = append(g.found, th)
				}
			}
		}
	}
}

func (th prop) addTo(m *model.Mesh, lod int, widened float32, rng *placeRNG) {
	const tinge = 0.3 // how far a prop's colour may stray toward its kind's tint
	shape, first := th.kind.lods[lod], uint32(len(m.Vertices))
	ahead := geom.Heading(th.Yaw, 0)
	turned := func(v geom.Vec3) geom.Vec3 { return geom.V(-ahead.Z*v.X-ahead.X*v.Z, v.Y, ahead.X*v.X-ahead.Z*v.Z) }
	width := th.Size * widened * (0.88 + 0.24*rng.float())
	odd := rng.float()
	gust := rng.float()
	light := 1 - 0.08*float32(lod) // stands in for the shade that it casts on itself
	var painted, tinged colour.RGBA
	for _, v := range shape.Vertices {
		if v.Colour != painted {
			painted = v.Colour
			tinged = shaded(v.Colour.Mix(th.kind.tint, tinge*odd*odd), light)
		}
		v.U = th.kind.sway * th.Size * v.At.Y * v.At.Y
		v.V = gust
		v.Colour = tinged
		v.At = th.At.Add(turned(v.At).Mul(geom.V(width, th.Size, width)))
		v.Normal = turned(v.Normal)
		m.Vertices = append(m.Vertices, v)
	}
	for _, i := range shape.Indices {
		m.Indices = append(m.Indices, first+i)
	}
}
