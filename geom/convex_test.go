package geom

import (
	"slices"
	"testing"
)

func TestASolidsFacesCloseAroundIt(t *testing.T) {
	d := newRNG()
	for i := range 300 {
		solid := d.solid(t, d.vec(-50, 50))
		var flux Vec3 // the faces' areas along their normals, which cancel on a closed surface
		for _, f := range solid.Faces {
			var area Vec3
			for n, corner := range f.Corners {
				area = area.Add(corner.Sub(f.Corners[0]).Cross(f.Corners[(n+1)%len(f.Corners)].Sub(f.Corners[0])))
				if Abs(f.Plane.Height(corner)) > 1e-3 || gap(solid, corner, Vec3{}) > 1e-3 {
					t.Fatalf("solid %d: the corner %v is off its face", i, corner)
				}
			}
			if area.Dot(f.Plane.Normal) <= 0 {
				t.Fatalf("solid %d: face %d runs clockwise", i, f.Index)
			}
			flux = flux.Add(area)
		}
		wantNear(t, "the sum of the faces", flux, Vec3{})
	}
}

func TestSparePlanesGetNoFace(t *testing.T) {
	box := Box{V(-1, 0, -2), V(1, 3, 2)}
	sides := box.planes()
	farOff, onAnEdge := Plane{V(0, 1, 0), 9}, Plane{V(0.6, 0.8, 0), 3}
	solid, err := NewConvex(slices.Concat([]Plane{farOff, onAnEdge}, sides[:], sides[:1]))
	if err != nil {
		t.Fatal(err)
	}
	if len(solid.Faces) != 6 || solid.Faces[0].Index != 2 || solid.Bounds() != box {
		t.Errorf("got the faces %v within %v", solid.Faces, solid.Bounds())
	}
}

func TestPlanesThatEncloseNoVolumeAreRefused(t *testing.T) {
	cube := Box{Max: V(1, 1, 1)}.planes()
	flat := Box{Max: V(1, 0, 1)}.planes()
	empty := Box{Max: V(1, -1, 1)}.planes()
	for name, planes := range map[string][]Plane{"none": nil, "open": cube[:5], "flat": flat[:], "empty": empty[:]} {
		if _, err := NewConvex(planes); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

// gap returns how far a box lies outside a solid, by the separating axis theorem
// and from the corners alone. It is negative where they overlap.
func gap(solid *Convex, centre, half Vec3) float32 {
	sides := []Vec3{{X: 1}, {Y: 1}, {Z: 1}}
	axes, corners := slices.Clone(sides), []Vec3{}
	for _, f := range solid.Faces {
		axes, corners = append(axes, f.Plane.Normal), append(corners, f.Corners...)
		for i, corner := range f.Corners {
			for _, side := range sides {
				axes = append(axes, f.Corners[(i+1)%len(f.Corners)].Sub(corner).Cross(side).Unit())
			}
		}
	}
	widest := float32(-1e9)
	for _, axis := range slices.DeleteFunc(axes, func(a Vec3) bool { return a == Vec3{} }) {
		lo, hi := float32(1e9), float32(-1e9)
		for _, corner := range corners {
			along := corner.Sub(centre).Dot(axis)
			lo, hi = min(lo, along), max(hi, along)
		}
		widest = max(widest, max(lo, -hi)-axis.abs().Dot(half))
	}
	return widest
}
