package weapons

import (
	"fmt"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

const (
	fingers  = 4 // from the index down; the thumb comes after them
	knuckles = 3 // joints to a finger
)

// arm is a forearm and its hand. It is modelled about the wrist, as if to shake
// hands: the fingers straight toward -Z, the thumb up, and the sleeve toward +Z.
type arm struct {
	side           float32 // 1 for the right, and -1 for the left
	wrist, forearm int
	digits         [fingers + 1][knuckles]int
}

// handPose is the position of a hand and the curl of its fingers.
type handPose struct {
	palm        geom.Pose // of the middle of its inside, on the gun
	index, rest float32   // radians at each knuckle of the first finger, and of the others
	thumb       float32   // radians across the palm
}

var (
	onTheGrip = handPose{geom.At(0.017, -0.022, 0.03).Turned(0, -0.15, 0), 0.6, 1, 0.95}
	cupping   = handPose{geom.At(-0.036, -0.042, 0.012).Turned(-0.1, -0.2, 0), 0.75, 0.75, 0.1}
)

// cradling returns the pose of a left hand that supports a point from below.
func cradling(under geom.Vec3) handPose {
	return handPose{geom.Pose{At: under.Add(geom.V(-0.008, 0, 0))}.Turned(-0.85, 0.1, 1.25), 0.6, 0.65, 0.55}
}

func (h handPose) moved(by geom.Vec3) handPose {
	h.palm.At = h.palm.At.Add(by)
	return h
}

func (h handPose) lerp(other handPose, share float32) handPose {
	return handPose{
		h.palm.Lerp(other.palm, share),
		geom.Lerp(h.index, other.index, share), geom.Lerp(h.rest, other.rest, share), geom.Lerp(h.thumb, other.thumb, share),
	}
}

// pose puts the arm in a hand pose. The sleeve points to an elbow that stays put while the gun's joint moves.
func (a *arm) pose(p model.Posture, h handPose) {
	wrist := h.palm.Mul(geom.At(a.side*0.015, 0, 0.06))
	p[a.wrist].Pose = wrist
	elbow := geom.V(0.13, -0.19, 0.36)
	if a.side < 0 {
		elbow = geom.V(-0.27, -0.25, 0.12)
	}
	p[a.forearm].Turn = geom.Arc(geom.V(0, 0, 1), p[gun].Mul(wrist).Inverse().Apply(elbow))
	for i, digit := range a.digits[:fingers] {
		curl := h.rest
		if i == 0 {
			curl = h.index
		}
		for k, joint := range digit {
			p[joint].Turn = geom.Euler(a.side*curl*[knuckles]float32{0.8, 1.15, 0.9}[k], 0, 0)
		}
	}
	thumb := a.digits[fingers]
	p[thumb[0]].Turn = geom.Euler(a.side*1.3*h.thumb, 0.7, 0)
	p[thumb[1]].Turn = geom.Euler(-a.side*0.7*h.thumb, -0.35, 0)
	p[thumb[2]].Turn = geom.Euler(-a.side*0.4*h.thumb, -0.3, 0)
}

func addArm(m *model.Mesh, s *model.Skeleton, name string, side float32, accent colour.RGBA) arm {
	var (
		glove  = model.Paint{Colour: 0x424c5fff}
		tip    = model.Paint{Colour: 0x778396ff}
		plate  = model.Paint{Colour: 0xe4e8edff}
		sleeve = model.Paint{Colour: 0x2f62c4ff}
		light  = model.Paint{Colour: accent, Glow: 1.6}
	)
	a := arm{side: side, wrist: s.Add(name+" wrist", gun, geom.Pose{})}
	add := func(x, y, z float32, paint model.Paint, section model.Section, c cuts) {
		gunBuilder{m}.loft(geom.At(side*x, y, z), paint, section, c)
	}
	add(0, 0, 0, glove, model.Round, cuts{{-0.018, 0.03, 0.04}, {0, 0.042, 0.056}, {0.035, 0.04, 0.078}, {0.08, 0.03, 0.086}, {0.092, 0.02, 0.076}})
	add(0.016, 0, 0, plate, model.Chamfer, cuts{{0.016, 0.012, 0.034}, {0.036, 0.016, 0.054}, {0.066, 0.01, 0.062}})
	add(0.022, 0, 0, light, model.Square, cuts{{0.03, 0.005, 0.006}, {0.056, 0.002, 0.006}})
	m.Bind(a.wrist)

	a.forearm = s.Add(name+" forearm", a.wrist, geom.Pose{})
	add(0, 0, 0, glove, model.Round, cuts{{-0.06, 0.054, 0.064}, {-0.012, 0.044, 0.054}, {0.008, 0.036, 0.046}})
	add(0, 0, 0, plate, model.Chamfer, cuts{{-0.075, 0.066, 0.074}, {-0.04, 0.06, 0.068}, {-0.032, 0.052, 0.06}})
	add(0, 0, 0, light, model.Chamfer, cuts{{-0.06, 0.065, 0.073}, {-0.054, 0.064, 0.072}})
	add(0, 0, 0, sleeve, model.Round, cuts{{-0.5, 0.1, 0.11}, {-0.24, 0.098, 0.108}, {-0.15, 0.078, 0.088}, {-0.13, 0.084, 0.092}, {-0.095, 0.074, 0.082}, {-0.07, 0.056, 0.064}})
	m.Bind(a.forearm)

	for i, d := range [fingers + 1]struct {
		root          geom.Vec3
		length, girth float32
	}{
		{geom.V(0, 0.031, -0.085), 0.088, 0.021}, {geom.V(0, 0.01, -0.088), 0.095, 0.021}, {geom.V(0, -0.011, -0.085), 0.09, 0.02},
		{geom.V(0, -0.031, -0.08), 0.074, 0.019}, {geom.V(-0.006, 0.02, -0.018), 0.1, 0.027},
	} {
		at, parent := d.root, a.wrist
		for k, share := range [knuckles]float32{0.42, 0.31, 0.27} {
			length := share * d.length
			g := d.girth * (1 - 0.08*float32(k))
			paint := glove
			bone := cuts{{-0.25 * g, g, g}, {length + 0.1*g, 0.92 * g, 0.92 * g}}
			if k == knuckles-1 {
				paint = tip
				bone = cuts{bone[0], {length - 0.2*g, 0.92 * g, 0.92 * g}, {length + 0.1*g, 0.5 * g, 0.5 * g}}
			}
			parent = s.Add(fmt.Sprintf("%s digit %d.%d", name, i, k), parent, geom.At(side*at.X, at.Y, at.Z))
			add(at.X, at.Y, at.Z, paint, model.Round, bone)
			if k == 0 && i < fingers {
				add(at.X+0.45*g, at.Y, at.Z, plate, model.Square, cuts{{-0.006, 0.008, 0.7 * g}, {0.6 * length, 0.005, 0.55 * g}})
			}
			m.Bind(parent)
			a.digits[i][k], at.Z = parent, at.Z-length
		}
	}
	return a
}
