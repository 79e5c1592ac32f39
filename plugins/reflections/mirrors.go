package reflections

import (
	"image"
	"strconv"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxMirrors     = 2 // as in mirrors.glsl
	rowsPerMirror  = 5
	minScreenShare = 0.0005 // below which a mirror uses only the probes
	coplanar       = 0.02   // metres
)

// mirrors renders planar reflections for the planes whose mirrors cover the most of the screen.
type mirrors struct {
	planes [maxMirrors]plane
	screen screen
	values [rowsPerMirror * maxMirrors][4]float32 // as mirrors.glsl reads them
}

// plane is the mirrors that lie in one plane, and share a view.
type plane struct {
	geom.Plane
	target scene.Target
	pass   int // its index among the frame's passes, if its share is above zero
	share  float32
	area   image.Rectangle // of the screen
}

func (m *mirrors) prepare(s *scene.Scene) []scene.Uniform {
	uniforms := []scene.Uniform{{Name: "mirrors", Values: m.values[:]}}
	for i := range m.planes {
		m.planes[i].target = s.Targets.Add(scene.TargetFormat{})
		uniforms = append(uniforms, scene.Uniform{Name: "mirror" + strconv.Itoa(i), Target: m.planes[i].target})
	}
	return uniforms
}

func (m *mirrors) begin(f *plugins.Frame) {
	s := f.Scene
	resized := m.screen.begin(s, 1)
	clear(m.values[:])
	for i := range m.planes {
		if resized {
			s.Targets.Set(m.planes[i].target, scene.TargetFormat{Size: m.screen.size.X, Height: m.screen.size.Y, HDR: true})
		}
		m.planes[i].share = 0
		if f.Fresh && s.Quality == scene.High { // The view's memory and shaders are then ready before a mirror is first seen.
			s.Pass(scene.Pass{Into: m.planes[i].target, Area: image.Rect(0, 0, 1, 1), View: m.screen.view})
		}
	}
}

func (m *mirrors) add(f *plugins.Frame, pane plugins.Pane) {
	const margin = 1 // pixels
	s := f.Scene
	eye := s.Camera.Pose.At
	corners := [...]geom.Vec3{{X: -pane.Width / 2}, {X: pane.Width / 2}, {X: pane.Width / 2, Y: pane.Height}, {X: -pane.Width / 2, Y: pane.Height}}
	for i, corner := range corners {
		corners[i] = pane.Pose.Apply(corner)
	}
	outline := m.screen.visible(corners[:])
	area, share := m.screen.extent(outline, margin)
	if share < minScreenShare || occluded(f.Collision, eye, outline) {
		return
	}
	normal := pane.Pose.Turn.Forward()
	if normal.Dot(eye.Sub(pane.Pose.At)) < 0 {
		normal = normal.Scale(-1)
	}
	facing := geom.Plane{Normal: normal, Dist: normal.Dot(pane.Pose.At)}
	i, shared := m.planeFor(facing, eye)
	p := &m.planes[i]
	switch {
	case shared:
		share += p.share
		area = area.Union(p.area)
		facing = p.Plane
	case p.share == 0:
		p.pass = len(s.Passes)
		s.Pass(scene.Pass{})
	case p.share > share:
		return
	}
	p.Plane = facing
	p.share = share
	p.area = area
	m.show(s, i)
}

// planeFor returns the plane in use that is the same as another, or else the one that covers the least of the screen.
func (m *mirrors) planeFor(facing geom.Plane, eye geom.Vec3) (index int, same bool) {
	toEye := func(p geom.Plane) geom.Vec3 { return p.Normal.Scale(p.Height(eye)) }
	for i, p := range m.planes {
		if p.share > 0 && toEye(p.Plane).Dist(toEye(facing)) < coplanar/2 {
			return i, true
		}
		if p.share < m.planes[index].share {
			index = i
		}
	}
	return index, false
}

// occluded reports whether walls hide each of some points spread over an outline.
func occluded(solid *sim.Collision, eye geom.Vec3, outline []geom.Vec3) bool {
	middle := geom.BoxAround(outline[0], outline...).Centre()
	for _, corner := range outline {
		for _, outward := range [...]float32{0.3, 0.95} {
			if p := middle.Lerp(corner, outward); solid.Sees(eye, p.Along(eye.Sub(p).Unit(), 0.3)) {
				return false
			}
		}
	}
	return true
}

func (m *mirrors) show(s *scene.Scene, i int) {
	const clearance = 0.02 // metres before the plane, so that the glass does not hide its own view
	p := &m.planes[i]
	view := m.screen.reflected(p.Plane)
	view.Clip.Dist += clearance
	pixels := m.supersampled(p.area.Size())
	s.Passes[p.pass] = scene.Pass{Into: p.target, Area: image.Rectangle{Max: pixels}, View: crop(view, p.area, m.screen.size)}

	// The rows give coordinates on the screen, and are changed to give them in the part of the target that was drawn.
	rows := projectionRows(&view)
	fit := func(row *[4]float32, from, to, size, drawn int) (share float32) {
		zoom := float32(drawn) / float32(to-from)
		for j := range row {
			row[j] = zoom * (row[j] - rows[2][j]*float32(from)/float32(size))
		}
		return float32(drawn) / float32(size)
	}
	width := fit(&rows[0], p.area.Min.X, p.area.Max.X, m.screen.size.X, pixels.X)
	height := fit(&rows[1], p.area.Min.Y, p.area.Max.Y, m.screen.size.Y, pixels.Y)
	values := m.values[rowsPerMirror*i:]
	values[0] = [4]float32{p.Normal.X, p.Normal.Y, p.Normal.Z, -p.Dist}
	copy(values[1:], rows[:])
	values[4] = [4]float32{width, height}
}

// supersampled returns the size of the view for an area of the screen. A small one is anti-aliased by up to four samples for
// each pixel, and a large one has one.
func (m *mirrors) supersampled(area image.Point) image.Point {
	const spareShare = 0.3 // of the screen's pixels, up to which a view may grow
	size := m.screen.size
	zoom := geom.Clamp(geom.Sqrt(spareShare*float32(size.X*size.Y)/float32(area.X*area.Y)), 1, 2)
	return image.Pt(min(int(zoom*float32(area.X)), size.X), min(int(zoom*float32(area.Y)), size.Y))
}
