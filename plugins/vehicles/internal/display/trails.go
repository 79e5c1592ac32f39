package display

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const (
	trailPoints = 16
	trailEvery  = 0.06 // seconds between them

	maxSkids   = 500
	skidLength = 0.5 // metres of each piece
	skidWidth  = 0.22
	skidsSeen  = 70 // metres
)

// trail is the vapour behind a fighter's wing tips. It is thicker in a hard turn.
type trail struct {
	points [trailPoints]trailPoint // the newest first
	since  float32                 // seconds
}

type trailPoint struct {
	tips  [2]geom.Vec3
	thick float32
}

func (t *trail) draw(f *plugins.Frame, a *vehicleView) {
	last := trailPoint{a.mirroredPair(a.kindMeshes.WingTip), geom.Ease(0.3, 0.6, a.speed/a.kind.TopSpeed) * min(0.3+0.6*a.Spin.Len(), 1)}
	t.since += f.Seconds
	if t.since >= trailEvery {
		copy(t.points[1:], t.points[:])
		t.points[0], t.since = last, 0
	}
	for i, k := range t.points {
		if thick := min(k.thick, last.thick) * (1 - float32(i)/trailPoints); thick > 0 {
			for tip := range k.tips {
				f.Scene.Glow(scene.Glow{From: last.tips[tip], To: k.tips[tip], Radius: 0.07 + 0.01*float32(i), Colour: colour.Mist.Fade(0.45 * thick)})
			}
		}
		last = k
	}
}

// skidMarks is a ring buffer of short skid-mark decals.
type skidMarks struct {
	mesh   scene.Mesh
	rubber scene.Material
	pieces [maxSkids]geom.Pose
	laid   int
}

// skid is the end of the mark that a tyre is making.
type skid struct {
	end   geom.Vec3
	going bool
}

func (s *skidMarks) init(sc *scene.Scene) {
	piece := &model.Mesh{Indices: []uint32{0, 1, 2, 0, 2, 3}}
	for _, corner := range [...]geom.Vec3{{X: -1}, {X: 1}, {X: 1, Z: -1}, {X: -1, Z: -1}} {
		piece.Vertices = append(piece.Vertices, model.Vertex{At: corner.Mul(geom.V(skidWidth/2, 0, skidLength)), Normal: geom.V(0, 1, 0), Paint: model.Paint{Colour: colour.White}})
	}
	s.mesh = sc.Meshes.Add(piece)
	s.rubber = material(sc, "rubber", assets.Optics{Colour: 0x101012ff, Roughness: 1, Transparency: 0.5})
}

// extend draws a tyre's mark on to where it now touches the ground.
func (s *skidMarks) extend(mark *skid, to geom.Vec3) {
	const lift, longest = 0.02, 4 // metres
	if !mark.going || mark.end.Dist(to) > longest {
		*mark = skid{to, true}
	}
	for mark.end.Dist(to) >= skidLength {
		way := to.Sub(mark.end).Unit()
		yaw, pitch := way.Angles()
		s.pieces[s.laid%maxSkids] = geom.Pose{At: mark.end.Raised(lift)}.Turned(yaw, pitch, 0)
		mark.end, s.laid = mark.end.Along(way, skidLength), s.laid+1
	}
}

func (s *skidMarks) draw(sc *scene.Scene) {
	for _, pose := range s.pieces[:min(s.laid, maxSkids)] {
		if pose.At.Dist(sc.Camera.Pose.At) < skidsSeen {
			sc.Draw(scene.Object{Mesh: s.mesh, Material: s.rubber, Pose: pose})
		}
	}
}
