package scenery

import (
	"math"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
	"github.com/flinch-game/flinch/scene"
)

// crags returns ground that is as rough at each point as from afar, with grass all over it and a tree every 16 points.
func crags(columns, rows int) *landscape.Land {
	l := &landscape.Land{Ground: landscape.Ground{Origin: geom.V(-40, 0, -24), Cell: 2, Columns: columns, Rows: rows}, Water: 4, Snow: 50}
	for i := range columns * rows {
		x, z := i%columns, i/columns
		rng := rngAt(x, z, 0)
		l.Heights = append(l.Heights, 40*tilingNoise(float32(x)/16, float32(z)/16, noPeriod)+8*rng.float())
		l.Grass = append(l.Grass, 255)
		if x%16 == 1 && z%16 == 1 {
			l.Trees = append(l.Trees, landscape.Prop{At: l.Point(x, z), Size: 10, Shape: uint8(i)})
		}
	}
	return l
}

type plainMaterials struct{ plugins.Materials }

func (plainMaterials) Finish(_ string, plain scene.Finish) scene.Finish { return plain }

// outing is a scenery, and the scene that it fills.
type outing struct {
	Scenery
	plugins.Frame
}

func newOuting(t *testing.T, quality scene.Quality) *outing {
	o := &outing{Scenery{materials: plainMaterials{}}, plugins.Frame{Client: &plugins.Client{Scene: &scene.Scene{Quality: quality}}}}
	if err := o.Present(o.Client); err != nil {
		t.Fatal(err)
	}
	return o
}

func (o *outing) stand(l *landscape.Land, x, z float32) {
	o.Scene.Begin(640, 360)
	o.Scene.Camera.Pose = geom.At(x, l.Height(geom.V(x, 0, z))+1.6, z)
	o.Draw(&o.Frame, l)
}

func (o *outing) triangles(material scene.Material) (count int) {
	for _, object := range o.Scene.Objects {
		if m := o.Scene.Meshes.Get(object.Mesh); object.Material == material {
			count += len(m.Indices) / 3
		}
	}
	return count
}

// span is the heights that a chunk covers over a point of its edge: from its skirt's foot to the lowest that its surface slides.
type span struct{ foot, top float32 }

func groundOf(l *landscape.Land, d *detail) *ground {
	g := &ground{}
	terrainMap, _ := bakeTerrainMap(l)
	g.reset(l, d, terrainMap)
	return g
}

// surfaceOf returns the triangles of a chunk without its skirts.
func surfaceOf(m *cachedMesh) (triangles [][3]geom.Vec3) {
	for corners := range slices.Chunk(m.Indices[:m.skirts[0].From], 3) {
		triangles = append(triangles, [3]geom.Vec3{m.Vertices[corners[0]].At, m.Vertices[corners[1]].At, m.Vertices[corners[2]].At})
	}
	return triangles
}

// heightOn returns the height of some triangles over a point, or NaN if none is there.
func heightOn(triangles [][3]geom.Vec3, at geom.Vec3) float32 {
	for _, c := range triangles {
		weight := func(i int) float32 { return c[(i+1)%3].Sub(at).Cross(c[(i+2)%3].Sub(at)).Y }
		if u, v, w := weight(0), weight(1), weight(2); min(u, v, w) >= 0 {
			return (u*c[0].Y + v*c[1].Y + w*c[2].Y) / (u + v + w)
		}
	}
	return float32(math.NaN())
}

// hills returns ground that is smooth enough to be simplified.
func hills(columns, rows int) *landscape.Land {
	l := crags(columns, rows)
	l.Trees = nil
	for i := range l.Heights {
		l.Heights[i] = 10 + 12*tilingNoise(float32(i%columns)/32, float32(i/columns)/32, noPeriod)
	}
	return l
}

// spansOf adds a chunk's span at each point of the ground that its skirt hangs from, and returns the area of its surface.
func spansOf(l *landscape.Land, m *cachedMesh, into map[[2]int][]span) (area float64) {
	grid := func(v model.Vertex) [2]int {
		return [2]int{int((v.At.X - l.Origin.X) / l.Cell), int((v.At.Z - l.Origin.Z) / l.Cell)}
	}
	for _, c := range surfaceOf(m) {
		area += float64(c[1].Sub(c[0]).Cross(c[2].Sub(c[0])).Y) / 2
	}
	for quad := range slices.Chunk(m.Indices[m.skirts[0].From:], 6) {
		a := m.Vertices[quad[0]]
		b := m.Vertices[quad[1]]
		c := m.Vertices[quad[2]]
		d := m.Vertices[quad[5]]
		from, to := grid(a), grid(b)
		steps := max(to[0]-from[0], from[0]-to[0], to[1]-from[1], from[1]-to[1])
		for n := range steps + 1 {
			share, at := float32(n)/float32(steps), [2]int{from[0] + n*(to[0]-from[0])/steps, from[1] + n*(to[1]-from[1])/steps}
			into[at] = append(into[at], span{
				foot: geom.Lerp(d.At.Y, c.At.Y, share),
				top:  geom.Lerp(a.At.Y+min(a.U, 0), b.At.Y+min(b.U, 0), share),
			})
		}
	}
	return area
}

func TestChunksCoverGroundOfAnySizeOnceAndLeaveNoCrack(t *testing.T) {
	for i, size := range [][2]int{{2, 2}, {3, 70}, {17, 18}, {257, 257}, {300, 131}, {411, 523}} {
		l := crags(size[0], size[1])
		g := groundOf(l, &details[i%len(details)])
		for _, from := range []viewpoint{{0, 0, 0}, {231, 97, 2}, {-300, 400, 0}, {150, 150, 90}} {
			spans, area := map[[2]int][]span{}, 0.0
			for _, chosen := range g.tiles.selectLOD(from) {
				m := &cachedMesh{}
				g.build(m, chosen)
				area += spansOf(l, m, spans)
			}
			if want := float64(extent(l).X * extent(l).Z); math.Abs(area-want) > 0.01 {
				t.Errorf("%v from %v: the chunks cover %.0f m² of %.0f", size, from, area, want)
			}
			for at, meeting := range spans {
				for _, a := range meeting {
					if slices.ContainsFunc(meeting, func(b span) bool { return a.foot >= b.top }) {
						t.Fatalf("%v from %v: at point %v a skirt ends above a surface: %+v", size, from, at, meeting)
					}
				}
			}
		}
	}
}

func TestAChunkThatHasSlidHasTheShapeOfTheOneThatItGivesWayTo(t *testing.T) {
	for _, l := range []*landscape.Land{crags(129, 129), hills(129, 129)} {
		g := groundOf(l, &details[scene.Low])
		for level := range 3 {
			fine, coarse := &cachedMesh{}, &cachedMesh{}
			g.build(fine, tile{level, 1, 0})
			g.build(coarse, tile{level + 1, 0, 0})
			next := surfaceOf(coarse)
			for _, i := range fine.Indices[:fine.skirts[0].From] {
				v := fine.Vertices[i]
				if got, want := v.At.Y+v.U, heightOn(next, v.At); !(geom.Abs(got-want) < 1e-3) {
					t.Fatalf("%v of level %d slides to %v, and the next level is at %v", v.At, level, got, want)
				}
			}
		}
	}
}

func TestSmoothGroundTakesFewTrianglesWithinTheErrorAndChunksOfOneLevelMeetExactly(t *testing.T) {
	const level, side = 2, 2 * chunkCells // in the ground's cells
	l, d := hills(150, 70), &details[scene.Low]
	g := groundOf(l, d)
	allowed := 2 * d.groundError * d.chunkSplit * side * l.Cell // The errors of successive splits add up.
	heights := map[geom.Vec3]float32{}
	triangles := 0
	for i := range 5 * 3 {
		m := &cachedMesh{}
		g.build(m, tile{level, i % 5, i / 5})
		surface := surfaceOf(m)
		triangles += len(surface)
		for j := range (side + 1) * (side + 1) {
			at := l.Point(i%5*side+j%(side+1), i/5*side+j/(side+1))
			got := heightOn(surface, at)
			if other, met := heights[at]; met && geom.Abs(other-got) > 1e-3 || !(geom.Abs(got-at.Y) < allowed) {
				t.Fatalf("%v is drawn at %v, and by a neighbour at %v", at, got, other)
			}
			heights[at] = got
		}
	}
	if all := 2 * 75 * 35; triangles > all/2 {
		t.Errorf("it takes %d triangles of %d", triangles, all)
	}
}

func TestTenTimesTheAreaTakesLessThanHalfAsManyChunksAgain(t *testing.T) {
	chunks := func(points int) int {
		q := newQuadtree(&landscape.Land{Ground: landscape.Ground{Cell: 1, Columns: points, Rows: points}}, 16, details[scene.Low].chunkSplit)
		return len(q.selectLOD(viewpoint{float32(points) / 2, float32(points) / 2, 1.6}))
	}
	if few, many := chunks(1025), chunks(3240); 2*many > 3*few || few > 64*64/16 {
		t.Errorf("it goes from %d chunks to %d", few, many)
	}
}

func TestFlyingToAndFroUsesTheSameMeshesAndMemoryAgain(t *testing.T) {
	o, l := newOuting(t, scene.Low), crags(200, 90)
	trip := func() {
		for x := float32(0); x < 320; x += 16 {
			o.stand(l, x, 60)
		}
	}
	for range 3 {
		trip()
	}
	meshes := o.Scene.Meshes.Len()
	if perFrame := testing.AllocsPerRun(1, trip) / 20; perFrame > 1 || o.Scene.Meshes.Len() != meshes {
		t.Errorf("a frame allocates %.1f times, and %d meshes have become %d", perFrame, meshes, o.Scene.Meshes.Len())
	}
}

func TestGrassGrowsOnlyWhereItsDensityIsAboveNothing(t *testing.T) {
	o, l := newOuting(t, scene.Low), crags(41, 41)
	for i := range l.Grass {
		if i%l.Columns < 20 { // to the left of X = 0
			l.Grass[i] = 0
		}
	}
	o.stand(l, 0, 10)
	if o.triangles(o.shading.grass) < 1000 {
		t.Fatalf("there are %d blades", o.triangles(o.shading.grass))
	}
	for _, object := range o.Scene.Objects {
		m := o.Scene.Meshes.Get(object.Mesh)
		for _, v := range m.Vertices {
			if object.Material == o.shading.grass && (v.At.X < -l.Cell-0.5 || v.V == 0 && v.At.Y != l.Height(v.At)) {
				t.Fatalf("a blade stands at %v", v.At)
			}
		}
	}
}

func TestAnotherMapLeavesNothingOfTheLast(t *testing.T) {
	o := newOuting(t, scene.Medium)
	flooded := crags(41, 41)
	bare := crags(41, 41)
	flooded.Water = 20
	bare.Water = -1
	bare.Trees = nil
	bare.Grass = nil
	for _, l := range []*landscape.Land{flooded, bare} {
		o.stand(l, 0, 10)
		for _, material := range []scene.Material{o.shading.water, o.shading.props} {
			if got := o.triangles(material); got > 0 != (l == flooded) {
				t.Errorf("with water at %v, material %d has %d triangles", l.Water, material, got)
			}
		}
	}
	o.Scene.Begin(640, 360)
	o.Draw(&o.Frame, nil)
	if len(o.Scene.Objects) > 0 || o.Scene.Relief != nil {
		t.Error("a map without terrain has some drawn")
	}
}
