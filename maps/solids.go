package maps

import (
	"math"

	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/geom"
)

// solids are the primitives that a TOML map can use. Each reads its own keys, and returns its planes around the centre
// of its underside.
var solids = []struct {
	name     string
	required []string
	planes   func(*tomldoc.Table) []geom.Plane
}{
	{"box", []string{"size"}, box},
	{"ramp", []string{"size"}, ramp},
	{"cylinder", []string{"radius", "height"}, cylinder},
	{"ball", []string{"radius"}, ball},
}

func box(t *tomldoc.Table) []geom.Plane { return boxPlanes(readSize(t)) }

// ramp is a box cut so that it rises toward -Z, the way that everything faces.
func ramp(t *tomldoc.Table) []geom.Plane {
	size := readSize(t)
	slope := geom.V(0, size.Z, size.Y).Unit()
	return append(boxPlanes(size), geom.Plane{Normal: slope, Dist: slope.Y * size.Y / 2})
}

func cylinder(t *tomldoc.Table) []geom.Plane {
	radius := t.Number("radius", 1, minThickness, maxCoordinate)
	height := t.Number("height", 1, minThickness, maxCoordinate)
	top := t.Number("top_radius", radius, 0, maxCoordinate)
	sides := t.Integer("sides", 20, 3, 64)
	planes := caps(height)
	for i := range sides {
		out := geom.Heading(2*math.Pi*float32(i)/float32(sides), 0)
		normal := out.Scale(height).Raised(radius - top).Unit()
		planes = append(planes, geom.Plane{Normal: normal, Dist: normal.Dot(out) * radius})
	}
	if arc := t.Number("arc", 0, 1, 180) * geom.Degree; arc > 0 { // a slice, from straight ahead to the left
		planes = append(planes, geom.Plane{Normal: geom.V(1, 0, 0)}, geom.Plane{Normal: geom.Heading(arc+math.Pi/2, 0)})
	}
	return planes
}

// ball circumscribes a sphere with 26 planes, one toward each of a cube's faces, edges and corners.
func ball(t *tomldoc.Table) (planes []geom.Plane) {
	radius := t.Number("radius", 1, minThickness, maxCoordinate)
	for i := range 27 {
		if normal := geom.V(float32(i%3-1), float32(i/3%3-1), float32(i/9-1)).Unit(); normal != (geom.Vec3{}) {
			planes = append(planes, geom.Plane{Normal: normal, Dist: radius + normal.Y*radius})
		}
	}
	return planes
}

func readSize(t *tomldoc.Table) geom.Vec3 {
	return t.Vector("size", geom.V(1, 1, 1), minThickness, 2*maxCoordinate)
}

func boxPlanes(size geom.Vec3) []geom.Plane {
	return append(caps(size.Y),
		geom.Plane{Normal: geom.V(1, 0, 0), Dist: size.X / 2}, geom.Plane{Normal: geom.V(-1, 0, 0), Dist: size.X / 2},
		geom.Plane{Normal: geom.V(0, 0, 1), Dist: size.Z / 2}, geom.Plane{Normal: geom.V(0, 0, -1), Dist: size.Z / 2})
}

func caps(height float32) []geom.Plane {
	return []geom.Plane{{Normal: geom.V(0, 1, 0), Dist: height}, {Normal: geom.V(0, -1, 0)}}
}
