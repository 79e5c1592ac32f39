package scenery

import (
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/terrain/internal/land"
)

// waterMesh returns a level sheet over the parts of the ground that lie below the shore.
func waterMesh(l *land.Land) *model.Mesh {
	const mostSquares = 32 // a side
	m, step := &model.Mesh{}, 1+(max(l.Columns, l.Rows)-2)/mostSquares
	for z := 0; z < l.Rows-1; z += step {
		for x := 0; x < l.Columns-1; x += step {
			if !flooded(l, x, z, step) {
				continue
			}
			first := uint32(len(m.Vertices))
			for _, at := range [...]geom.Vec3{l.Point(x, z), l.Point(x, z+step), l.Point(x+step, z+step), l.Point(x+step, z)} {
				m.Vertices = append(m.Vertices, model.Vertex{At: geom.V(at.X, l.Water, at.Z), Normal: geom.V(0, 1, 0), Paint: model.Paint{Colour: colour.White}})
			}
			m.Indices = append(m.Indices, first, first+1, first+2, first, first+2, first+3)
		}
	}
	return m
}

func flooded(l *land.Land, x, z, side int) bool {
	for row := z; row <= min(z+side, l.Rows-1); row++ {
		if slices.Min(l.Heights[row*l.Columns+x:row*l.Columns+min(x+side+1, l.Columns)]) < l.Water {
			return true
		}
	}
	return false
}

// apronMesh returns foothills that lead from the ground's edge out to the horizon, so that the world does not end in sky.
func apronMesh(l *land.Land) *model.Mesh {
	const rings, firstRing = 14, 20 // metres
	rim, middle := rimOf(l), l.Origin.Along(extent(l), 0.5)
	plain := max(slices.Min(l.Heights), l.Water+4)
	hills := 0.45 * max(slices.Max(l.Heights)-plain, 0)
	m := &model.Mesh{}
	for ring := range rings {
		share := float32(ring) / (rings - 1)
		out := firstRing*float32(ring) + horizon*share*share*share
		for _, edge := range rim {
			at := edge.Along(edge.Sub(middle).Flat().Unit(), out)
			swell := noise(at.X/420, at.Z/420, 1<<16)*0.7 + noise(at.X/130, at.Z/130, 1<<16)*0.3
			at.Y = geom.Lerp(edge.Y, plain+2*hills*swell*swell, geom.Ease(0, 60+4*geom.Abs(edge.Y-plain), out))
			m.Vertices = append(m.Vertices, model.Vertex{At: at, V: 2 * horizon})
		}
	}
	addGrid(m, len(rim), rings)
	smooth(m)
	return m
}

// rimOf returns a closed loop along the ground's edge, nowhere above it.
func rimOf(l *land.Land) (rim []geom.Vec3) {
	const steps = 40 // a side
	x, z := 0, 0
	for _, side := range [...][2]int{{0, l.Rows - 1}, {l.Columns - 1, 0}, {0, 1 - l.Rows}, {1 - l.Columns, 0}} {
		points := max(side[0], -side[0], side[1], -side[1])
		dx, dz := side[0]/points, side[1]/points
		for i := range min(steps, points) {
			along, reach := i*points/min(steps, points), 1+points/steps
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

// smooth gives each vertex the mean normal of its triangles.
func smooth(m *model.Mesh) {
	for corners := range slices.Chunk(m.Indices, 3) {
		a, b, c := m.Vertices[corners[0]].At, m.Vertices[corners[1]].At, m.Vertices[corners[2]].At
		for _, i := range corners {
			m.Vertices[i].Normal = m.Vertices[i].Normal.Add(b.Sub(a).Cross(c.Sub(a)).Unit())
		}
	}
	for i := range m.Vertices {
		m.Vertices[i].Normal = m.Vertices[i].Normal.Unit()
	}
}
