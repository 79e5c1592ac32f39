package enemies

import (
	"math"
	"testing"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// lookFrom puts the camera at a point, looking along -Z.
func (s *stage) lookFrom(eye geom.Vec3) {
	s.frame.Scene.Camera = scene.Camera{Pose: geom.Pose{At: eye}, FOV: 60 * geom.Degree}
}

// placed returns an object's mesh where the renderer would put it.
func (s *stage) placed(o scene.Object) *model.Mesh {
	source := s.frame.Scene.Meshes.Get(o.Mesh)
	mesh := &model.Mesh{Vertices: source.Deform(nil, o.Joints), Indices: source.Indices, Skin: source.Skin}
	for i := range mesh.Vertices {
		mesh.Vertices[i].At = o.Pose.Apply(mesh.Vertices[i].At)
	}
	return mesh
}

// sample is the nearest surface in one cell of an outline.
type sample struct {
	z     float32
	paint model.Paint
}

// outlineOf rasterises the faces of a mesh that face +Z, in cells of 4 cm.
func outlineOf(m *model.Mesh) map[[2]int]sample {
	const cell = 0.04
	cells := map[[2]int]sample{}
	for i := 0; i < len(m.Indices); i += 3 {
		a, b, c := m.Vertices[m.Indices[i]].At, m.Vertices[m.Indices[i+1]].At, m.Vertices[m.Indices[i+2]].At
		area, box := b.Sub(a).Cross(c.Sub(a)).Z, geom.BoxAround(a, b, c)
		for x := int(box.Min.X/cell) - 1; float32(x)*cell <= box.Max.X && area > 0; x++ {
			for y := int(box.Min.Y/cell) - 1; float32(y)*cell <= box.Max.Y; y++ {
				p := geom.V(float32(x)*cell+0.003, float32(y)*cell+0.003, 0)
				u, v := b.Sub(p).Cross(c.Sub(p)).Z/area, c.Sub(p).Cross(a.Sub(p)).Z/area
				z := u*a.Z + v*b.Z + (1-u-v)*c.Z
				if old, filled := cells[[2]int{x, y}]; min(u, v, 1-u-v) >= 0 && (!filled || z > old.z) {
					cells[[2]int{x, y}] = sample{z, m.Vertices[m.Indices[i]].Paint}
				}
			}
		}
	}
	return cells
}

// overlap returns the intersection of two outlines over their union.
func overlap(a, b map[[2]int]sample) float64 {
	both := 0
	for cell := range a {
		if _, filled := b[cell]; filled {
			both++
		}
	}
	return float64(both) / float64(len(a)+len(b)-both)
}

func TestLevelsOfDetailKeepTheSilhouetteWithinABudget(t *testing.T) {
	distances := [levelCount]float32{3, 14, 24, 38, 60} // in a picture 600 pixels high
	maxTriangles := [levelCount]int{1350, 1000, 620, 430, 370}
	maxVertices := [levelCount]int{2100, 1400, 440, 330, 280}
	minOverlap := [levelCount]float64{1, 0.9, 0.85, 0.8, 0.7}
	for _, name := range kindNames {
		s := newStage(t, entity(name, 0, 0, -10)+facing)
		full := outlineOf(s.placed(s.draw()))
		stature := sim.Bodies.Get(s, s.robot).Stature
		for level, distance := range distances {
			s.lookFrom(geom.V(0, 1, -10+distance*stature))
			mesh := s.placed(s.draw())
			triangles, same := len(mesh.Indices)/3, overlap(full, outlineOf(mesh))
			if triangles > maxTriangles[level] || len(mesh.Vertices) > maxVertices[level] || same < minOverlap[level] {
				t.Errorf("%s, level %d: %d triangles, %d vertices, %.2f of its silhouette", name, level, triangles, len(mesh.Vertices), same)
			}
		}
	}
}

func TestALevelOfDetailDoesNotFlickerAtItsThreshold(t *testing.T) {
	pixel := 0.97 * tolerances[2]
	if nearer, further := levelFor(pixel, 2), levelFor(pixel, 1); nearer != 2 || further != 1 {
		t.Errorf("it is %d as it comes nearer, and %d as it goes", nearer, further)
	}
}

func TestFromAfarRobotsAreDarkPartlyLitAndUnlikeEachOther(t *testing.T) {
	outlines := map[string]map[[2]int]sample{}
	for _, name := range kindNames {
		s := newStage(t, entity(name, 0, 0, -10)+facing)
		s.lookFrom(geom.V(0, 1.6, 23)) // It is as many pixels tall as it would be from 20 m at 640×360.
		cells := outlineOf(s.placed(s.draw()))
		var pale, lit float64
		for _, c := range cells {
			if c.paint.Colour.Linear().Dot(geom.V(0.21, 0.72, 0.07)) > 0.2 {
				pale += 1 / float64(len(cells))
			}
			if c.paint.Glow > 0 {
				lit += 1 / float64(len(cells))
			}
		}
		if pale > 0.1 || lit < 0.33 {
			t.Errorf("%s: %.2f of it is pale, and %.2f glows", name, pale, lit)
		}
		for other, theirs := range outlines {
			if same := overlap(cells, theirs); same > 0.65 {
				t.Errorf("%s and %s share %.2f of their silhouettes", name, other, same)
			}
		}
		outlines[name] = cells
	}
}

func TestEachFootHasAShadowThatFadesAsItLifts(t *testing.T) {
	s := newStage(t, entity("rusher", 0, 0, -24)+facing)
	darkest, faintest := uint8(0), uint8(math.MaxUint8)
	s.watch(3, func() {
		parts := s.drawn(s.draw())
		for _, shadow := range s.frame.Scene.Particles {
			off := min(middleOf(parts[foot]).Sub(shadow.At).Flat().Len(), middleOf(parts[foot+1]).Sub(shadow.At).Flat().Len())
			if off > 0.12 || geom.Abs(shadow.At.Y) > 0.03 || shadow.Normal.Y != 1 {
				t.Fatalf("a shadow at %v is %g m from a foot", shadow.At, off)
			}
			darkest = max(darkest, shadow.Colour.Bytes()[3])
			faintest = min(faintest, shadow.Colour.Bytes()[3])
		}
	})
	if darkest < 130 || faintest > 50 {
		t.Errorf("their opacity runs from %d to %d", faintest, darkest)
	}
}

func TestAWindUpClosesInAndIsNeitherHugeUpCloseNorTinyFromAfar(t *testing.T) {
	for _, name := range []string{"rifleman", "heavy"} {
		s := newStage(t, entity(name, 0, 0, -10)+facing+holds)
		// span returns the telegraph's width and height, in shares of the picture's height.
		span := func(distance float32) (width, height float32) {
			s.lookFrom(geom.V(0, 1.6, -9+distance))
			s.draw()
			box := s.placed(s.frame.Scene.Objects[1]).Bounds()
			for _, o := range s.frame.Scene.Objects[2:] {
				box = box.Union(s.placed(o).Bounds())
			}
			picture := 600 * s.frame.Scene.PixelSize(box.Centre())
			return box.Size().X / picture, box.Size().Y / picture
		}
		for len(s.windUps) == 0 {
			s.Run(0)
		}
		gun := s.facade.(*system).brains.Get(s, s.robot).Gun
		s.Run((gun.Fires - gun.Began).Seconds() / 4)
		early, _ := span(25)
		for s.Tick() < gun.Fires-sim.Ticks(0.05) {
			s.Run(0)
		}
		late, _ := span(25)
		if _, near := span(2); late >= early || late < 0.05 || near > 0.3 {
			t.Errorf("%s: at 25 m it narrows from %.3f to %.3f, and at 2 m it is %.3f high", name, early, late, near)
		}
	}
}
