package geom

// Box is an axis-aligned bounding box (AABB).
type Box struct{ Min, Max Vec3 }

// BoxAround returns the smallest box that holds the points.
func BoxAround(first Vec3, rest ...Vec3) Box {
	b := Box{first, first}
	for _, p := range rest {
		b = b.Union(Box{p, p})
	}
	return b
}

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box { return Box{b.Min.min(c.Min), b.Max.max(c.Max)} }

// Grown returns b with each side moved outward by margin.
func (b Box) Grown(margin Vec3) Box { return Box{b.Min.Sub(margin), b.Max.Add(margin)} }

// Contains reports whether a point is in the box or on it.
func (b Box) Contains(p Vec3) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Z >= b.Min.Z && p.Z <= b.Max.Z && p.Y >= b.Min.Y && p.Y <= b.Max.Y
}

// Bounds returns the box itself, so that it can serve as a shape.
func (b Box) Bounds() Box { return b }

// Overlaps reports whether two boxes touch.
func (b Box) Overlaps(c Box) bool { return b.overlaps(&c) }

// overlaps takes pointers so that it loads only the fields that it tests, which matters in a tree traversal.
func (b *Box) overlaps(c *Box) bool {
	return b.Min.X <= c.Max.X && b.Max.X >= c.Min.X && b.Min.Z <= c.Max.Z && b.Max.Z >= c.Min.Z && b.Min.Y <= c.Max.Y && b.Max.Y >= c.Min.Y
}

// Centre returns the middle of the box.
func (b Box) Centre() Vec3 { return b.Min.Lerp(b.Max, 0.5) }

// Size returns the lengths of the box's sides.
func (b Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Sweep returns where s first touches the box.
func (b Box) Sweep(s Sweep) (Hit, bool) {
	planes := b.planes()
	return sweepPlanes(planes[:], s)
}

func (b Box) planes() [6]Plane {
	return [6]Plane{
		{Vec3{X: 1}, b.Max.X}, {Vec3{X: -1}, -b.Min.X},
		{Vec3{Y: 1}, b.Max.Y}, {Vec3{Y: -1}, -b.Min.Y},
		{Vec3{Z: 1}, b.Max.Z}, {Vec3{Z: -1}, -b.Min.Z},
	}
}
