package geom

import (
	"errors"
	"slices"
)

// Convex is a closed convex polyhedron. It does not change once made.
type Convex struct {
	Faces  []Face
	bounds Box
	planes []Plane // the faces' planes, then the bevels
}

// Face is one side of a Convex.
type Face struct {
	Plane   Plane
	Corners []Vec3 // anticlockwise, seen from outside
	Index   int    // which of the planes given to NewConvex it lies in
}

// NewConvex returns the solid that lies behind all the planes. Planes that do
// not touch it get no face. It fails if the solid is empty, flat or open.
func NewConvex(planes []Plane) (*Convex, error) {
	c := &Convex{Faces: make([]Face, 0, len(planes)), planes: make([]Plane, 0, len(planes))}
	clip := newClipper(len(planes))
	for i, p := range planes {
		if slices.ContainsFunc(planes[:i], p.matches) {
			continue
		}
		corners, closed := clip.clipFace(p, planes)
		if !closed {
			return nil, errors.New("the planes do not enclose a solid")
		}
		if len(corners) >= 3 {
			c.Faces = append(c.Faces, Face{p, corners, i})
			c.planes = append(c.planes, p)
		}
	}
	if len(c.Faces) < 4 {
		return nil, errors.New("the solid has no volume")
	}
	c.bounds = BoxAround(c.Faces[0].Corners[0])
	for _, f := range c.Faces {
		c.bounds = c.bounds.Union(BoxAround(f.Corners[0], f.Corners...))
	}
	c.addBevels()
	return c, nil
}

// Placed returns a copy of the solid, transformed by a pose. Rotations by right angles are exact, and quicker.
func (c *Convex) Placed(p Pose) *Convex {
	axes := [...]Vec3{{X: 1}, {Y: 1}, {Z: 1}}
	axisAligned := true
	for i := range axes {
		axes[i] = p.Turn.Rotate(axes[i])
		if whole := V(float32(int(1.5*axes[i].X)), float32(int(1.5*axes[i].Y)), float32(int(1.5*axes[i].Z))); whole.Dist(axes[i]) < 1e-5 {
			axes[i] = whole
		} else {
			axisAligned = false
		}
	}
	rotate := func(v Vec3) Vec3 { return axes[0].Scale(v.X).Along(axes[1], v.Y).Along(axes[2], v.Z) }
	placed := &Convex{Faces: slices.Clone(c.Faces), planes: slices.Clone(c.planes)}
	count := 0
	for i, plane := range c.planes {
		normal := rotate(plane.Normal)
		placed.planes[i] = Plane{normal, plane.Dist + normal.Dot(p.At)}
	}
	for _, f := range c.Faces {
		count += len(f.Corners)
	}
	corners := make([]Vec3, 0, count)
	for i, f := range c.Faces {
		for _, corner := range f.Corners {
			corners = append(corners, p.At.Add(rotate(corner)))
		}
		placed.Faces[i] = Face{placed.planes[i], slices.Clip(corners[len(corners)-len(f.Corners):]), f.Index}
	}
	placed.bounds = BoxAround(corners[0], corners...)
	if !axisAligned {
		placed.planes = placed.planes[:len(c.Faces)]
		placed.addBevels()
	}
	return placed
}

// Bounds returns the smallest box around the solid.
func (c *Convex) Bounds() Box { return c.bounds }

// Sweep returns where s first touches the solid.
func (c *Convex) Sweep(s Sweep) (Hit, bool) {
	if s.Half == (Vec3{}) {
		return sweepPlanes(c.planes[:len(c.Faces)], s)
	}
	return sweepPlanes(c.planes, s)
}

// addBevels adds bevel planes, as in Quake's collision hulls: the other planes that can separate the solid from a box.
// They are the box's own planes, and those along one edge of each shape. Without them a swept box would hit empty
// space beyond sharp corners.
func (c *Convex) addBevels() {
	for _, p := range c.bounds.planes() {
		if !c.has(p) {
			c.planes = append(c.planes, p)
		}
	}
	for _, f := range c.Faces {
		for i, corner := range f.Corners {
			edge := f.Corners[(i+1)%len(f.Corners)].Sub(corner).Unit()
			for _, axis := range [...]Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
				// The neighbouring face runs the edge backward, and tries the opposite normal.
				if n := edge.Cross(axis); n.Len() > 0.01 {
					if p := (Plane{n.Unit(), n.Unit().Dot(corner)}); !c.has(p) && c.behind(p) {
						c.planes = append(c.planes, p)
					}
				}
			}
		}
	}
}

func (c *Convex) has(p Plane) bool {
	for _, own := range c.planes {
		if p.matches(own) {
			return true
		}
	}
	return false
}

func (c *Convex) behind(p Plane) bool {
	for _, f := range c.Faces {
		for _, corner := range f.Corners {
			if p.Height(corner) > skin/2 {
				return false
			}
		}
	}
	return true
}

func (p Plane) matches(q Plane) bool {
	const tilt, gap = 1e-5, 1e-3 // radians; metres
	off := p.Normal.Sub(q.Normal)
	return off.Dot(off) < tilt*tilt && Abs(p.Dist-q.Dist) < gap
}
