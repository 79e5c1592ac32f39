package steer

import "github.com/flinch-game/flinch/geom"

// Path is a tube around a line through at least one point.
type Path struct {
	Points []geom.Vec3
	Radius float32
}

// nearest projects p onto the path. It returns the distance along the path, and the distance from it.
func (path Path) nearest(p geom.Vec3) (along, off float32) {
	var gone float32
	off = p.Dist(path.Points[0])
	for i, to := range path.Points[1:] {
		from := path.Points[i]
		if on := (geom.Capsule{A: from, B: to}).Nearest(p); on.Dist(p) < off {
			along, off = gone+from.Dist(on), on.Dist(p)
		}
		gone += from.Dist(to)
	}
	return along, off
}

// at returns the point at a distance along the path, and whether that is short of its end.
func (path Path) at(along float32) (geom.Vec3, bool) {
	for i, to := range path.Points[1:] {
		from := path.Points[i]
		length := from.Dist(to)
		if along < length {
			return from.Lerp(to, along/length), true
		}
		along -= length
	}
	return path.Points[len(path.Points)-1], false
}

// Follow takes the vehicle to the end of a path, and stops it there. It does not steer as long as the
// vehicle, lookAhead seconds from now, will be further along the path and still within its radius.
func (v *Vehicle) Follow(path Path, lookAhead float32) geom.Vec3 {
	stretch := v.MaxSpeed * lookAhead
	now, _ := path.nearest(v.At)
	target, short := path.at(now + stretch)
	if !short {
		return v.Arrive(target, stretch)
	}
	if then, off := path.nearest(v.Ahead(lookAhead)); off < path.Radius && then > now+stretch/2 {
		return v.Match(v.Forward().Scale(v.MaxSpeed))
	}
	return v.Seek(target)
}
