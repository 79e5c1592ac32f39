package plugins

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// A wind-up is an iris of curved blades, which spirals in and closes to a ring as the shot leaves.
const (
	irisRadius    = 0.16  // metres, when closed
	minIrisRadius = 0.024 // as a share of the picture's height, so that it reads at any distance
	sparkRadius   = 0.011 // metres
	irisBlades    = 4
	irisOpening   = 1.5 // how far out the blades start, in radii
	irisTwist     = 3.5 // the radians through which they spiral in
)

// A blade is hot, to show against a white wall, and has a white edge, to show against a red robot.
var (
	bladeBody = model.Paint{Colour: colour.Danger, Glow: 1.3}
	bladeHeat = model.Paint{Colour: colour.Danger.Mix(colour.Amber, 0.3), Glow: 4}
	bladeEdge = model.Paint{Colour: 0xffe6c0ff, Glow: 5}
)

// Telegraph draws wind-ups in the game's own style, so that a player knows one whoever makes it. Its shapes are flat and
// opaque. Each is a unit mesh under one joint, whose matrix gives it its size.
type Telegraph struct {
	blade, flare scene.Mesh
	material     scene.Material
	joints       []geom.Mat4 // of this frame's objects
}

// NewTelegraph adds a telegraph's meshes to a scene. Call it in Present.
func NewTelegraph(s *scene.Scene) *Telegraph {
	return &Telegraph{blade: s.Meshes.Add(bladeMesh()), flare: s.Meshes.Add(flareMesh()), material: s.Material("robot")}
}

// Begin starts a frame. Call it once in each, before any drawing.
func (t *Telegraph) Begin() { t.joints = t.joints[:0] }

// addStrip appends a triangle strip that faces +Z. Its vertices are given in pairs, the left and then the right one.
func addStrip(m *model.Mesh, paint model.Paint, corners ...geom.Vec3) {
	first := uint32(len(m.Vertices))
	for i, at := range corners {
		m.Vertices = append(m.Vertices, model.Vertex{At: at, Normal: geom.V(0, 0, 1), Paint: paint})
		if last := first + uint32(i); i >= 3 && i%2 == 1 {
			m.Indices = append(m.Indices, last-3, last-2, last, last-3, last, last-1)
		}
	}
	m.Bind(0)
}

// bladeMesh returns a crescent, thicker toward its leading end, that lies along the unit circle, around +X. Its bands get hotter inward.
func bladeMesh() *model.Mesh {
	const segments, span, thickness, skew = 12, 2, 0.22, 0.7 // The span is in radians.
	at := func(segment int, outward float32) geom.Vec3 {
		along := 2*float32(segment)/segments - 1
		radius := 1 + (outward-0.2)*thickness*(1-along*along)*(1+skew*along)
		return geom.V(geom.Cos(along*span/2), geom.Sin(along*span/2), 0).Scale(radius)
	}
	m := &model.Mesh{}
	edges := [...]float32{0, 0.14, 0.34, 1}
	for band, paint := range [...]model.Paint{bladeEdge, bladeHeat, bladeBody} {
		var corners []geom.Vec3
		for i := range segments + 1 {
			corners = append(corners, at(i, edges[band]), at(i, edges[band+1]))
		}
		addStrip(m, paint, corners...)
	}
	return m
}

// flareMesh returns a line from -1 to 1 along X, which tapers from a half width of 1.
func flareMesh() *model.Mesh {
	m := &model.Mesh{}
	addStrip(m, bladeBody, geom.V(1, 0, 0), geom.V(0, 1, 0), geom.V(0, -1, 0), geom.V(-1, 0, 0))
	addStrip(m, bladeEdge, geom.V(0.7, 0, 1), geom.V(0, 0.4, 1), geom.V(0, -0.4, 1), geom.V(-0.7, 0, 1))
	return m
}

// draw submits a mesh, scaled along its X, and across it.
func (t *Telegraph) draw(s *scene.Scene, mesh scene.Mesh, pose geom.Pose, length, width float32) {
	const least = 1e-3 // A scale of zero would leave no normal.
	width = max(width, least)
	t.joints = append(t.joints, model.Transform{Scale: geom.V(max(length, least), width, width)}.Matrix())
	s.Draw(scene.Object{Mesh: mesh, Material: t.material, Pose: pose, Joints: t.joints[len(t.joints)-1:], NoShadow: true})
}

// billboard returns a pose whose +Z points at the camera, a little in front of a point, and the radius of an iris there.
func billboard(s *scene.Scene, at geom.Vec3, scale float32) (pose geom.Pose, radius float32) {
	const clearance = 0.25 // metres, so that the gun does not cut through it
	radius = max(scale*irisRadius, minIrisRadius*s.PixelSize(at)*s.Canvas.H*s.Canvas.Scale)
	away := at.Sub(s.Camera.Pose.At).Unit()
	yaw, pitch := away.Angles()
	return geom.Pose{At: at.Along(away, -scale*clearance), Turn: geom.Euler(yaw, pitch, 0)}, radius
}

// DrawShot telegraphs a shot: the iris closes on a swelling core, which flares just before it fires. The charge runs
// from 0 to 1. A scale of 1 suits an attacker of a person's size.
func (t *Telegraph) DrawShot(s *scene.Scene, mouth geom.Vec3, scale, charge float32) {
	pose, radius := billboard(s, mouth, scale)
	open := 1 - charge
	size := radius * geom.Ease(0, 0.12, charge) * (1 + 0.3*open)
	s.Light(scene.Light{At: pose.At, Colour: colour.Danger, Strength: 2 * charge, Range: 5 * geom.Sqrt(scale)})
	for i := range irisBlades {
		spoke := pose.Turned(0, 0, 2*math.Pi*float32(i)/irisBlades+irisTwist*charge*charge)
		// Each is tilted, so that its tips lie over one neighbour and under the other.
		blade := spoke.Mul(geom.At(radius*irisOpening*open, 0, 0)).Turned(0, 0.15, 0.5*open)
		t.draw(s, t.blade, blade, size, size)
	}
	flare := radius * geom.Ease(0.6, 1, charge)
	t.draw(s, t.flare, pose.Mul(geom.At(0, 0, 0.2*radius)), 2.4*flare, 0.09*flare)
	s.Glow(scene.Glow{From: pose.At, To: pose.At, Radius: radius * geom.Lerp(0.4, 1.1, charge), Colour: colour.Danger})
	drawInflow(s, pose, radius, scale*sparkRadius, charge)
}

// drawInflow draws fine sparks that fall into an iris. They are left out where they would be thinner than a pixel.
func drawInflow(s *scene.Scene, iris geom.Pose, radius, thickness, charge float32) {
	const sparks, reach, falls, goldenAngle = 9, 3, 2.5, 2.39996 // a count; radii; in a wind-up; radians
	if s.PixelSize(iris.At) > thickness {
		return
	}
	for i := range sparks {
		left := 1 - geom.Fract(falls*charge+float32(i)/sparks)
		way := iris.Turned(0, 0, goldenAngle*float32(i)).Turn.Rotate(geom.V(reach*radius*left, 0, 0))
		s.Glow(scene.Glow{From: iris.At.Add(way), To: iris.At.Along(way, 0.7), Radius: thickness, Colour: colour.Danger.Fade(3 * (1 - left))})
	}
}

// DrawVolley telegraphs a volley: a row of cores lights from the middle outward, and blades close on its ends.
func (t *Telegraph) DrawVolley(s *scene.Scene, middle geom.Vec3, charge float32) {
	const cores, half, opening = 3, 1, 1 // on each side; metres from the middle to an end; metres beyond that
	pose, radius := billboard(s, middle, 1)
	grown, open := geom.Ease(0, 0.12, charge), 1-charge
	width := max(half, 3.5*radius)
	s.Light(scene.Light{At: pose.At, Colour: colour.Danger, Strength: 3 * charge, Range: 7})
	t.draw(s, t.flare, pose, grown*(width+opening*open+2*radius), radius*geom.Lerp(0.1, 0.2, charge))
	for i := -cores; i <= cores; i++ {
		out := float32(i) / cores
		at := pose.Apply(geom.V(out*width, 0, 0.3*radius))
		size := radius * geom.Lerp(0.6, 1, charge) * geom.Ease(0, 0.15, charge-0.75*geom.Abs(out))
		s.Glow(scene.Glow{From: at, To: at, Radius: size, Colour: colour.Danger})
	}
	for _, roll := range [...]float32{0, math.Pi} {
		for _, outer := range [...]float32{0, 1} {
			at := geom.At(width-0.5*radius+opening*open*(1+0.5*outer)+1.2*radius*outer, 0, -0.1*radius)
			size := grown * radius * (1.7 - 0.5*outer)
			t.draw(s, t.blade, pose.Turned(0, 0, roll).Mul(at), size, size)
		}
	}
}
