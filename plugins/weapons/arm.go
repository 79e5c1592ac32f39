package weapons

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// arm is the joints of a hand and its forearm. A hand is modelled closed around what it holds, so that it needs no joint
// at each knuckle.
type arm struct {
	hand, forearm int
	fingers       int       // the left hand's four, or the right hand's trigger finger
	wrist         geom.Vec3 // in the hand's frame
	elbow         geom.Vec3 // in the frame of the gun at rest
}

// pose puts the hand at a pose on the gun. The sleeve points to an elbow that stays put while the gun's joint moves.
func (a *arm) pose(p model.Posture, hand geom.Pose) {
	p[a.hand].Pose = hand
	elbow := p[gun].Mul(hand).Inverse().Apply(a.elbow)
	p[a.forearm].Turn = geom.Arc(a.elbow.Sub(a.wrist).Unit(), elbow.Sub(a.wrist).Unit())
}

// onTheGrip is the pose of the right hand, which is modelled around an upright grip at the origin.
var onTheGrip = geom.At(0, 0, 0.012).Turned(0, -0.25, 0)

// cupping is the pose of a left hand that closes around the right, on a gun too short for anything else.
var cupping = clasping(geom.V(-0.034, -0.045, 0.012))

// cradling returns the pose of a left hand that supports a point from below. The hand is modelled so, with the middle of
// its palm at the origin.
func cradling(under geom.Vec3) geom.Pose { return geom.Pose{At: under} }

// clasping returns the pose of a left hand that holds something upright, with its palm on a point of the left side.
func clasping(side geom.Vec3) geom.Pose {
	return geom.Pose{At: side}.Turned(0, 0.9, 0).Turned(0, 0, -80*geom.Degree)
}

var (
	glove   = model.Paint{Colour: 0xa58558ff}
	leather = model.Paint{Colour: 0x465062ff}
	sleeve  = model.Paint{Colour: 0x2b55a8ff}
	piping  = model.Paint{Colour: 0xdfe5eeff}
)

// seamed is the cross-section of a sleeve, whose narrow top facet is a stripe.
var seamed = outline{{0.5, -0.15}, {0.42, 0.3}, {0.08, 0.5}, {-0.08, 0.5}, {-0.42, 0.3}, {-0.5, -0.15}, {-0.24, -0.5}, {0.24, -0.5}}

// finger adds a finger through its knuckle, its two further joints and its tip. Across is the axis about which it bends.
func (b meshBuilder) finger(across geom.Vec3, girth float32, knuckle, middle, last, tip geom.Vec3) {
	b.tube(hexagon, across,
		nodeAt(knuckle, girth, 1.1*girth, glove).backed(leather),
		nodeAt(middle, 1.05*girth, girth, glove).backed(leather),
		nodeAt(last, girth, 0.85*girth, glove),
		nodeAt(last.Lerp(tip, 0.65), 0.92*girth, 0.74*girth, leather),
		nodeAt(tip, 0.55*girth, 0.3*girth, leather))
}

// thumb adds a thumb through the heel of the hand, its ball, its two joints and its tip.
func (b meshBuilder) thumb(heel, ball, knuckle, last, tip geom.Vec3) {
	b.tube(hexagon, geom.V(-0.6, -1, 0),
		nodeAt(heel, 0.04, 0.034, leather),
		nodeAt(ball, 0.043, 0.032, glove).backed(leather),
		nodeAt(knuckle, 0.028, 0.026, leather).backed(piping),
		nodeAt(knuckle.Lerp(last, 0.4), 0.026, 0.023, glove),
		nodeAt(last, 0.025, 0.021, glove),
		nodeAt(last.Lerp(tip, 0.6), 0.022, 0.017, leather),
		nodeAt(tip, 0.012, 0.008, leather))
}

func addRightArm(b meshBuilder, s *model.Skeleton, light model.Paint) arm {
	a := arm{hand: s.Add("right hand", gun, geom.Pose{}), wrist: geom.V(0.02, -0.032, 0.074), elbow: geom.V(0.1, -0.22, 0.32)}
	up := geom.V(0, 1, 0)
	b.tube(octagon, up,
		nodeAt(a.wrist.Add(geom.V(0.003, -0.004, 0.012)), 0.052, 0.042, leather),
		nodeAt(geom.V(0.017, -0.029, 0.044), 0.08, 0.052, leather).backed(piping),
		nodeAt(geom.V(0.028, -0.029, 0.014), 0.088, 0.036, glove).backed(leather),
		nodeAt(geom.V(0.03, -0.029, -0.016), 0.082, 0.024, glove))
	b.thumb(geom.V(0.018, -0.022, 0.066), geom.V(-0.002, -0.004, 0.045), geom.V(-0.024, 0.008, 0.022), geom.V(-0.029, 0.006, -0.006), geom.V(-0.026, -0.003, -0.03))
	for i := range 3 {
		y, shorter := -0.023-0.0195*float32(i), 0.003*float32(i)
		b.finger(up, 0.02-0.3*shorter, geom.V(0.029, y, -0.01), geom.V(0.006, y, -0.037), geom.V(-0.024, y-0.002, -0.022), geom.V(-0.019, y-0.004, 0.01-2*shorter))
	}
	b.Bind(a.hand)

	knuckle := geom.V(0.03, 0.002, -0.01)
	a.fingers = s.Add("trigger finger", a.hand, geom.Pose{At: knuckle})
	b.finger(up, 0.019, knuckle, geom.V(0.024, 0.014, -0.048), geom.V(0.004, 0.018, -0.058), geom.V(-0.016, 0.017, -0.052))
	b.Bind(a.fingers)
	a.addForearm(b, s, "right forearm", light)
	return a
}

func addLeftArm(b meshBuilder, s *model.Skeleton, light model.Paint) arm {
	a := arm{hand: s.Add("left hand", gun, geom.Pose{}), wrist: geom.V(-0.03, -0.042, 0.06), elbow: geom.V(-0.23, -0.27, 0.03)}
	b.tube(octagon, geom.V(0.6, 0, 0.8),
		nodeAt(a.wrist.Add(geom.V(-0.005, -0.008, 0.008)), 0.052, 0.042, leather),
		nodeAt(geom.V(-0.018, -0.025, 0.034), 0.072, 0.044, glove),
		nodeAt(geom.V(0.002, -0.016, 0.004), 0.088, 0.034, glove),
		nodeAt(geom.V(0.03, -0.008, -0.01), 0.084, 0.024, glove))
	b.thumb(geom.V(-0.031, -0.04, 0.058), geom.V(-0.033, -0.014, 0.028), geom.V(-0.041, 0.01, 0.002), geom.V(-0.035, 0.034, -0.016), geom.V(-0.026, 0.043, -0.046))
	b.Bind(a.hand)

	a.fingers = s.Add("left fingers", a.hand, geom.At(0.027, -0.008, 0))
	for i, reach := range [...]float32{0.95, 1, 0.97, 0.8} {
		z := -0.045 + 0.0235*float32(i)
		b.finger(geom.V(0, 0, 1), 0.02, geom.V(0.026, -0.012, z), geom.V(0.036, 0.026*reach, z-0.01), geom.V(0.028, 0.056*reach, z-0.016), geom.V(0.03-0.026*reach, 0.059*reach, z-0.02))
	}
	b.Bind(a.fingers)
	a.addForearm(b, s, "left forearm", light)
	return a
}

// addForearm adds the glove's cuff and a jacket's sleeve, from the wrist toward the elbow.
func (a *arm) addForearm(b meshBuilder, s *model.Skeleton, name string, light model.Paint) {
	a.forearm = s.Add(name, a.hand, geom.Pose{At: a.wrist})
	along := a.elbow.Sub(a.wrist).Unit()
	across := geom.V(0.1, 1, 0.4).Cross(along).Unit()
	at := func(distance float32) geom.Vec3 { return a.wrist.Along(along, distance) }
	fold := func(distance, width, crumple float32) node {
		return node{at: at(distance), width: width, height: 0.9 * width, paint: sleeve, back: piping, crumple: crumple}
	}
	b.tube(seamed, across,
		nodeAt(at(-0.008), 0.046, 0.042, leather),
		nodeAt(at(0.004), 0.059, 0.053, light),
		nodeAt(at(0.008), 0.06, 0.054, leather),
		nodeAt(at(0.03), 0.058, 0.052, piping),
		nodeAt(at(0.036), 0.068, 0.062, sleeve).backed(piping),
		fold(0.062, 0.08, 0.007),
		fold(0.088, 0.072, 0.012),
		fold(0.12, 0.086, 0.015),
		fold(0.165, 0.081, 0.02),
		nodeAt(at(0.22), 0.094, 0.085, sleeve).backed(piping),
		nodeAt(at(0.45), 0.1, 0.092, sleeve))
	b.Bind(a.forearm)
}
