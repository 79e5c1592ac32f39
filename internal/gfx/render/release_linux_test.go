//go:build cgo

package render

import (
	"bytes"
	"image"
	"maps"
	"slices"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/scene"
)

// wall returns a mesh of some triangles in a row before the camera, which is large enough to be pooled.
func wall(triangles int, y float32) *model.Mesh {
	m := &model.Mesh{}
	for i := range triangles {
		m.Add(triangle(), geom.At(20*float32(i)/float32(triangles)-10, y, -8), model.Paint{Colour: colour.White})
	}
	for i := range m.Vertices {
		m.Vertices[i].Normal = geom.V(0, 0, 1)
	}
	return m
}

func pictureOf(t *testing.T, r *Renderer, s *scene.Scene, objects ...scene.Object) []byte {
	t.Helper()
	s.Camera.FOV = 1.5
	s.Exposure = 1
	s.Sky = scene.Sky{Sun: geom.V(0, 0.6, 0.8), Sunlight: geom.V(0.5, 0.5, 0.5), Skylight: geom.V(0.2, 0.2, 0.2)}
	s.Objects = objects
	img, err := r.Picture(s, 32, 32)
	must(t, err)
	return img.Pix
}

func TestReplacedMeshesAndTexturesLeaveTheGPUThoughTheyAreNotDrawnAgain(t *testing.T) {
	r, _ := newRenderer(t)
	s := &scene.Scene{}
	kept := scene.Object{Mesh: s.Meshes.Add(triangle()), Material: s.Materials.Add(scene.Plain())}
	pictureOf(t, r, s, kept)
	before := r.Objects()

	finish := scene.Plain()
	finish.Texture = s.Textures.Add(image.NewRGBA(image.Rect(0, 0, 4, 4)))
	freed := scene.Object{Mesh: s.Meshes.Add(triangle()), Material: s.Materials.Add(finish)}
	replaced := scene.Object{Mesh: s.Meshes.Add(triangle()), Material: kept.Material}
	pictureOf(t, r, s, kept, freed, replaced)
	loaded := r.Objects()
	if loaded["buffers"] <= before["buffers"] || loaded["textures"] <= before["textures"] {
		t.Fatalf("there were %v, and are %v", before, loaded)
	}

	s.Meshes.Set(freed.Mesh, nil)
	s.Textures.Set(finish.Texture, nil)
	s.Meshes.Set(replaced.Mesh, triangle())
	pictureOf(t, r, s, kept)
	pictureOf(t, r, s, kept)
	before["programs"] = loaded["programs"] // Programs are kept.
	before["shaders"] = loaded["shaders"]
	if after := r.Objects(); !maps.Equal(after, before) {
		t.Errorf("there were %v, and are %v", before, after)
	}
}

func TestATargetThatIsResizedAndNeverUsedAgainLeavesTheGPU(t *testing.T) {
	r, _ := newRenderer(t)
	s := &scene.Scene{}
	pictureOf(t, r, s)
	before := r.Objects()["textures"]
	target := s.Targets.Add(scene.TargetFormat{Size: 64})
	s.Pass(scene.Pass{Into: target, View: scene.CubeView(geom.Vec3{}, 0)})
	pictureOf(t, r, s)
	used := r.Objects()["textures"]
	s.Passes = nil
	s.Targets.Set(target, scene.TargetFormat{Size: 1})
	pictureOf(t, r, s)
	if after := r.Objects()["textures"]; used != before+2 || after != before {
		t.Errorf("there were %d textures, then %d, and now %d", before, used, after)
	}
}

func TestThePoolShrinksAfterALandscapeAndKeepsWhatIsLeft(t *testing.T) {
	r, _ := newRenderer(t)
	s := &scene.Scene{}
	material := s.Materials.Add(scene.Plain())
	empty := pictureOf(t, r, s)
	large := scene.Object{Mesh: s.Meshes.Add(wall(30_000, 100)), Material: material}
	small := scene.Object{Mesh: s.Meshes.Add(wall(10, 0)), Material: material}
	before := pictureOf(t, r, s, large, small)
	if bytes.Equal(before, empty) || r.pool.vertices.capacity < 90_000 {
		t.Fatalf("the walls do not show, or are not in a pool of %d vertices", r.pool.vertices.capacity)
	}
	s.Meshes.Set(large.Mesh, nil)
	if !bytes.Equal(pictureOf(t, r, s, small), before) {
		t.Error("the mesh that is left has changed")
	}
	if r.pool.vertices.capacity > 100 || r.pool.indices.capacity > 100 {
		t.Errorf("the pool has room for %d vertices and %d indices", r.pool.vertices.capacity, r.pool.indices.capacity)
	}
}

func TestStampsUploadedInChunksAreDrawnAndCulledLikeOneMesh(t *testing.T) {
	r, _ := newRenderer(t)
	s := &scene.Scene{}
	material := s.Materials.Add(scene.Plain())
	empty := pictureOf(t, r, s)
	chunks := []*model.Mesh{wall(7, -3), wall(50, 0), wall(20, 3)}
	whole := &model.Mesh{}
	for _, chunk := range chunks {
		chunk.Lightmap = make([][2]float32, len(chunk.Vertices))
		whole.Add(chunk, geom.Pose{}, model.Paint{Colour: colour.White})
	}
	whole.Lightmap = make([][2]float32, len(whole.Vertices))
	plain := s.Meshes.Add(whole)
	stamps := &privileged.Of(s).Baked().Stamps
	stamps.Mesh = s.Meshes.Add(nil)
	stamps.Vertices = len(whole.Vertices)
	stamps.Indices = len(whole.Indices)
	stamps.Chunks = slices.Values(chunks)

	want := pictureOf(t, r, s, scene.Object{Mesh: plain, Material: material})
	gl.VertexAttrib1f(glowLocation, 1) // A driver may leave any value here.
	got := pictureOf(t, r, s, scene.Object{Mesh: stamps.Mesh, Material: material})
	if !bytes.Equal(got, want) || bytes.Equal(got, empty) {
		t.Error("the pictures differ, or are empty")
	}
	if a, b := r.mesh(stamps.Mesh), r.mesh(plain); a.bounds != b.bounds || !slices.Equal(a.clusters.list, b.clusters.list) {
		t.Errorf("the clusters are %v, and should be %v", a.clusters, b.clusters)
	}
}

func TestANormalIsPackedAsThreeSignedFields(t *testing.T) {
	if got, want := packNormal(geom.V(-1, 0.6, 0)), uint32(0x201|307<<10); got != want {
		t.Errorf("got %#x, want %#x", got, want)
	}
}
