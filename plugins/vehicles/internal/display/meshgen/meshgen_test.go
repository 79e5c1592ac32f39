package meshgen

import (
	"math"
	"os"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
)

func kinds(t testing.TB) []vehiclesim.Kind {
	t.Helper()
	all, err := vehiclesim.ReadKinds(os.DirFS("../../.."))
	if err != nil || len(all) == 0 {
		t.Fatal("no kinds:", err)
	}
	return all
}

func TestAModelTakesTheWidthAndLengthOfItsKind(t *testing.T) {
	for _, k := range kinds(t) {
		k.Size = k.Size.Mul(geom.V(1.2, 1, 1.5))
		k.Wheelbase = 1.5 * k.Wheelbase
		k.Track = 1.2 * k.Track
		m := Build(&k)
		if share := ratio(m.Meshes[Far].Bounds().Size(), k.Size); geom.Abs(share.X-1) > 0.06 || geom.Abs(share.Z-1) > 0.06 {
			t.Errorf("the %s takes %v of its size", k.Name, share)
		}
	}
}

func TestAnyMeasuresGiveAModelOfFiniteNumbers(t *testing.T) {
	for _, k := range kinds(t) {
		for _, size := range [...]geom.Vec3{{X: 0.5, Y: 0.5, Z: 0.5}, {X: 20, Y: 0.5, Z: 20}} {
			k.Size = size
			k.Wheelbase = size.Z
			k.WheelRadius = 3
			k.Seat = geom.Vec3{}
			k.Guns = []vehiclesim.Gun{{}, {}}
			for part, mesh := range Build(&k).Meshes {
				for _, v := range mesh.Vertices {
					if sum := float64(v.At.Len() + v.Normal.Len()); math.IsNaN(sum) || math.IsInf(sum, 0) {
						t.Fatalf("part %d of a %s of %v has %v", part, k.Name, size, v)
					}
				}
			}
		}
	}
}

// meets reports whether a ray meets the front of a triangle.
func meets(from, way geom.Vec3, corners [3]geom.Vec3) bool {
	for i := range corners {
		if corners[i].Sub(from).Cross(corners[(i+1)%3].Sub(from)).Dot(way) >= 0 {
			return false
		}
	}
	return corners[0].Sub(from).Dot(way) > 0 && corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Dot(way) < 0
}

func TestTheWayAheadIsClearFromTheSeatInAnyLean(t *testing.T) {
	for _, k := range kinds(t) {
		m := Build(&k)
		for _, lean := range [...]float32{-0.2, 0.01, 0.2} {
			for _, part := range [...]Part{Shell, Trim, Cabin} {
				mesh := &m.Meshes[part]
				for rest := mesh.Indices; len(rest) > 0; rest = rest[3:] {
					corners := [3]geom.Vec3{mesh.Vertices[rest[0]].At, mesh.Vertices[rest[1]].At, mesh.Vertices[rest[2]].At}
					if meets(k.Seat.Add(geom.V(lean, 0, 0)), geom.Heading(0, -3*geom.Degree), corners) {
						t.Errorf("leaning %v in the %s, part %d is in the way at %v", lean, k.Name, part, corners[0])
					}
				}
			}
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, k := range kinds(b) {
		b.Run(k.Name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(len(Build(&k).Meshes[Far].Indices)/3), "far-triangles")
			}
		})
	}
}
