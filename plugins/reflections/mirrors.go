package reflections

import (
	"math/bits"
	"strconv"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxMirrors     = 2      // as in mirrors.glsl
	maxViewSize    = 2048   // pixels a side
	minScreenShare = 0.0005 // below which a mirror uses only the probes
	coplanar       = 0.02   // metres
)

// mirrors renders planar reflections for the planes whose mirrors cover the most of the screen.
type mirrors struct {
	planes  [maxMirrors]plane
	size    int                        // of their views
	values  [4 * maxMirrors][4]float32 // as mirrors.glsl reads them
	outline [2][]geom.Vec3
}

// plane is the mirrors that lie in one plane, and share a view.
type plane struct {
	target scene.Target
	pass   int // its index among the frame's passes, if its share is above zero
	share  float32
	eye    geom.Pose // the mirrored camera, which looks squarely through the plane
	window geom.Box  // the visible part of the mirrors, in that camera's space
}

func (m *mirrors) prepare(s *scene.Scene) []scene.Uniform {
	uniforms := []scene.Uniform{{Name: "mirrors", Values: m.values[:]}}
	for i := range m.planes {
		m.planes[i].target = s.Targets.Add(scene.TargetFormat{})
		uniforms = append(uniforms, scene.Uniform{Name: "mirror" + strconv.Itoa(i), Target: m.planes[i].target})
	}
	return uniforms
}

func (m *mirrors) begin(s *scene.Scene) {
	before := m.size
	m.size = 1
	if s.Quality == scene.High {
		m.size = min(1<<bits.Len(uint(s.Canvas.H*s.Canvas.Scale*0.9)), maxViewSize) // about as fine as the picture
	}
	for i := range m.planes {
		if m.size != before {
			s.Targets.Set(m.planes[i].target, scene.TargetFormat{Size: m.size, Levels: 4, HDR: true})
		}
		m.planes[i].share, m.values[4*i] = 0, [4]float32{}
	}
}

func (m *mirrors) add(f *plugins.Frame, pane plugins.Pane) {
	s, pose := f.Scene, pane.Pose
	eye := s.Camera.Pose.At
	if pose.Inverse().Apply(eye).Z > 0 {
		pose = pose.Turned(180*geom.Degree, 0, 0)
	}
	image := geom.Pose{At: pose.Apply(pose.Inverse().Apply(eye).Mul(geom.V(1, 1, -1))), Turn: pose.Turn}
	outline, share := m.visible(s, pose, pane.Width, pane.Height)
	if share < minScreenShare || occluded(f.Collision, eye, outline) {
		return
	}
	i := m.planeFor(image)
	p := &m.planes[i]
	switch {
	case p.share == 0:
		p.pass = len(s.Passes)
		s.Pass(scene.Pass{})
	case p.eye.At.Dist(image.At) < coplanar:
		share += p.share
		outline = append(outline, p.eye.Apply(p.window.Min), p.eye.Apply(p.window.Max))
		image = p.eye
	case p.share > share:
		return
	}
	for j, corner := range outline {
		outline[j] = image.Inverse().Apply(corner)
	}
	p.share = share
	p.eye = image
	p.window = geom.BoxAround(outline[0], outline...)
	m.show(s, i)
}

// planeFor returns the plane that has this mirrored camera, or else the one that covers the least of the screen.
func (m *mirrors) planeFor(image geom.Pose) (least int) {
	for i, p := range m.planes {
		if p.share > 0 && p.eye.At.Dist(image.At) < coplanar {
			return i
		} else if p.share < m.planes[least].share {
			least = i
		}
	}
	return least
}

// visible clips a pane to the view frustum. It returns the outline, and roughly the fraction of the screen that it
// covers.
func (m *mirrors) visible(s *scene.Scene, pose geom.Pose, width, height float32) (outline []geom.Vec3, share float32) {
	view := s.Camera.View(s.Canvas.W / s.Canvas.H)
	toEye := view.Eye.Inverse().Mul(pose)
	outline, spare := m.outline[0][:0], m.outline[1]
	for _, corner := range [...]geom.Vec3{{X: -width / 2}, {X: width / 2}, {X: width / 2, Y: height}, {X: -width / 2, Y: height}} {
		outline = append(outline, toEye.Apply(corner))
	}
	x := view.High.X
	y := view.High.Y
	near := -view.High.Z
	for _, outward := range [...]geom.Vec3{{X: near, Z: x}, {X: -near, Z: x}, {Y: near, Z: y}, {Y: -near, Z: y}} {
		outline, spare = clip(spare[:0], outline, outward), outline
	}
	m.outline = [2][]geom.Vec3{outline, spare}
	onScreen := func(p geom.Vec3) geom.Vec3 { return p.Scale(near / max(-p.Z, 1e-4)) }
	for i, corner := range outline {
		share += onScreen(corner).Cross(onScreen(outline[(i+1)%len(outline)])).Z / (8 * x * y)
	}
	for i, corner := range outline {
		outline[i] = view.Eye.Apply(corner)
	}
	return outline, geom.Abs(share)
}

// clip appends the part of a polygon that lies behind a plane through the origin.
func clip(kept, polygon []geom.Vec3, outward geom.Vec3) []geom.Vec3 {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		ha, hb := a.Dot(outward), b.Dot(outward)
		if ha <= 0 {
			kept = append(kept, a)
		}
		if ha*hb < 0 {
			kept = append(kept, a.Lerp(b, ha/(ha-hb)))
		}
	}
	return kept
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
	const margin, clearance = 0.02, 0.02 // metres around the window, and before the glass
	p := &m.planes[i]
	box := p.window.Grown(geom.V(margin, margin, 0))
	depth := max(-box.Centre().Z, 0.01)
	beyond := (depth + clearance) / depth
	low, high := geom.V(box.Min.X, box.Min.Y, -depth), geom.V(box.Max.X, box.Max.Y, -depth)
	s.Passes[p.pass] = scene.Pass{Into: p.target, View: scene.View{Eye: p.eye, Low: low.Scale(beyond), High: high.Scale(beyond), Moving: true}}

	corner := p.eye.Apply(low)
	row := func(dir geom.Vec3, length float32) [4]float32 {
		dir = p.eye.Turn.Rotate(dir).Scale(1 / length)
		return [4]float32{dir.X, dir.Y, dir.Z, -dir.Dot(corner)}
	}
	m.values[4*i] = [4]float32{1}
	m.values[4*i+1] = row(geom.V(1, 0, 0), high.X-low.X)
	m.values[4*i+2] = row(geom.V(0, 1, 0), high.Y-low.Y)
	m.values[4*i+3] = row(geom.V(0, 0, 1), coplanar)
}
