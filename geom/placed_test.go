package geom

import "testing"

func TestAPlacedSolidStopsSweepsAsOneBuiltThereDoes(t *testing.T) {
	planes := []Plane{{V(0, -1, 0), 0}, {V(1, 0, 0), 2}, {V(-1, 0, 0), 1}, {V(0, 0, -1), 1}, {V(0, 1, 1).Unit(), 1}}
	wedge, _ := NewConvex(planes)
	for _, pose := range []Pose{At(5, 1, 2).Turned(90*Degree, 0, 0), At(-3, 0, 9).Turned(0.4, 0.2, 1)} {
		var carried []Plane
		for _, p := range planes {
			normal := pose.Turn.Rotate(p.Normal)
			carried = append(carried, Plane{normal, p.Dist + normal.Dot(pose.At)})
		}
		built, _ := NewConvex(carried)
		for i := range 200 {
			s := Sweep{From: pose.At.Along(Heading(float32(i), float32(i)/7), 9), To: pose.At, Half: V(0.4, 0.8, 0.4).Scale(float32(i % 2))}
			got, _ := wedge.Placed(pose).Sweep(s)
			if want, _ := built.Sweep(s); Abs(got.Fraction-want.Fraction) > 1e-3 {
				t.Fatalf("%+v: got %v, want %v", s, got, want)
			}
		}
	}
}
