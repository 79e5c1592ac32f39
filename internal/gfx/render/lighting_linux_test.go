//go:build cgo

package render

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

const stageSize = 96 // pixels a side

// stage is a scene with a sunlit wall 6 m ahead of the camera.
type stage struct {
	*scene.Scene
	t *testing.T
	r *Renderer
}

func newStage(t *testing.T, quality scene.Quality) stage {
	r, _ := newRenderer(t)
	s := stage{&scene.Scene{Quality: quality, Exposure: 1, Camera: scene.Camera{FOV: 1}}, t, r}
	s.Sky = scene.Sky{Sun: geom.V(0.48, 0.6, 0.64), Sunlight: geom.V(0.5, 0.5, 0.5), Skylight: geom.V(0.1, 0.1, 0.1)}
	s.Begin(stageSize, stageSize)
	s.addSquare(geom.V(0, 0, -6), 12, scene.Plain()).Static = true
	return s
}

// addSquare adds a white square that faces the camera.
func (s stage) addSquare(at geom.Vec3, half float32, finish scene.Finish) *scene.Object {
	mesh := &model.Mesh{Indices: []uint32{0, 1, 2, 0, 2, 3}}
	for _, corner := range [...]geom.Vec3{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		mesh.Vertices = append(mesh.Vertices, model.Vertex{At: corner.Scale(half), Normal: geom.V(0, 0, 1), Paint: model.Paint{Colour: colour.White}})
	}
	s.Draw(scene.Object{Mesh: s.Meshes.Add(mesh), Material: s.Materials.Add(finish), Pose: geom.Pose{At: at}})
	return &s.Objects[len(s.Objects)-1]
}

// next draws the next frame of a sixtieth of a second.
func (s stage) next() *image.RGBA {
	s.t.Helper()
	s.Sky.Seconds += 1.0 / 60
	img, err := s.r.Picture(s.Scene, stageSize, stageSize)
	must(s.t, err)
	return img
}

// brightness returns the green level at which a point of the world shows.
func (s stage) brightness(img *image.RGBA, p geom.Vec3) int {
	at, _ := s.Project(p)
	return int(img.RGBAAt(int(at.X*s.Canvas.Scale), int(at.Y*s.Canvas.Scale)).G)
}

// shadowOf returns where the sun casts a point's shadow on the wall.
func (s stage) shadowOf(p geom.Vec3) geom.Vec3 { return p.Along(s.Sky.Sun, -(p.Z+6)/s.Sky.Sun.Z) }

func TestAMovingShadowLeavesNoTraceAndTheStaticOnesAreNotDrawnAgain(t *testing.T) {
	s := newStage(t, scene.Medium)
	s.addSquare(geom.V(1.5, 1.5, -4), 0.5, scene.Plain()).Static = true
	empty := s.next()
	before := s.r.Triangles()
	s.next()
	withCache := s.r.Triangles() - before
	s.r.shadows.cascades = [3]cascade{}
	s.next()
	if afresh := s.r.Triangles() - before - withCache; afresh != withCache+2*4 {
		t.Errorf("a frame takes %d triangles, and %d when both cascades are drawn", withCache, afresh)
	}

	moving := s.addSquare(geom.Vec3{}, 0.4, scene.Plain())
	for x := float32(-1); x < 2; x += 0.5 {
		moving.Pose.At = geom.V(x, 0.2, -4.5)
		if shadow := s.shadowOf(moving.Pose.At); s.brightness(s.next(), shadow) > s.brightness(empty, shadow)-40 {
			t.Errorf("at %v it casts no shadow", moving.Pose.At)
		}
	}
	s.Objects = s.Objects[:2]
	if !bytes.Equal(s.next().Pix, empty.Pix) {
		t.Error("the moving shadow has left a trace")
	}
}

func TestShadowsThatAreDrawnInStripsAppearWholeAndSoon(t *testing.T) {
	s := newStage(t, scene.Low)
	empty := s.next()
	s.addSquare(geom.V(1, 2, -3), 2, scene.Plain()).Static = true
	pictures := [][]byte{s.next().Pix}
	for range 40 {
		pictures = append(pictures, s.next().Pix)
	}
	s.r.shadows.cascades = [3]cascade{}
	atOnce := s.next()
	if shadow := s.shadowOf(geom.V(0.5, 1, -3)); s.brightness(atOnce, shadow) > s.brightness(empty, shadow)-40 {
		t.Fatal("the square casts no shadow")
	}
	pictures = slices.CompactFunc(pictures, bytes.Equal)
	if len(pictures) != 2 || !bytes.Equal(pictures[1], atOnce.Pix) {
		t.Errorf("there were %d different pictures, or the last is wrong", len(pictures))
	}
}

func TestACachedShadowFollowsATurnAfterTheClockWasPutBack(t *testing.T) {
	s := newStage(t, scene.Medium)
	square := s.addSquare(geom.V(1, 2, -3), 1.5, scene.Plain())
	square.Static = true
	s.Sky.Seconds = 100
	s.next()
	s.Sky.Seconds = 0
	s.next()
	square.Pose = square.Pose.Turned(0, 0, 45*geom.Degree)
	for range 20 {
		s.next()
	}
	cached := s.next()
	s.r.shadows.cascades = [3]cascade{}
	if !bytes.Equal(cached.Pix, s.next().Pix) {
		t.Error("the shadow has not turned with the square")
	}
}

func TestAPointLightHasAHighlightOnAPolishedWall(t *testing.T) {
	s := newStage(t, scene.Low)
	s.Materials.Set(s.Objects[0].Material, scene.Finish{Optics: assets.Optics{Colour: colour.Ink, Roughness: 0.2, Polish: 0.2}})
	s.Light(scene.Light{At: geom.V(2, 0, -3), Colour: colour.White, Strength: 1, Range: 9})
	for _, s.Quality = range []scene.Quality{scene.Low, scene.Medium} {
		img := s.next()
		if mirrored, aside := s.brightness(img, geom.V(4.0/3, 0, -6)), s.brightness(img, geom.V(2.9, 0, -6)); mirrored < aside+60 {
			t.Errorf("at quality %d the highlight is %d, and the wall beside it %d", s.Quality, mirrored, aside)
		}
	}
}

func TestAPointLightHasOnlyASheenOnAPolishedFloor(t *testing.T) {
	s := newStage(t, scene.Low)
	floor := s.addSquare(geom.V(0, -1, -3), 3, scene.Finish{Optics: assets.Optics{Colour: colour.Ink, Roughness: 0.2, Polish: 0.2}})
	floor.Pose = floor.Pose.Turned(0, -90*geom.Degree, 0)
	s.Light(scene.Light{At: geom.V(0, 0, -5), Colour: colour.White, Strength: 1, Range: 9})
	for _, s.Quality = range []scene.Quality{scene.Low, scene.Medium} {
		img := s.next()
		if mirrored, aside := s.brightness(img, geom.V(0, -1, -2.5)), s.brightness(img, geom.V(0.4, -1, -2.5)); mirrored <= aside || mirrored > 3*aside {
			t.Errorf("at quality %d the highlight is %d, and the floor beside it %d", s.Quality, mirrored, aside)
		}
	}
}

func TestAParticleFadesWhereItMeetsAWall(t *testing.T) {
	s := newStage(t, scene.Medium)
	s.Particles = []scene.Particle{{Radius: 1, Colour: colour.Ink}}
	var levels []int
	for _, z := range []float32{-4, -6.3, -6.6, -6.9, -7.2} {
		s.Particles[0].At.Z = z
		levels = append(levels, s.brightness(s.next(), geom.V(0, 0, -6)))
	}
	if !slices.IsSorted(levels) || len(slices.Compact(slices.Clone(levels))) < len(levels)-1 {
		t.Errorf("as it sinks into the wall, its middle is %v", levels)
	}
}

func TestGlassDisplacesWhatIsBehindItAndNotWhatIsInFront(t *testing.T) {
	s := newStage(t, scene.High)
	dark := scene.Finish{Optics: assets.Optics{Colour: colour.Ink, Roughness: 1}}
	s.addSquare(geom.V(0, 0, -5.9), 0.4, dark).NoShadow = true
	glass := scene.Finish{Optics: assets.Optics{Colour: colour.White, Roughness: 1, Transparency: 0.95}}
	pane := s.addSquare(geom.V(0, 0, -3), 2, glass)
	pane.Pose = pane.Pose.Turned(30*geom.Degree, 0, 0)
	material := pane.Material
	darkSpots := func() []bool {
		img := s.next()
		return []bool{s.brightness(img, geom.V(0, 0, -6)) < 90, s.brightness(img, geom.V(1, 0, -6)) < 90}
	}
	plain := darkSpots()
	glass.Refraction = 1
	s.Materials.Set(material, glass)
	behind := darkSpots()
	s.Objects[1].Pose.At.Z = -2.5
	s.Objects[1].Pose.At.X = -0.2
	inFront := darkSpots()
	if got := slices.Concat(plain, behind, inFront); !slices.Equal(got, []bool{true, false, false, true, true, false}) {
		t.Errorf("the middle and the right are dark in plain glass: %v, behind it: %v, and in front: %v", plain, behind, inFront)
	}
}

func TestLayersOfGlassLeaveNoNegativeOfWhatTheyDisplace(t *testing.T) {
	s := newStage(t, scene.High)
	s.addSquare(geom.V(0, 0, -5.9), 0.4, scene.Finish{Optics: assets.Optics{Colour: colour.White, Roughness: 1, Glow: 8}}).NoShadow = true
	glass := scene.Finish{Optics: assets.Optics{Colour: colour.White, Roughness: 1, Transparency: 0.95, Refraction: 1}}
	for _, z := range []float32{-3, -2.8} {
		pane := s.addSquare(geom.V(0, 0, z), 2, glass)
		pane.Pose = pane.Pose.Turned(30*geom.Degree, 0, 0)
	}
	img := s.next()
	if middle, wall := s.brightness(img, geom.V(0, 0, -6)), s.brightness(img, geom.V(-1.5, 0, -6)); middle < wall-10 {
		t.Errorf("where the lamp was, the brightness is %v, and that of the wall is %v", middle, wall)
	}
}

func TestASlantedEdgeGetsShadesBetweenItsSidesAtMedium(t *testing.T) {
	s := newStage(t, scene.Medium)
	dark := s.addSquare(geom.V(0, -3, -5.9), 3, scene.Finish{Optics: assets.Optics{Colour: colour.Ink, Roughness: 1}})
	dark.Pose = dark.Pose.Turned(0, 0, 5*geom.Degree)
	img := s.next()
	var between int
	for x := 24; x < 72; x++ {
		for y := 40; y < 56; y++ {
			if level := img.RGBAAt(x, y).G; level > img.RGBAAt(x, 60).G+8 && level < img.RGBAAt(x, 36).G-8 {
				between++
			}
		}
	}
	if between < 36 || between > 60 {
		t.Errorf("%d pixels of an edge of 48 are blended", between)
	}
}

func TestFlatUniformsDoNotChangeThePicture(t *testing.T) {
	s := newStage(t, scene.Low)
	tinted := scene.Finish{Optics: assets.Optics{Colour: colour.Cyan, Roughness: 0.1, Metal: 1}}
	tinted.Shader = s.Shaders.Add(&scene.Program{
		GLSL:     assets.GLSL{Name: "tint.glsl", Text: "uniform vec4 tints[2];\nvoid material(inout Surface s) { s.emitted = tints[1].rgb * sun.y; }"},
		Uniforms: []scene.Uniform{{Name: "tints", Values: [][4]float32{{1}, {0, 0.5}}}},
	})
	s.addSquare(geom.V(0, 0, -3), 1, tinted)
	s.r.flatUniforms = true
	flat := s.next()
	s.r.flatUniforms = false
	s.r.programs = newPrograms()
	if !bytes.Equal(s.next().Pix, flat.Pix) {
		t.Error("the pictures differ")
	}
}

func TestNoProgramIsBuiltAfterAMapsFirstFrame(t *testing.T) {
	s := newStage(t, scene.Low)
	later := s.addSquare(geom.V(0, 0, -3), 1, scene.Finish{Optics: assets.Optics{Roughness: 0.1, Transparency: 0.5}})
	s.Objects = s.Objects[:1]
	hidden := *later
	must(t, s.r.DrawInSteps(s.Scene, 16, 16, func(float32) {}))
	built := len(s.r.programs.built)
	s.Draw(hidden)
	s.Particle(scene.Particle{At: geom.V(0, 0, -2), Radius: 1, Colour: colour.White})
	s.next()
	if len(s.r.programs.built) != built {
		t.Errorf("%d programs were built at first, and %d by now", built, len(s.r.programs.built))
	}
}

func TestDistantSceneryLooksTheSameWhenItIsLitPerVertex(t *testing.T) {
	s := newStage(t, scene.Low)
	s.Sky.Haze = 0.01
	s.Sky.Horizon = geom.V(0.2, 0.6, 1)
	finish := scene.Finish{Optics: assets.Optics{Colour: colour.Cyan, Roughness: 1}}
	s.Materials.Set(s.Objects[0].Material, finish)
	perPixel := s.next()
	finish.Distant = true
	s.Materials.Set(s.Objects[0].Material, finish)
	built := len(s.r.programs.built)
	if !bytes.Equal(s.next().Pix, perPixel.Pix) || len(s.r.programs.built) != built+1 {
		t.Error("the pictures differ, or come from the same program")
	}
}
