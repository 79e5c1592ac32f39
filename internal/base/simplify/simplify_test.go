package simplify

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// sheet returns a level square of a metre, in 8 by 8 cells, whose first three columns are cyan.
func sheet() *model.Mesh {
	m := &model.Mesh{}
	for i := range 64 {
		paint := model.Paint{Colour: colour.White}
		if i%8 < 3 {
			paint.Colour = colour.Cyan
		}
		first := uint32(len(m.Vertices))
		for _, corner := range [...][2]int{{0, 0}, {0, 1}, {1, 1}, {1, 0}} {
			at := geom.V(float32(i%8+corner[0])/8, 0, float32(i/8+corner[1])/8)
			m.Vertices = append(m.Vertices, model.Vertex{At: at, Normal: geom.V(0, 1, 0), Paint: paint})
		}
		m.Indices = append(m.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	return m
}

func TestAFlatSheetKeepsOnlyItsOutlineAndTheBorderBetweenItsPaints(t *testing.T) {
	m := New(sheet()).Reduce(0.01)
	areas := map[colour.RGBA]float32{}
	for corners := range slices.Chunk(m.Indices, 3) {
		a := m.Vertices[corners[0]]
		areas[a.Colour] += m.Vertices[corners[1]].At.Sub(a.At).Cross(m.Vertices[corners[2]].At.Sub(a.At)).Y / 2
	}
	if len(m.Indices) != 3*4 || areas[colour.Cyan] != 3.0/8 || areas[colour.White] != 5.0/8 {
		t.Errorf("%d triangles cover %v", len(m.Indices)/3, areas)
	}
}

func TestASphereStaysWithinTheTolerance(t *testing.T) {
	sphere := model.Sphere(1, 16)
	s, last := New(sphere), len(sphere.Indices)
	for _, tolerance := range []float32{0.05, 0.1, 0.2} {
		m := s.Reduce(tolerance)
		if len(m.Indices) == 0 || 4*len(m.Indices) > 3*last {
			t.Errorf("at %v, %d indices have become %d", tolerance, last, len(m.Indices))
		}
		last = len(m.Indices)
		for corners := range slices.Chunk(m.Indices, 3) {
			middle := m.Vertices[corners[0]].At.Add(m.Vertices[corners[1]].At).Add(m.Vertices[corners[2]].At).Scale(1.0 / 3)
			if middle.Len() < 1-tolerance {
				t.Fatalf("at %v, the surface has sunk to a radius of %v", tolerance, middle.Len())
			}
		}
	}
}

func TestAPlateKeepsItsThicknessAndASpeckGoes(t *testing.T) {
	ring := func(y float32) model.Ring { return model.Ring{Middle: geom.V(0, y, 0), Width: 1, Depth: 0.5} }
	m := model.Loft(model.Square, ring(0), ring(0.02))
	want := m.Bounds()
	m.Add(model.Ball(0.03), geom.At(0, 2, 0), model.Paint{})
	if got := New(m).Reduce(0.05).Bounds(); got != want {
		t.Errorf("it takes %v, and the plate took %v", got, want)
	}
}
