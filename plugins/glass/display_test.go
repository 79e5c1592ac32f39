package glass

import (
	"math"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// crackedWindow adds a window above the studio's row, and shoots its middle. The shards are not made.
func (s *studio) crackedWindow(t *testing.T) *shownPane {
	t.Helper()
	e, err := s.SpawnPane(s.world, plugins.Pane{Pose: geom.At(0, 1, 0), Width: 2, Height: 2, Material: "window"})
	if err != nil {
		t.Fatal(err)
	}
	s.world.Emit(sim.Impact{At: geom.V(0, 2, 0), On: e, Way: geom.V(0, 0, -1), Damage: bulletDamage})
	s.world.Step()
	s.show(0)
	return s.shown[e]
}

// triangles counts those of a mesh that face a point, and those that face away.
func triangles(m *model.Mesh, eye geom.Vec3) (front, back int) {
	for corners := range slices.Chunk(m.Indices, 3) {
		a, b, c := m.Vertices[corners[0]].At, m.Vertices[corners[1]].At, m.Vertices[corners[2]].At
		if b.Sub(a).Cross(c.Sub(a)).Dot(eye.Sub(a)) >= 0 {
			front++
		} else {
			back++
		}
	}
	return front, back
}

func TestAWholePaneIsTwoQuadsAndARowSharesItsPosts(t *testing.T) {
	s := newStudio(t, 10, 2, 2)
	tempered, _ := materialIndex("tempered")
	front, back := triangles(&s.whole[tempered].mesh, geom.V(0, 1, 3))
	const frames = 11*8 + 20*12 // posts and rails
	if got := len(s.frames.mesh.Indices) / 3; front != 20 || back != 20 || got != frames || len(s.frame.Scene.Objects) != 2 {
		t.Errorf("%d and %d triangles of glass and %d of frames, in %d objects", front, back, got, len(s.frame.Scene.Objects))
	}
}

func TestACrackBetweenTwoPiecesIsOneClosedEdgeAndTheHoleIsOpen(t *testing.T) {
	shown := newStudio(t, 1, 1, 1).crackedWindow(t)
	var closed, open int
	for i, e := range shown.cracks.edges {
		middle := e.from.Lerp(e.to, 0.5)
		if slices.ContainsFunc(shown.cracks.edges[:i], func(o edge) bool { return o.from.Lerp(o.to, 0.5).Dist(middle) < 1e-4 }) {
			t.Errorf("the crack at %v is there twice", middle)
		}
		if e.open {
			open++
		} else {
			closed++
		}
	}
	if closed < 17 || open < 17 {
		t.Errorf("%d closed edges and %d open ones, from 17 radial cracks", closed, open)
	}
	if len(shown.impacts) != 1 || shown.impacts[0].at.Dist(geom.V(1, 1, 0)) > 0.02 || len(shown.cracks.crushed.Indices) == 0 {
		t.Errorf("the impacts are %v, with %d indices of crushed glass", shown.impacts, len(shown.cracks.crushed.Indices))
	}
}

func TestCrackedPiecesTiltDifferentlyByAFewDegrees(t *testing.T) {
	s := newStudio(t, 1, 1, 1)
	s.crackedWindow(t)
	window, _ := materialIndex("window")
	normals := map[geom.Vec3]bool{}
	for _, v := range s.broken[window].mesh.Vertices {
		normals[v.Normal] = true
		if geom.Abs(v.Normal.Z) < geom.Cos(13*geom.Degree) {
			t.Fatalf("a piece faces %v", v.Normal)
		}
	}
	if len(normals) < 2*17 {
		t.Errorf("the faces have %d normals", len(normals))
	}
}

func TestCracksAndShardsHaveNoHiddenFacesFromEitherSide(t *testing.T) {
	s := newStudio(t, 1, 1, 0.5)
	s.crackedWindow(t)
	s.shootAll()
	s.show(0.2)
	tempered, _ := materialIndex("tempered")
	for _, eye := range []geom.Vec3{geom.V(0.5, 1, 2), geom.V(-1, 2, -2)} {
		s.frame.Scene.Camera.Pose.At = eye
		s.show(0)
		for name, m := range map[string]*model.Mesh{"edges": &s.edges.mesh, "shards": &s.debris.batches[tempered].mesh} {
			// A face that is nearly edge-on may turn away by its thickness.
			if front, back := triangles(m, eye); front < 200 || back > front/50 {
				t.Errorf("from %v, %d triangles of the %s face the eye, and %d face away", eye, front, name, back)
			}
		}
	}
}

func TestShardsCostFewerTrianglesFromAfarAndNoneOutOfView(t *testing.T) {
	s := newStudio(t, 1, 2, 2)
	s.frame.Scene.Quality = scene.Low
	s.shootAll()
	s.show(0.2)
	tempered, _ := materialIndex("tempered")
	for _, from := range []struct{ z, least, most float32 }{{3, 6, 14}, {60, 1, 4.5}, {-9, 0, 0}} {
		s.frame.Scene.Camera.Pose.At.Z = from.z
		s.show(0)
		each := float32(len(s.edges.mesh.Indices)+len(s.debris.batches[tempered].mesh.Indices)) / 3 / float32(len(s.debris.shards))
		if each < from.least || each > from.most {
			t.Errorf("from z = %g, a shard has %g triangles", from.z, each)
		}
	}
	s.frame.Scene.Camera.Pose.At.Z = 3
	s.frame.Events = nil
	if allocs := testing.AllocsPerRun(5, func() { s.frame.Scene.Begin(960, 600); s.draw(&s.frame) }); allocs > 0 {
		t.Errorf("a frame allocates %g times", allocs)
	}
}

func TestAFacetWidensWithTheViewingAngleAndIsPaddedForAntiAliasing(t *testing.T) {
	crack := edge{from: geom.V(0, -1, 0), to: geom.V(0, 1, 0), depth: geom.V(0, 0, 0.008), normal: geom.V(1, 0, 0)}
	const pixel = 0.002 // metres, at the crack
	// It gives the widths in pixels of the facet and of its quad.
	widths := func(degrees float32) (facet, quad float64) {
		v := viewer{eye: geom.V(geom.Sin(degrees*geom.Degree), 0, geom.Cos(degrees*geom.Degree)).Scale(100), pixel: pixel / 100}
		var m model.Mesh
		v.addEdge(&m, &crack, 0)
		if len(m.Vertices) == 0 {
			return 0, 0
		}
		quad = float64(m.Vertices[0].At.Sub(m.Vertices[1].At).Cross(v.eye.Unit()).Len() / pixel)
		return quad / float64(m.Vertices[0].V), quad
	}
	if facet, _ := widths(0); facet != 0 {
		t.Errorf("edge-on, it is %g pixels wide", facet)
	}
	if facet, quad := widths(30); math.Abs(facet-4) > 0.1 || math.Abs(quad-6) > 0.1 {
		t.Errorf("at 30 degrees, it is %g pixels wide on a quad of %g", facet, quad)
	}
}

func TestOnlyBrokenGlassRefractsAndAllOfItFollowsTheMaterialFile(t *testing.T) {
	s := newStudio(t, 1, 1, 1)
	materials := &s.frame.Scene.Materials
	stained := scene.Plain()
	stained.Colour = 0xff0000ff
	stained.Transparency = 0.5
	stained.Refraction = 0.1
	materials.Set(s.frame.Scene.Material("window"), stained)
	s.show(0)
	window, _ := materialIndex("window")
	whole := materials.Get(s.whole[window].object.Material)
	shard := materials.Get(s.debris.batches[window].object.Material)
	if whole.Colour != stained.Colour || shard.Colour != stained.Colour || whole.Refraction != 0 || shard.Refraction != 0.1 {
		t.Errorf("a whole pane has %+v, and a shard %+v", whole, shard)
	}
}
