package boss

import "github.com/flinch-game/flinch/geom"

// posture is a keyframe of the whole robot. Angles are pitch, yaw and roll as X, Y and Z, in radians. A positive pitch
// bows the torso or the head toward the players, and raises a hand's fingers.
type posture struct {
	shift       geom.Vec3 // of the waist
	torso, head geom.Vec3
	jaw         float32 // from 0, which is shut, to 1
	hands       [2]hand
}

// hand is where a wrist is, from the root. Unturned, the palm is down and the fingers point at the players.
type hand struct {
	at, turn geom.Vec3
	curl     float32 // from 0, which is flat, to 1, which is a fist
}

func (h hand) lerp(to hand, t float32) hand {
	return hand{h.at.Lerp(to.at, t), h.turn.Lerp(to.turn, t), geom.Lerp(h.curl, to.curl, t)}
}

func (h hand) mirrored() hand { return hand{mirrorX(h.at, -1), mirrorTurn(h.turn), h.curl} }

func mirrorTurn(angles geom.Vec3) geom.Vec3 { return geom.V(angles.X, -angles.Y, -angles.Z) }

// both returns a right hand and its mirror image.
func both(right hand) [2]hand { return [2]hand{right.mirrored(), right} }

func (p posture) lerp(to posture, t float32) posture {
	return posture{
		shift: p.shift.Lerp(to.shift, t),
		torso: p.torso.Lerp(to.torso, t),
		head:  p.head.Lerp(to.head, t),
		jaw:   geom.Lerp(p.jaw, to.jaw, t),
		hands: [2]hand{p.hands[0].lerp(to.hands[0], t), p.hands[1].lerp(to.hands[1], t)},
	}
}

func (p posture) mirrored() posture {
	return posture{
		shift: mirrorX(p.shift, -1), torso: mirrorTurn(p.torso), head: mirrorTurn(p.head), jaw: p.jaw,
		hands: [2]hand{p.hands[1].mirrored(), p.hands[0].mirrored()},
	}
}

// gesture is how the robot acts out a step of an attack.
type gesture uint8

const (
	shoot gesture = iota // a bolt, from between the palms
	push                 // a wall
	chop                 // a blade from above
	clap                 // a blade from a side that is not yet known
	swipeFromLeft
	swipeFromRight
	glare // a beam or a laser, from the eye
	gestureCount
)

// keyframes are the two postures of a gesture: that of the wind-up, and that just after the launch.
type keyframes struct {
	ready, release posture
	hold           float32 // seconds for which it stays in the release
}

// gripping is the right hand on the edge of the roof.
var gripping = hand{at: geom.V(8.2, 1.35, 6.6), turn: geom.V(-0.05, -0.25, 0), curl: 0.3}

var (
	resting = posture{torso: geom.V(0.1, 0, 0), head: geom.V(0.2, 0, 0), hands: both(gripping)}

	hidden = posture{
		shift: geom.V(0, -21, -1), torso: geom.V(0.2, 0, 0), head: geom.V(0.6, 0, 0),
		hands: both(hand{at: geom.V(9, -9, 3), turn: geom.V(1.4, 0, 0)}),
	}
	hanging = posture{shift: geom.V(0, -14.5, -1), torso: geom.V(0.15, 0, 0), head: geom.V(0.6, 0, 0), hands: both(gripping)}
	reached = hand{at: geom.V(8.8, 5.5, 4.5), turn: geom.V(1.1, -0.2, 0)}

	roar = posture{
		shift: geom.V(0, 0.6, 0.5), torso: geom.V(0.02, 0, 0), head: geom.V(-0.12, 0, 0), jaw: 1,
		hands: both(hand{at: geom.V(12.5, 9, 4.5), turn: geom.V(1.1, 0.3, -0.4), curl: 0.55}),
	}

	// staggered is after a blow to the right shoulder.
	staggered = posture{
		shift: geom.V(0.6, -0.9, -1.6), torso: geom.V(-0.2, 0.35, -0.12), head: geom.V(-0.35, 0.5, 0.2), jaw: 0.8,
		hands: [2]hand{gripping.mirrored(), {at: geom.V(13, 9, 0), turn: geom.V(1.2, 0.8, 0), curl: 0.1}},
	}
	// stunned is after a blow to the middle.
	stunned = posture{
		shift: geom.V(0, -1.2, -2), torso: geom.V(-0.22, 0, 0.06), head: geom.V(-0.6, 0, 0.2), jaw: 1,
		hands: both(hand{at: geom.V(4.5, 9.5, 4), turn: geom.V(1.3, -0.9, 0.6), curl: 0.5}),
	}

	arched = posture{
		shift: geom.V(0, 1, -1), torso: geom.V(-0.14, 0, 0), head: geom.V(-0.55, 0, 0), jaw: 1,
		hands: both(hand{at: geom.V(16, 12, 3), turn: geom.V(0.8, 0.9, -0.5), curl: 0.15}),
	}
	fallen = posture{
		shift: geom.V(-2, -26, -9), torso: geom.V(-0.8, 0.3, 0.25), jaw: 1,
		hands: both(hand{at: geom.V(7, -8, 0), turn: geom.V(1.3, 0, 0), curl: 0.2}),
	}
)

var swipe = keyframes{
	ready: posture{
		shift: geom.V(1, 0, 0), torso: geom.V(0.05, 0.2, 0.08), head: geom.V(0.2, -0.2, 0),
		hands: [2]hand{gripping.mirrored(), {at: geom.V(8, 13, 6), turn: geom.V(0.9, 0.3, -0.9)}},
	},
	release: posture{
		shift: geom.V(-0.6, -0.3, 0.4), torso: geom.V(0.18, -0.28, -0.04), head: geom.V(0.12, 0.25, 0), jaw: 0.4,
		hands: [2]hand{gripping.mirrored(), {at: geom.V(1.5, 2, 7.3), turn: geom.V(-0.1, -1.3, -1.3)}},
	},
	hold: 0.35,
}

var gestures = [gestureCount]keyframes{
	shoot: {
		ready: posture{
			shift: geom.V(0, 0, -0.4), torso: geom.V(0.05, 0, 0), head: geom.V(0.4, 0, 0),
			hands: both(hand{at: geom.V(3, 3, 6.4), turn: geom.V(0.1, 0.1, -1.5), curl: 0.45}),
		},
		release: posture{
			shift: geom.V(0, 0, 0.3), torso: geom.V(0.15, 0, 0), head: geom.V(0.15, 0, 0), jaw: 0.3,
			hands: both(hand{at: geom.V(3, 2.6, 7.8), turn: geom.V(0.1, 0.7, -1.5)}),
		},
		hold: 0.6,
	},
	push: {
		ready: posture{
			shift: geom.V(0, 0.3, -1), torso: geom.V(-0.05, 0, 0), head: geom.V(0.35, 0, 0),
			hands: both(hand{at: geom.V(8, 4.5, 5.5), turn: geom.V(1.45, 0, 0)}),
		},
		release: posture{
			shift: geom.V(0, -0.3, 0.6), torso: geom.V(0.2, 0, 0), head: geom.V(0.08, 0, 0), jaw: 0.4,
			hands: both(hand{at: geom.V(5.6, 1.2, 9), turn: geom.V(1.35, 0, 0)}),
		},
		hold: 0.5,
	},
	chop: {
		ready: posture{
			shift: geom.V(0, 0.5, -0.5), torso: geom.V(-0.08, 0, 0), head: geom.V(0.35, 0, 0),
			hands: both(hand{at: geom.V(4.8, 13, 5.5), turn: geom.V(1.2, -0.4, 0), curl: 1}),
		},
		release: posture{
			shift: geom.V(0, -0.7, 0.4), torso: geom.V(0.24, 0, 0), head: geom.V(0.02, 0, 0), jaw: 0.7,
			hands: both(hand{at: geom.V(3.6, 1.6, 8), turn: geom.V(0, -0.3, 0), curl: 1}),
		},
		hold: 0.5,
	},
	clap: {
		ready: posture{
			shift: geom.V(0, 0.3, -0.5), head: geom.V(0.3, 0, 0),
			hands: both(hand{at: geom.V(11, 7, 6), turn: geom.V(0.2, 0.6, -1.5)}),
		},
		release: posture{
			shift: geom.V(0, -0.3, 0.4), torso: geom.V(0.18, 0, 0), head: geom.V(0.1, 0, 0), jaw: 0.4,
			hands: both(hand{at: geom.V(1.4, 2.4, 8), turn: geom.V(0, -0.2, -1.5)}),
		},
		hold: 0.3,
	},
	swipeFromLeft:  {ready: swipe.ready.mirrored(), release: swipe.release.mirrored(), hold: swipe.hold},
	swipeFromRight: swipe,
	glare: {
		ready:   posture{shift: geom.V(0, 0.3, -0.8), torso: geom.V(-0.08, 0, 0), head: geom.V(-0.05, 0, 0), jaw: 0.3, hands: both(gripping)},
		release: posture{shift: geom.V(0, -2, 0), torso: geom.V(0.3, 0, 0), head: geom.V(0.02, 0, 0), jaw: 1, hands: both(gripping)},
		hold:    1.6,
	},
}
