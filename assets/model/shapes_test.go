package model

import (
	"math"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func TestShapesAreClosedFaceOutwardAndHoldTheirVolume(t *testing.T) {
	for name, c := range map[string]struct {
		shape          *Mesh
		volume, within float32
	}{
		"block":          {Block(1, 2, 3, 0), 6, 0.001},
		"bevelled block": {Block(1, 2, 3, 0.1), 5.88, 0.01},
		"taper":          {Taper(2, 3, 2, 0.5, 0), 7, 0.001},
		"rod":            {Rod(1, 2), 2 * math.Pi, 0.25},
		"ball":           {Ball(1), 4 * math.Pi / 3, 0.5},
	} {
		// Away from the origin, a hole in the surface changes the volume.
		m, paint := &Mesh{}, Paint{Colour: 0x123456ff, Glow: 2}
		for _, pose := range []geom.Pose{geom.At(5, 6, 7).Turned(1, 2, 3), geom.At(-3, 4, 0)} {
			m.Add(c.shape, pose, paint)
		}
		var volume float32
		for i := 0; i < len(m.Indices); i += 3 {
			p := m.Vertices[m.Indices[i]]
			q := m.Vertices[m.Indices[i+1]]
			r := m.Vertices[m.Indices[i+2]]
			area := q.At.Sub(p.At).Cross(r.At.Sub(p.At))
			volume += p.At.Dot(area) / 6
			if area.Dot(p.Normal) < -1e-5 || geom.Abs(p.Normal.Len()-1) > 1e-3 || p.Paint != paint {
				t.Fatalf("%s: triangle %d starts at %+v and faces %v", name, i/3, p, area)
			}
		}
		if geom.Abs(volume/2-c.volume) > c.within {
			t.Errorf("%s: a volume of %g, want %g", name, volume/2, c.volume)
		}
	}
}

func TestABlockWithoutVolumeIsAnEmptyMesh(t *testing.T) {
	for _, m := range []*Mesh{Block(1, 0, 1, 0), Block(1, 1, 1, 5)} {
		if len(m.Indices) > 0 {
			t.Errorf("got %d triangles", len(m.Indices)/3)
		}
	}
}

func TestOnlyGentleBendsAreShadedRound(t *testing.T) {
	for sides, round := range map[int]bool{6: false, 20: true} {
		planes := []geom.Plane{{Normal: geom.V(0, 1, 0), Dist: 1}, {Normal: geom.V(0, -1, 0)}}
		for i := range sides {
			planes = append(planes, geom.Plane{Normal: geom.Heading(2*math.Pi*float32(i)/float32(sides), 0), Dist: 1})
		}
		prism, err := geom.NewConvex(planes)
		if err != nil {
			t.Fatal(err)
		}
		m := &Mesh{}
		m.AddFace(prism, prism.Faces[2])
		for _, v := range m.Vertices {
			want := prism.Faces[2].Plane.Normal
			if round {
				want = v.At.Flat().Unit()
			}
			if v.Normal.Dist(want) > 1e-3 {
				t.Errorf("%d sides: a normal of %v, want %v", sides, v.Normal, want)
			}
		}
	}
}
