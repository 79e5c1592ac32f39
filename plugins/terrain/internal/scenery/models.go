package scenery

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// The levels of detail of a model, from the nearest.
const (
	nearLOD = iota
	middleLOD
	farLOD
)

// kind is the model of a tree that is a metre tall, or of a rock that is a metre wide.
type kind struct {
	lods              [farLOD + 1]*model.Mesh
	tint              colour.RGBA // the colour toward which some copies vary
	sway              float32     // of its top, as a share of its height
	drawDistanceScale float32     // a factor on the distance up to which it is drawn
}

type models struct {
	fir, oak, birch kind
	rocks           []kind
}

const (
	bark      colour.RGBA = 0x7a5c46ff
	paleBark  colour.RGBA = 0xd8d2c4ff
	needles   colour.RGBA = 0x387c54ff
	leaves    colour.RGBA = 0x569844ff
	paleGreen colour.RGBA = 0x80ac48ff
	gold      colour.RGBA = 0xe8c040ff
	stone     colour.RGBA = 0x9a9894ff
	moss      colour.RGBA = 0x77806aff
)

// clump is a mass of leaves, or of stone.
type clump struct{ middle, radii geom.Vec3 }

func newModels() *models {
	round := func(x, y, z, radius float32) clump {
		return clump{geom.V(x, y, z), geom.V(radius, 0.85*radius, radius)}
	}
	oak := broadleaf(bark, leaves, clump{geom.V(0, 0.62, 0), geom.V(0.36, 0.38, 0.36)},
		round(0, 0.76, 0, 0.27), round(0.19, 0.55, 0.06, 0.21), round(-0.14, 0.58, 0.15, 0.2), round(-0.06, 0.52, -0.19, 0.21))
	birch := broadleaf(paleBark, paleGreen, clump{geom.V(0, 0.62, 0), geom.V(0.21, 0.39, 0.21)},
		clump{geom.V(0, 0.7, 0), geom.V(0.17, 0.31, 0.17)}, round(0.09, 0.48, 0.03, 0.14), round(-0.08, 0.43, -0.04, 0.13))
	return &models{
		fir: fir(), oak: oak, birch: birch,
		rocks: []kind{boulder(1, geom.V(0.52, 0.42, 0.46)), boulder(2, geom.V(0.55, 0.32, 0.44)), boulder(3, geom.V(0.48, 0.5, 0.48))},
	}
}

func fir() kind {
	k := kind{tint: paleGreen, sway: 0.012, drawDistanceScale: 4}
	rng := placeRNG(1)
	for lod, build := range [...]struct{ tiers, sides int }{nearLOD: {5, 8}, middleLOD: {3, 5}, farLOD: {1, 4}} {
		m := &model.Mesh{}
		if lod < farLOD {
			addTrunk(m, build.sides-2, 0.026, 0.3, bark)
		}
		const lowest, widest = 0.14, 0.25
		rise := (1 - lowest) / (float32(build.tiers) + 0.7)
		for tier := range build.tiers {
			foot := lowest + rise*float32(tier)
			boughs := ring(build.sides, widest*(1.08-foot), foot, 0.5*float32(tier))
			for i := range boughs {
				boughs[i] = boughs[i].Mul(geom.V(1.1-0.2*float32(i%2), 1, 1.1-0.2*float32(i%2))).Raised(0.02 * (rng.float() - 1 + float32(i%2)))
			}
			addCone(m, boughs, geom.V(0, foot+1.7*rise, 0), shaded(needles, 0.86), needles.Mix(paleGreen, 0.16))
			slices.Reverse(boughs)
			if lod == nearLOD || lod == middleLOD && tier == 0 {
				addCone(m, boughs, geom.V(0, foot+0.2*rise, 0), shaded(needles, 0.8), shaded(needles, 0.55))
			}
		}
		k.lods[lod] = finished(m, lod)
	}
	return k
}

func broadleaf(wood, green colour.RGBA, crown clump, clumps ...clump) kind {
	near := &model.Mesh{}
	middle := &model.Mesh{}
	far := &model.Mesh{}
	rng := placeRNG(green)
	addTrunk(near, 6, 0.09*crown.radii.X, 0.6, wood)
	for _, c := range clumps {
		addClump(near, c, 7, 3, green, &rng)
	}
	addTrunk(middle, 3, 0.1*crown.radii.X, 0.5, wood)
	addClump(middle, crown, 6, 2, green, &rng)
	addClump(far, clump{crown.middle.Raised(-0.08), crown.radii.Scale(1.15)}, 4, 1, green, &rng)
	return kind{lods: [...]*model.Mesh{faceted(near), middle, far}, tint: gold, sway: 0.018, drawDistanceScale: 4}
}

func boulder(seed placeRNG, radii geom.Vec3) kind {
	k := kind{tint: moss, drawDistanceScale: 1}
	for lod, build := range [...]struct{ sides, rings int }{nearLOD: {6, 3}, middleLOD: {5, 2}, farLOD: {4, 1}} {
		m, rng := &model.Mesh{}, seed
		addClump(m, clump{geom.V(0, 0.08, 0), radii}, build.sides, build.rings, stone, &rng)
		k.lods[lod] = finished(m, lod)
	}
	return k
}

func finished(m *model.Mesh, lod int) *model.Mesh {
	if lod == nearLOD {
		return faceted(m)
	}
	return m
}

func shaded(c colour.RGBA, brightness float32) colour.RGBA {
	return colour.RGBA(0xff).Mix(c, brightness)
}

// ring returns points that run anticlockwise around the Y axis, from so many steps on.
func ring(sides int, radius, height, start float32) []geom.Vec3 {
	points := make([]geom.Vec3, sides)
	for i := range points {
		points[i] = geom.Heading(2*math.Pi*(float32(i)+start)/float32(sides), 0).Scale(radius).Raised(height)
	}
	return points
}

// addTrunk starts below the ground, which may slope.
func addTrunk(m *model.Mesh, sides int, radius, height float32, wood colour.RGBA) {
	addCone(m, ring(sides, 1.3*radius, -0.08, 0), geom.V(0, 1.5*height, 0), wood, shaded(wood, 0.7))
}

func addCone(m *model.Mesh, rim []geom.Vec3, tip geom.Vec3, atRim, atTip colour.RGBA) {
	first := uint32(len(m.Vertices))
	m.Vertices = append(m.Vertices, model.Vertex{At: tip, Normal: geom.V(0, 1, 0), Paint: model.Paint{Colour: atTip}})
	for i, at := range rim {
		m.Vertices = append(m.Vertices, model.Vertex{At: at, Normal: at.Flat().Unit().Raised(0.5).Unit(), Paint: model.Paint{Colour: atRim}})
		m.Indices = append(m.Indices, first, first+1+uint32(i), first+1+uint32((i+1)%len(rim)))
	}
}

// addClump adds a lumpy ball that is darker below.
func addClump(m *model.Mesh, c clump, sides, rings int, paint colour.RGBA, rng *placeRNG) {
	bottom := len(m.Vertices)
	add := func(way geom.Vec3) {
		at := c.middle.Along(way.Mul(c.radii), 0.88+0.24*rng.float())
		m.Vertices = append(m.Vertices, model.Vertex{At: at, Normal: way, Paint: model.Paint{Colour: shaded(paint, 0.88+0.12*way.Y)}})
	}
	add(geom.V(0, -0.9, 0))
	for r := range rings {
		angle := math.Pi * float32(r+1) / float32(rings+1)
		for _, way := range ring(sides, geom.Sin(angle), -geom.Cos(angle), 0.5*float32(r)) {
			add(way)
		}
	}
	add(geom.V(0, 0.9, 0))
	point := func(r, side int) uint32 { return uint32(bottom + 1 + r*sides + side%sides) }
	for side := range sides {
		m.Indices = append(m.Indices, uint32(bottom), point(0, side+1), point(0, side), point(rings, 0), point(rings-1, side), point(rings-1, side+1))
		for r := range rings - 1 {
			m.Indices = append(m.Indices, point(r, side), point(r, side+1), point(r+1, side), point(r, side+1), point(r+1, side+1), point(r+1, side))
		}
	}
}

// faceted returns a mesh whose triangles are shaded nearly flat.
func faceted(round *model.Mesh) *model.Mesh {
	const roundness = 0.25
	m := &model.Mesh{}
	for corners := range slices.Chunk(round.Indices, 3) {
		v := [...]model.Vertex{round.Vertices[corners[0]], round.Vertices[corners[1]], round.Vertices[corners[2]]}
		flat := v[1].At.Sub(v[0].At).Cross(v[2].At.Sub(v[0].At)).Unit()
		for i := range v {
			v[i].Normal = flat.Lerp(v[i].Normal, roundness).Unit()
		}
		addTriangle(m, v[0], v[1], v[2])
	}
	return m
}
