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
	Index   int    // of the plane among those given to NewConvex
}

// NewConvex returns the solid that lies behind all the planes. Planes that do
// not touch it get no face. It fails if the solid is empty, flat or open.
func NewConvex(planes []Plane) (*Convex, error) {
	c := &Convex{}
	for i, p := range planes {
		if slices.ContainsFunc(planes[:i], p.matches) {
			continue
		}
		corners, closed := clipFace(p, planes)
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

// Bounds returns the smallest box around the solid.
func (c *Convex) Bounds() Box { return c.bounds }

// Sweep returns where s first touches the solid.
func (c *Convex) Sweep(s Sweep) (Hit, bool) {
	if s.Half == (Vec3{}) {
		return sweepPlanes(c.planes[:len(c.Faces)], s)
	}
	return sweepPlanes(c.planes, s)
}

// addBevels adds the other planes that can separate the solid from a box: the
// box's own, and those along one edge of each. Without them a swept box would
// hit thin air beyond sharp corners.
func (c *Convex) addBevels() {
	for _, p := range c.bounds.planes() {
		c.addPlane(p)
	}
	for _, f := range c.Faces {
		for i, corner := range f.Corners {
			edge := f.Corners[(i+1)%len(f.Corners)].Sub(corner).Unit()
			for _, axis := range [...]Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
				// The neighbouring face runs the edge backward, and tries the opposite normal.
				if n := edge.Cross(axis); n.Len() > 0.01 {
					if p := (Plane{n.Unit(), n.Unit().Dot(corner)}); c.behind(p) {
						c.addPlane(p)
					}
				}
			}
		}
	}
}

func (c *Convex) addPlane(p Plane) {
	if !slices.ContainsFunc(c.planes, p.matches) {
		c.planes = append(c.planes, p)
	}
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
	return p.Normal.Dist(q.Normal) < 1e-5 && Abs(p.Dist-q.Dist) < 1e-3
}
