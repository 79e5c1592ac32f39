package reflections

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// screen is the main view, on a grid of pixels. A planar reflection has the same projection, upside down, and is drawn
// only where the reflecting surface shows. So it is as fine as the picture, and its target never has to change size.
type screen struct {
	view    scene.View
	size    image.Point
	outline [2][]geom.Vec3
}

// begin sets the screen for a frame, with the given number of the picture's pixels along the side of each of its own. It
// reports whether the size has changed. Below high quality, it has a single pixel.
func (sc *screen) begin(s *scene.Scene, coarseness float32) (resized bool) {
	const maxSide = 2560 // pixels
	before := sc.size
	sc.view = s.Camera.View(s.Canvas.W / s.Canvas.H)
	sc.size = image.Pt(1, 1)
	if s.Quality == scene.High {
		scale := min(s.Canvas.Scale, maxSide/max(s.Canvas.W, s.Canvas.H)) / coarseness
		sc.size = image.Pt(max(int(s.Canvas.W*scale+0.5), 1), max(int(s.Canvas.H*scale+0.5), 1))
	}
	return sc.size != before
}

// visible clips a convex polygon to the view frustum. The result is valid until the next call.
func (sc *screen) visible(polygon []geom.Vec3) []geom.Vec3 {
	outline, spare := sc.outline[0][:0], sc.outline[1]
	outline = append(outline, polygon...)
	x := sc.view.High.X
	y := sc.view.High.Y
	near := -sc.view.High.Z
	for _, side := range [...]geom.Vec3{{X: near, Z: x}, {X: -near, Z: x}, {Y: near, Z: y}, {Y: -near, Z: y}} {
		outward := sc.view.Eye.Turn.Rotate(side)
		outline, spare = clip(spare[:0], outline, geom.Plane{Normal: outward, Dist: outward.Dot(sc.view.Eye.At)}), outline
	}
	sc.outline = [2][]geom.Vec3{outline, spare}
	return outline
}

// clip appends the part of a polygon that lies behind a plane.
func clip(kept, polygon []geom.Vec3, plane geom.Plane) []geom.Vec3 {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		ha, hb := plane.Height(a), plane.Height(b)
		if ha <= 0 {
			kept = append(kept, a)
		}
		if ha*hb < 0 {
			kept = append(kept, a.Lerp(b, ha/(ha-hb)))
		}
	}
	return kept
}

// extent returns the pixels of a reflection that a visible outline needs, with a margin for filtering, and the fraction of
// the screen that the outline covers.
func (sc *screen) extent(outline []geom.Vec3, margin int) (area image.Rectangle, share float32) {
	if len(outline) == 0 {
		return area, 0
	}
	toEye := sc.view.Eye.Inverse()
	size := geom.V(float32(sc.size.X), float32(sc.size.Y), 0)
	toPixels := size.Mul(geom.V(0.5/sc.view.High.X, -0.5/sc.view.High.Y, 0))
	pixel := func(p geom.Vec3) geom.Vec3 {
		p = toEye.Apply(p)
		return p.Mul(toPixels).Scale(sc.view.High.Z/min(p.Z, -1e-4)).Along(size, 0.5)
	}
	last := pixel(outline[len(outline)-1])
	box := geom.BoxAround(last)
	for _, corner := range outline {
		next := pixel(corner)
		share += last.Cross(next).Z / (2 * size.X * size.Y)
		box = box.Union(geom.BoxAround(next))
		last = next
	}
	area = image.Rect(int(box.Min.X), int(box.Min.Y), int(box.Max.X)+1, int(box.Max.Y)+1)
	return area.Inset(-margin).Intersect(image.Rectangle{Max: sc.size}), geom.Abs(share)
}

// reflected returns the view's reflection in a plane that faces the eye. It is turned upside down, since a pose cannot
// change handedness.
func (sc *screen) reflected(plane geom.Plane) scene.View {
	v := sc.view
	v.Eye.At = v.Eye.At.Along(plane.Normal, -2*plane.Height(v.Eye.At))
	// A reflection is a half turn about the normal, and an inversion. The half turn about Y has the opposite inversion.
	v.Eye.Turn = geom.AxisAngle(plane.Normal, math.Pi).Mul(v.Eye.Turn).Mul(geom.AxisAngle(geom.V(0, 1, 0), math.Pi))
	v.Clip = plane
	return v
}

// crop narrows a view that fills a target of some size to an area of that target.
func crop(v scene.View, area image.Rectangle, size image.Point) scene.View {
	low, span := v.Low, v.High.Sub(v.Low)
	at := func(p image.Point) geom.Vec3 {
		return low.Add(span.Mul(geom.V(float32(p.X)/float32(size.X), float32(p.Y)/float32(size.Y), 0)))
	}
	v.Low = at(area.Min)
	v.High = at(area.Max)
	return v
}

// projectionRows returns the rows of the matrix that takes a point of the world to a centred view's homogeneous texture
// coordinates.
func projectionRows(v *scene.View) (rows [3][4]float32) {
	x := geom.V(-0.5*v.High.Z/v.High.X, 0, -0.5)
	y := geom.V(0, -0.5*v.High.Z/v.High.Y, -0.5)
	for i, local := range [...]geom.Vec3{x, y, {Z: -1}} {
		row := v.Eye.Turn.Rotate(local)
		rows[i] = [4]float32{row.X, row.Y, row.Z, -row.Dot(v.Eye.At)}
	}
	return rows
}
