package avatars

import (
	"math"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// profile is a rounded shape, given as rings from the bottom up. Each ring is a height, a width, a depth and an offset
// to the back.
type profile [][4]float32

// at returns a point of the surface, at a height and some degrees to the right of the front.
func (pr profile) at(y, degrees float32) geom.Vec3 {
	i := 1
	for i < len(pr)-1 && pr[i][0] < y {
		i++
	}
	a, b := pr[i-1], pr[i]
	t := geom.InverseLerp(a[0], b[0], y)
	sin, cos := geom.Sin(degrees*geom.Degree), geom.Cos(degrees*geom.Degree)
	full := (1 + 0.3*sin*sin*cos*cos) / 2 // a little squarer than an ellipse
	return geom.V(sin*full*geom.Lerp(a[1], b[1], t), geom.Lerp(a[0], b[0], t), geom.Lerp(a[3], b[3], t)-cos*full*geom.Lerp(a[2], b[2], t))
}

func (pr profile) normal(y, degrees float32) geom.Vec3 {
	const rise, turn = 0.012, 5
	return pr.at(y+rise, degrees).Sub(pr.at(y-rise, degrees)).Cross(pr.at(y, degrees+turn).Sub(pr.at(y, degrees-turn))).Unit()
}

// ellipsoid returns the profile of an ellipsoid whose centre is at height y.
func ellipsoid(y, width, height, depth, back float32, bands int) (pr profile) {
	for i := range bands + 1 {
		angle := math.Pi * float32(i) / float32(bands)
		across := max(0.01, geom.Sin(angle))
		pr = append(pr, [4]float32{y - height/2*geom.Cos(angle), width * across, depth * across, back})
	}
	return pr
}

// meshBuilder builds a figure's mesh at the fine or the coarse level of detail.
type meshBuilder struct {
	mesh  model.Mesh
	fine  bool
	joint int
	side  float32 // -1 mirrors what is added
	last  profile
}

func (mb *meshBuilder) on(joint int, side float32) { mb.joint, mb.side = joint, side }

// choose returns the value for the builder's level of detail.
func choose[T any](mb *meshBuilder, fine, coarse T) T {
	if mb.fine {
		return fine
	}
	return coarse
}

// solid adds the whole surface of a profile.
func (mb *meshBuilder) solid(paint model.Paint, pr profile) {
	mb.last = pr
	mb.panel(paint, pr[0][0], pr[len(pr)-1][0], -180, 180, 0)
}

// trim adds a panel at the fine level of detail only.
func (mb *meshBuilder) trim(paint model.Paint, low, high, from, to, millimetres float32) {
	if mb.fine {
		mb.panel(paint, low, high, from, to, millimetres)
	}
}

// panel covers the last profile between two heights and two angles, and is raised above it by some millimetres.
func (mb *meshBuilder) panel(paint model.Paint, low, high, from, to, millimetres float32) {
	const thick = 9 // millimetres, from which a panel has edges
	type line struct{ at, offset float32 }
	offset := millimetres / 1000
	if !mb.fine {
		offset *= 1.5 // to clear the corners of what is under it
	}
	rows, columns := []line{{low, offset}}, []line{}
	for _, ring := range mb.last {
		if ring[0] > low && ring[0] < high {
			rows = append(rows, line{ring[0], offset})
		}
	}
	rows = append(rows, line{high, offset})
	facet := choose[float32](mb, 36, 90) // degrees
	if mb.joint <= chest {
		facet = choose[float32](mb, 22.5, 60)
	}
	count := int(math.Ceil(float64((to - from) / facet)))
	for i := range count + 1 {
		columns = append(columns, line{geom.Lerp(from, to, float32(i)/float32(count)), offset})
	}
	if mb.fine && millimetres >= thick {
		rows = append(append([]line{{low, 0}}, rows...), line{high, 0})
		if to-from < 360 {
			columns = append(append([]line{{from, 0}}, columns...), line{to, 0})
		}
	}
	var shape model.Mesh
	for i, row := range rows {
		for j, column := range columns {
			normal := mb.last.normal(row.at, column.at)
			shape.Vertices = append(shape.Vertices, model.Vertex{At: mb.last.at(row.at, column.at).Along(normal, min(row.offset, column.offset)), Normal: normal})
			if here, below := uint32(i*len(columns)+j), uint32((i-1)*len(columns)+j); i > 0 && j > 0 {
				shape.Indices = append(shape.Indices, below-1, here-1, here, below-1, here, below)
			}
		}
	}
	mb.add(paint, &shape, geom.Pose{})
}

// bar adds a flat-sided shape along -Z, given as cross-sections from the back. Each is a distance ahead, a width, a
// height and a rise.
func (mb *meshBuilder) bar(paint model.Paint, cuts profile) {
	rings := make([]model.Ring, len(cuts))
	for i, c := range cuts {
		rings[i] = model.Ring{Middle: geom.V(0, c[0], c[3]), Width: c[1], Depth: c[2]}
	}
	mb.add(paint, model.Loft(choose(mb, model.Chamfer, model.Square), rings...), geom.Pose{}.Turned(0, -math.Pi/2, 0))
}

// box adds a small block at the fine level of detail only.
func (mb *meshBuilder) box(paint model.Paint, pose geom.Pose, width, height, depth float32) {
	if mb.fine {
		ring := func(y float32) model.Ring { return model.Ring{Middle: geom.V(0, y, 0), Width: width, Depth: depth} }
		mb.add(paint, model.Loft(model.Square, ring(-height/2), ring(height/2)), pose)
	}
}

func (mb *meshBuilder) add(paint model.Paint, shape *model.Mesh, pose geom.Pose) {
	m := &mb.mesh
	vertices, indices := len(m.Vertices), len(m.Indices)
	m.Add(shape, pose, paint)
	m.Bind(mb.joint)
	if mb.side > 0 {
		return
	}
	for i := vertices; i < len(m.Vertices); i++ {
		m.Vertices[i].At.X *= -1
		m.Vertices[i].Normal.X *= -1
	}
	for i := indices; i < len(m.Indices); i += 3 {
		m.Indices[i], m.Indices[i+1] = m.Indices[i+1], m.Indices[i]
	}
}
