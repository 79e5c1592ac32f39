package model

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// Block returns a box around the origin, with its edges cut back by bevel so
// that they catch the light.
func Block(width, height, depth, bevel float32) *Mesh {
	return Taper(width, height, depth, 1, bevel)
}

// Taper returns a [Block] whose underside has the width and depth of its top times the factor underside.
func Taper(width, height, depth, underside, bevel float32) *Mesh {
	var sides []geom.Plane
	for _, sign := range [...]float32{1, -1} {
		through := func(normal, point geom.Vec3) {
			sides = append(sides, geom.Plane{Normal: normal.Unit(), Dist: normal.Unit().Dot(point)})
		}
		through(geom.V(0, sign, 0), geom.V(0, sign*height/2, 0))
		through(geom.V(sign*height, (underside-1)*width/2, 0), geom.V(sign*width/2, height/2, 0))
		through(geom.V(0, (underside-1)*depth/2, sign*height), geom.V(0, height/2, sign*depth/2))
	}
	planes := sides
	for i, a := range sides {
		for j, b := range sides[:i] {
			if sum := a.Normal.Add(b.Normal); bevel > 0 && i-j != 3 { // sides three apart are opposite
				planes = append(planes, geom.Plane{Normal: sum.Unit(), Dist: (a.Dist + b.Dist - bevel) / sum.Len()})
			}
		}
	}
	mesh := &Mesh{}
	if solid, err := geom.NewConvex(planes); err == nil { // a block without volume is an empty mesh
		for _, face := range solid.Faces {
			mesh.AddFace(solid, face)
		}
	}
	return mesh
}

// Rod returns an upright cylinder around the origin.
func Rod(radius, height float32) *Mesh {
	up := geom.V(0, 1, 0)
	out := geom.V(1, 0, 0)
	y := height / 2
	return lathe([]Vertex{
		{At: geom.V(0, -y, 0), Normal: up.Scale(-1)}, {At: geom.V(radius, -y, 0), Normal: up.Scale(-1)},
		{At: geom.V(radius, -y, 0), Normal: out}, {At: geom.V(radius, y, 0), Normal: out},
		{At: geom.V(radius, y, 0), Normal: up}, {At: geom.V(0, y, 0), Normal: up},
	}, 14)
}

// Drum returns a [Rod] with eight sides and rounded shading, for a part that is small on the screen.
func Drum(radius, height float32) *Mesh {
	ring := func(y float32) Ring { return Ring{Middle: geom.V(0, y, 0), Width: 2 * radius, Depth: 2 * radius} }
	return Loft(Round, ring(-height/2), ring(height/2))
}

// Ball returns a [Sphere] with few bands, for a small part such as a joint or a lamp.
func Ball(radius float32) *Mesh { return Sphere(radius, 6) }

// Sphere returns a sphere around the origin, with so many bands from pole to pole.
func Sphere(radius float32, bands int) *Mesh {
	outline := make([]Vertex, bands+1)
	for i := range outline {
		angle := math.Pi * float32(i) / float32(bands)
		normal := geom.V(geom.Sin(angle), -geom.Cos(angle), 0)
		outline[i] = Vertex{At: normal.Scale(radius), Normal: normal}
	}
	return lathe(outline, 2*bands)
}

// lathe revolves a profile, given from bottom to top, about the Y axis.
func lathe(outline []Vertex, sides int) *Mesh {
	mesh := &Mesh{}
	rows := len(outline)
	for side := range sides {
		angle := 2 * math.Pi * float32(side) / float32(sides)
		turn := geom.Euler(angle, 0, 0)
		for row, v := range outline {
			mesh.Vertices = append(mesh.Vertices, Vertex{
				At: turn.Rotate(v.At), Normal: turn.Rotate(v.Normal), U: angle * v.At.X, V: v.At.Y,
			})
			if row > 0 && v.At != outline[row-1].At {
				here, next := uint32(side*rows+row), uint32((side+1)%sides*rows+row)
				if outline[row-1].At.X > 0 { // On the axis, the triangle would have no area.
					mesh.Indices = append(mesh.Indices, here-1, next-1, next)
				}
				if v.At.X > 0 {
					mesh.Indices = append(mesh.Indices, here-1, next, here)
				}
			}
		}
	}
	return mesh
}
