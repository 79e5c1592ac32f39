package boss

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// The robot is modelled as the players see it: its root is level with their roof, +Z is toward them, and +X is their
// right. Left and right are theirs throughout. Lengths are in metres.
const (
	upperArmLength = 6.2
	forearmLength  = 7
	chestDepth     = 3.2 // from the spine to the front
	spineToRoof    = 6.5
)

var (
	waist        = geom.V(0, -2, 0)     // from the root; the torso turns about it
	neck         = geom.V(0, 11.3, 0.9) // from the waist
	shoulder     = geom.V(7, 9, 0)      // the right one, likewise
	eye          = geom.V(0, 1.55, 2.2) // from the neck
	restingChest = geom.V(0, 6.5, 3)    // from the root
	betweenHands = geom.V(0, 3.9, 9.5)  // likewise
)

// socket is a place on the body for a weak point.
type socket uint8

const (
	leftShoulder socket = iota
	rightShoulder
	brow
	core
	socketCount
)

var socketNames = [socketCount]string{"left_shoulder", "right_shoulder", "brow", "core"}

// sockets gives each one's position, on the head for the brow and otherwise on the torso, and its radius.
var sockets = [socketCount]struct {
	at     geom.Vec3
	radius float32
}{
	leftShoulder:  {geom.V(-5.6, 9.7, 2.9), 1.15},
	rightShoulder: {geom.V(5.6, 9.7, 2.9), 1.15},
	brow:          {geom.V(0, 3.15, 2.15), 0.95},
	core:          {geom.V(0, 7.6, 3.5), 1.6},
}

func (s socket) bit() uint8 { return 1 << s }

// skeleton is the poses of the robot's rigid parts, in the world.
type skeleton struct {
	root, hips, torso, head geom.Pose
	arms                    [2]arm // left and right
}

// arm is the poses of an arm's parts. Each lies along its own -Z, from its joint.
type arm struct{ upper, fore, hand geom.Pose }

// rootOf returns the model's frame for a boss whose place is at the edge of a roof.
func rootOf(p sim.Place) geom.Pose {
	return geom.Pose{At: p.At}.Turned(p.Yaw+math.Pi, 0, 0).Mul(geom.At(0, 0, -spineToRoof))
}

// sideOf returns -1 for the left arm, and 1 for the right.
func sideOf(arm int) float32 { return float32(2*arm - 1) }

func mirrorX(v geom.Vec3, side float32) geom.Vec3 { return geom.V(side*v.X, v.Y, v.Z) }

// skeleton solves a posture: the spine by forward kinematics, and the arms by inverse kinematics.
func (p *posture) skeleton(root geom.Pose) skeleton {
	s := skeleton{root: root}
	s.hips = root.Mul(geom.Pose{At: waist.Add(p.shift)})
	s.torso = s.hips.Turned(p.torso.Y, p.torso.X, p.torso.Z)
	s.head = s.torso.Mul(geom.Pose{At: neck}.Turned(p.head.Y, p.head.X, p.head.Z))
	for i, hand := range p.hands {
		side := sideOf(i)
		elbowward := root.Turn.Rotate(geom.V(side, -0.25, -0.45))
		s.arms[i] = solveArm(s.torso.Apply(mirrorX(shoulder, side)), root.Apply(hand.at), elbowward)
		s.arms[i].hand.Turn = root.Turned(math.Pi+hand.turn.Y, hand.turn.X, -hand.turn.Z).Turn
	}
	return s
}

// solveArm is two-bone inverse kinematics. The elbow bends toward a direction, and the wrist goes as near to its goal
// as it can.
func solveArm(from, goal, elbowward geom.Vec3) arm {
	way := goal.Sub(from).Unit()
	reach := geom.Clamp(goal.Dist(from), 2, 0.99*(upperArmLength+forearmLength))
	along := (reach*reach + upperArmLength*upperArmLength - forearmLength*forearmLength) / (2 * reach)
	out := elbowward.Along(way, -elbowward.Dot(way)).Unit()
	elbow := from.Along(way, along).Along(out, geom.Sqrt(max(0, upperArmLength*upperArmLength-along*along)))
	wrist := from.Along(way, reach)
	return arm{upper: bone(from, elbow, out), fore: bone(elbow, wrist, out), hand: geom.Pose{At: wrist}}
}

// bone returns the pose at one point whose -Z is toward another, and whose +Y is as near to a direction as can be.
func bone(from, to, up geom.Vec3) geom.Pose {
	yaw, pitch := to.Sub(from).Angles()
	local := geom.Euler(yaw, pitch, 0).Inverse().Rotate(up)
	return geom.Pose{At: from, Turn: geom.Euler(yaw, pitch, geom.Atan2(-local.X, local.Y))}
}

// socket returns the pose of a socket, which faces its +Z.
func (s *skeleton) socket(at socket) geom.Pose {
	if at == brow {
		return s.head.Mul(geom.Pose{At: sockets[at].at})
	}
	return s.torso.Mul(geom.Pose{At: sockets[at].at})
}

// figure returns the hitbox of the body. It lies behind those of the weak points.
func (s *skeleton) figure() sim.Figure {
	skull := s.head.Apply(geom.V(0, 1.8, 0))
	return sim.Figure{
		Head:  geom.Capsule{A: skull, B: skull, Radius: 2},
		Chest: geom.Capsule{A: s.torso.Apply(geom.V(-6, 8.8, 0)), B: s.torso.Apply(geom.V(6, 8.8, 0)), Radius: 2.7},
		Legs:  geom.Capsule{A: s.torso.Apply(geom.V(0, 6, 0)), B: s.torso.At, Radius: 2.9},
	}
}

// socketFigure returns the hitbox of a weak point, which is a ball. It has no head, so there are no headshots.
func (s *skeleton) socketFigure(at socket) sim.Figure {
	centre := s.socket(at).At
	ball := geom.Capsule{A: centre, B: centre, Radius: glassRadius * sockets[at].radius}
	return sim.Figure{Head: geom.Capsule{A: centre, B: centre}, Chest: ball, Legs: ball}
}

// muzzlesOf returns where the attack of a gesture may come from, the best first: the eye or the place where the hands
// meet, and then points on the body, for a player who is too near or too far aside to have those in view.
func muzzlesOf(root geom.Pose, g gesture, crouch float32) [3]geom.Vec3 {
	glaring := gestures[glare].release.crouched(crouch)
	body := glaring.skeleton(root)
	visor := body.head.Apply(eye)
	chest := root.Apply(restingChest.Add(geom.V(0, -0.5, 3)))
	if g == glare {
		return [...]geom.Vec3{visor, chest, root.Apply(betweenHands)}
	}
	return [...]geom.Vec3{root.Apply(betweenHands), chest, visor}
}
