package boss

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

const (
	glassRadius    = 1.5  // as a multiple of its socket's
	glassThickness = 0.09 // metres
	maxCells       = 56   // of a plate
	earlyShare     = 0.4  // of a plate's cells, which fall one by one before the rest go at once
	shardSeconds   = 4
)

var (
	glassFace = model.Paint{Colour: 0x59d8f0ff, Glow: 0.12}
	glassEdge = model.Paint{Colour: colour.Cyan.Mix(colour.White, 0.35), Glow: 0.35}
)

// glassCracks is the crack pattern of a plate whose radius is 1.
var glassCracks = fracture.Material{Cracks: 8, Ring: 0.13, Growth: 1.9, Reach: 2, Grain: 0.42, Wander: 0.7, Jitter: 0.7}

// plate is the glass over one socket: a dome that is cut into Voronoi cells.
type plate struct {
	whole  scene.Mesh
	cells  []cell // in the order in which they fall
	fallen int    // how many of them have
}

// cell is one piece of a plate. Its mesh is around its middle, so that it can tumble.
type cell struct {
	mesh   scene.Mesh
	middle geom.Vec3 // from the socket
}

func newPlate(s *scene.Scene, at socket) (plate, error) {
	const corners = 8
	var outline fracture.Polygon
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / corners)
		outline = append(outline, fracture.Point{X: cos, Y: sin})
	}
	sites, err := fracture.Sites(outline, glassCracks, fracture.Impact{At: fracture.Point{X: 0.1, Y: -0.1}, Energy: 1, Seed: uint64(at)}, maxCells)
	if err != nil {
		return plate{}, err
	}
	polygons, err := fracture.Voronoi(outline, sites)
	if err != nil {
		return plate{}, err
	}
	radius := glassRadius * sockets[at].radius
	p := plate{whole: s.Meshes.Add(buildDome(outline, radius))}
	for _, polygon := range polygons {
		if len(polygon) >= 3 {
			mesh, middle := buildShard(onDome(polygon, radius))
			p.cells = append(p.cells, cell{s.Meshes.Add(mesh), middle})
		}
	}
	slices.SortFunc(p.cells, func(a, b cell) int { return cmp.Compare(b.middle.Z, a.middle.Z) })
	return p, nil
}

// onDome lifts a polygon of the unit disc onto a shallow dome.
func onDome(polygon fracture.Polygon, radius float32) (points []geom.Vec3) {
	for _, p := range polygon {
		height := 0.15 + 0.5*(1-p.X*p.X-p.Y*p.Y)
		points = append(points, geom.V(float32(p.X), float32(p.Y), float32(height)).Scale(radius))
	}
	return points
}

// buildDome returns a plate that is not yet cracked, cut in facets like a gem.
func buildDome(outline fracture.Polygon, radius float32) *model.Mesh {
	var table fracture.Polygon
	for _, p := range outline {
		table = append(table, fracture.Point{X: 0.55 * p.X, Y: 0.55 * p.Y})
	}
	dome := &model.Mesh{}
	addFacet := func(polygon fracture.Polygon) {
		mesh, middle := buildShard(onDome(polygon, radius))
		first := len(dome.Vertices)
		dome.Add(mesh, geom.Pose{At: middle}, glassFace)
		for i, v := range mesh.Vertices {
			dome.Vertices[first+i].Paint = v.Paint
		}
	}
	addFacet(table)
	for i := range outline {
		next := (i + 1) % len(outline)
		addFacet(fracture.Polygon{outline[i], outline[next], table[next], table[i]})
	}
	return dome
}

// buildShard returns a slab of glass with bright, bevelled edges, around its middle. Its corners run anticlockwise.
func buildShard(corners []geom.Vec3) (mesh *model.Mesh, middle geom.Vec3) {
	const bevel = 0.045 // metres
	for _, c := range corners {
		middle = middle.Along(c, 1/float32(len(corners)))
	}
	mesh = &model.Mesh{}
	for i := range corners {
		a := corners[i].Sub(middle)
		b := corners[(i+1)%len(corners)].Sub(middle)
		top := geom.V(0, 0, glassThickness)
		topA := a.Along(a.Unit(), -bevel).Add(top)
		topB := b.Along(b.Unit(), -bevel).Add(top)
		addTriangle(mesh, top, topA, topB, glassFace)
		addTriangle(mesh, geom.Vec3{}, b, a, glassFace)
		addTriangle(mesh, topA, a, b, glassEdge)
		addTriangle(mesh, topA, b, topB, glassEdge)
	}
	return mesh, middle
}

func addTriangle(mesh *model.Mesh, a, b, c geom.Vec3, paint model.Paint) {
	normal := b.Sub(a).Cross(c.Sub(a)).Unit()
	for _, at := range [...]geom.Vec3{a, b, c} {
		mesh.Indices = append(mesh.Indices, uint32(len(mesh.Vertices)))
		mesh.Vertices = append(mesh.Vertices, model.Vertex{At: at, Normal: normal, Paint: paint})
	}
}

// cellsGone returns how many cells a plate has lost when a share of its strength is left.
func (p *plate) cellsGone(strength float32) int {
	if strength <= 0 {
		return len(p.cells)
	}
	return int(earlyShare * float32(len(p.cells)) * max(0, 1-strength))
}

// draw submits what is left of a plate. It shows its cracks from the first hit.
func (p *plate) draw(s *scene.Scene, glass scene.Material, socket geom.Pose, strength float32) {
	if strength >= 1 {
		s.Draw(scene.Object{Mesh: p.whole, Material: glass, Pose: socket})
		return
	}
	for _, c := range p.cells[p.fallen:] {
		s.Draw(scene.Object{Mesh: c.mesh, Material: glass, Pose: socket.Mul(geom.Pose{At: c.middle})})
	}
}

// shard is a cell that has fallen out. It is only for show.
type shard struct {
	mesh           scene.Mesh
	pose           geom.Pose
	velocity, spin geom.Vec3
	age            float32 // seconds
}

// shardOf throws a cell outward from its socket, at about some metres a second.
func shardOf(c cell, socket geom.Pose, speed float32, rng *rand.Rand) shard {
	jitter := func() geom.Vec3 { return geom.V(rng.Float32()-0.5, rng.Float32()-0.5, rng.Float32()-0.5) }
	const forwardShare = 0.45 // so that it lands short of the players, and hides no attack
	way := c.middle.Unit().Add(geom.V(0, 0.3, 0.3)).Add(jitter()).Unit()
	way.Z *= forwardShare
	return shard{
		mesh:     c.mesh,
		pose:     socket.Mul(geom.Pose{At: c.middle}),
		velocity: socket.Turn.Rotate(way).Scale(speed * (0.5 + rng.Float32())),
		spin:     jitter().Scale(14),
	}
}
