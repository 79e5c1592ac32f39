package physics

import "github.com/flinch-game/flinch/geom"

// emptyBox returns a box that overlaps nothing.
func emptyBox() geom.Box { return geom.Box{Min: geom.V(far, far, far), Max: geom.V(-far, -far, -far)} }

func overlap(a, b *geom.Box) bool {
	return a.Min.Z <= b.Max.Z && a.Max.Z >= b.Min.Z && a.Min.Y <= b.Max.Y && a.Max.Y >= b.Min.Y && a.Min.X <= b.Max.X && a.Max.X >= b.Min.X
}

// sweptBox returns the bounds of a box over a translation.
func sweptBox(b geom.Box, by geom.Vec3) geom.Box {
	return geom.Box{Min: minVec(b.Min, b.Min.Add(by)), Max: maxVec(b.Max, b.Max.Add(by))}
}

func grown(b geom.Box, by float32) geom.Box { return b.Grown(geom.V(by, by, by)) }

// area returns half of a box's surface area.
func area(b geom.Box) float32 {
	s := b.Size()
	return s.X*s.Y + s.Y*s.Z + s.Z*s.X
}

func minVec(a, b geom.Vec3) geom.Vec3 { return geom.V(min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)) }
func maxVec(a, b geom.Vec3) geom.Vec3 { return geom.V(max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)) }
