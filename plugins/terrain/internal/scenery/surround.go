package scenery

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
)

// waterMesh returns a level sheet over the parts of the ground that lie below the shore. If they reach its edge, it covers the apron too.
func waterMesh(l *landscape.Land, apron *model.Mesh) *model.Mesh {
	const maxSquares = 32 // a side
	m, step := &model.Mesh{}, 1+(max(l.Columns, l.Rows)-2)/maxSquares
	level := func(at geom.Vec3) model.Vertex {
		return model.Vertex{At: geom.V(at.X, l.Water, at.Z), Normal: geom.V(0, 1, 0), Paint: model.Paint{Colour: colour.White}}
	}
	if slices.ContainsFunc(rimOf(l), func(at geom.Vec3) bool { return at.Y < l.Water }) {
		m.Indices = slices.Clone(apron.Indices)
		for _, v := range apron.Vertices {
			m.Vertices = append(m.Vertices, level(v.At))
		}
	}
	for z := 0; z < l.Rows-1; z += step {
		for x := 0; x < l.Columns-1; x += step {
			if !flooded(l, x, z, step) {
				continue
			}
			first := uint32(len(m.Vertices))
			for _, at := range [...]geom.Vec3{l.Point(x, z), l.Point(x, z+step), l.Point(x+step, z+step), l.Point(x+step, z)} {
				m.Vertices = append(m.Vertices, level(at))
			}
			m.Indices = append(m.Indices, first, first+1, first+2, first, first+2, first+3)
		}
	}
	return m
}

func flooded(l *landscape.Land, x, z, side int) bool {
	for row := z; row <= min(z+side, l.Rows-1); row++ {
		if slices.Min(l.Heights[row*l.Columns+x:row*l.Columns+min(x+side+1, l.Columns)]) < l.Water {
			return true
		}
	}
	return false
}

// apronMesh returns rough mirror images of the ground from its edge out to the horizon, so that the world does not end in sky.
func apronMesh(l *landscape.Land) *model.Mesh {
	const rings = 24
	rim := rimOf(l)
	size := extent(l)
	m := &model.Mesh{}
	middle := l.Origin.Along(size, 0.5)
	firstRing := min(size.X, size.Z, horizon) / rimSteps
	mirrored := func(x, length float32) float32 {
		return geom.Abs(float32(math.Remainder(float64(x), float64(2*length))))
	}
	for ring := range rings {
		out := firstRing*float32(ring) + horizon*float32(math.Pow(float64(ring)/rings, 4))
		for _, at := range rim {
			if ring > 0 {
				at = at.Along(at.Sub(middle).Flat().Unit(), out)
				at.Y = l.Height(l.Origin.Add(geom.V(mirrored(at.X-l.Origin.X, size.X), 0, mirrored(at.Z-l.Origin.Z, size.Z))))
			}
			m.Vertices = append(m.Vertices, model.Vertex{At: at, Normal: geom.V(0, 1, 0), V: horizon})
		}
	}
	addGrid(m, len(rim), rings)
	return m
}

const rimSteps = 32 // a side

// rimOf returns a closed loop along the ground's edge, nowhere above it.
func rimOf(l *landscape.Land) (rim []geom.Vec3) {
	x, z := 0, 0
	for _, side := range [...][2]int{{0, l.Rows - 1}, {l.Columns - 1, 0}, {0, 1 - l.Rows}, {1 - l.Columns, 0}} {
		points := max(side[0], -side[0], side[1], -side[1])
		dx, dz := side[0]/points, side[1]/points
		for i := range min(rimSteps, points) {
			along, reach := i*points/min(rimSteps, points), 1+points/rimSteps
			at := l.Point(x+along*dx, z+along*dz)
			for near := along - reach; near <= along+reach; near++ {
				at.Y = min(at.Y, l.Point(x+near*dx, z+near*dz).Y)
			}
			rim = append(rim, at)
		}
		x, z = x+side[0], z+side[1]
	}
	return append(rim, rim[0])
}
