package avatars

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// These are the joints. Each part is modelled around its joint, and limbs hang down from theirs. From upperArm on they
// come in pairs, the right one first.
const (
	head = iota
	chest
	pelvis
	gun
	upperArm, forearm, thigh, shin, foot = 4, 6, 8, 10, 12
	jointCount                           = 14
)

// sides is the sign of X for each of a pair.
var sides = [2]float32{1, -1}

// The body's proportions, in metres.
const (
	spineLength, hipHeight, ankleHeight = 0.54, 0.92, 0.09
	shoulderSpan, shoulderDrop, hipSpan = 0.195, 0.085, 0.09
	upperArmLength, forearmLength       = 0.28, 0.32 // to the middle of the fist
	thighLength, shinLength             = 0.43, 0.42
)

const breathSeconds = 3.5

// Points of the gun, in its own frame.
var (
	grips  = [2]geom.Vec3{{Y: -0.085, Z: -0.22}, {X: -0.01, Y: -0.055, Z: -0.43}}
	muzzle = geom.V(0, 0.012, -0.78)
)

// posture is a figure's pose in model space, with the feet around the origin and the face toward -Z. Elbows and knees
// follow from it by inverse kinematics.
type posture struct {
	head, gun      geom.Pose
	hips           geom.Vec3
	hipYaw, turned float32 // radians left, of the pelvis and of the chest
	tilt           float32 // radians that the right shoulder is raised
	hands          [2]geom.Vec3
	feet           [2]geom.Pose
}

// pose sets the joint matrices, and returns the root transform.
func (a *avatar) pose() geom.Pose {
	root := geom.Pose{At: a.place.At, Turn: a.facing()}
	p := a.alive(root.Inverse().Apply(a.eye))
	if a.fall > 0 {
		p.blend(deathPosture(), geom.Ease(0.05, 0.8, a.fall))
		root = root.Mul(a.topple())
	}
	p.skin(&a.joints)
	return root
}

// alive builds a posture downward from the eye, which is the centre of the head's hitbox.
func (a *avatar) alive(eye geom.Vec3) (p posture) {
	g := a.gait()
	lean := eye.X / sim.LeanReach
	duck := (sim.EyeHeight - eye.Y) / sim.DuckDepth
	running := g.effort * (1 - a.airborne)
	swing := geom.Sin(2 * math.Pi * a.stride)
	jolt := a.facing().Inverse().Rotate(a.hitDirection).Scale(a.flinch * a.flinch)
	kick := a.recoil * a.recoil
	breath := geom.Sin(2 * math.Pi * a.clock / breathSeconds)

	p.head = geom.Pose{At: eye}.Turned(0, 0.75*a.place.Pitch+0.45*jolt.Z, -0.42*lean-0.45*jolt.X)
	// The hips stay as far behind as the hit shape allows, so that the whole body slants into a lean.
	p.hips = geom.V(0.58*eye.X, geom.Lerp(hipHeight, 0.43, duck)-0.04*geom.Abs(lean)*(1-duck), 0.03+0.2*duck).
		Along(g.dir, -0.1*running*(1-duck)).Along(jolt, 0.08).
		Raised(running * (1 - duck) * (0.02*geom.Cos(4*math.Pi*(a.stride-0.4)) - 0.05))
	p.hipYaw = a.twist - 0.3*(1-g.moving) + 0.16*running*swing
	p.turned = -0.5 - 0.07*running*swing - 0.12*kick + 0.3*jolt.Z
	p.tilt = -0.14 * lean

	aim := geom.Euler(0, a.place.Pitch, -0.4*lean)
	p.gun = geom.Pose{At: p.neck().Add(geom.Euler(0, 0.5*a.place.Pitch, -0.4*lean).Rotate(geom.V(0.115, -0.085+0.004*breath+0.012*running*swing, -0.01))), Turn: aim}.
		Mul(geom.At(0, 0, 0.06*kick).Turned(0.3*jolt.X, 0.1*kick+0.25*jolt.Len(), 0))

	hipTurn := geom.Euler(a.twist, 0, 0)
	for i, side := range sides {
		p.hands[i] = p.gun.Apply(grips[i])
		// At rest the left foot leads. The one under a lean steps out to bear it.
		stand := hipTurn.Rotate(geom.V(side*geom.Lerp(0.16+0.04*duck, 0.08, g.moving), ankleHeight, 0.04+side*0.13*(1-g.moving)))
		stand.X += eye.X * geom.Lerp(0.2+0.2*side*lean, 0.4, g.moving)
		offset, toes := g.step(geom.Fract(a.stride + float32(i)/2))
		offset.Y *= 1 - 0.65*duck
		tucked := p.hips.Add(hipTurn.Rotate(geom.V(side*0.11, geom.Lerp(-0.56-0.07*side, -0.3, duck), 0.07+0.2*side)))
		p.feet[i] = geom.Pose{At: stand.Add(offset).Lerp(tucked, a.airborne)}.
			Turned(a.twist-(0.25+0.25*side)*(1-g.moving), -geom.Lerp(toes, 0.6+0.3*side, a.airborne), 0)
	}
	return p
}

// deathPosture returns the sprawled posture of a corpse, upright; topple lays it down.
func deathPosture() posture {
	return posture{
		head: geom.At(0.04, 1.58, 0).Turned(0.7, 0, -0.2), gun: geom.At(0.62, 0.7, 0).Turned(1.57, 1.2, 0),
		hips:  geom.V(0, hipHeight, 0.02),
		hands: [2]geom.Vec3{{X: 0.6, Y: 1, Z: 0.02}, {X: -0.52, Y: 1.72, Z: 0.02}},
		feet:  [2]geom.Pose{geom.At(0.26, 0.1, 0).Turned(-0.8, -0.6, 0), geom.At(-0.14, 0.17, 0).Turned(0.7, -0.6, 0)},
	}
}

// topple returns the transform of a falling body, which accelerates and then bounces. It comes to lie around where it
// stood.
func (a *avatar) topple() geom.Pose {
	const lands, thickness, slide = 0.7, 0.12, 0.65
	t := min(1, a.fall/lands)
	over := t*t - 0.05*geom.Sin(math.Pi*max(0, a.fall-lands)/(1-lands))
	sign := float32(1)
	if a.forward {
		sign = -1
	}
	return geom.At(0, thickness*over, -sign*slide*over).Turned(0, sign*over*math.Pi/2, 0)
}

func (p *posture) blend(to posture, t float32) {
	p.head = p.head.Lerp(to.head, t)
	p.gun = p.gun.Lerp(to.gun, t)
	p.hips = p.hips.Lerp(to.hips, t)
	p.hipYaw = geom.Lerp(p.hipYaw, to.hipYaw, t)
	p.turned = geom.Lerp(p.turned, to.turned, t)
	p.tilt = geom.Lerp(p.tilt, to.tilt, t)
	for i := range sides {
		p.hands[i] = p.hands[i].Lerp(to.hands[i], t)
		p.feet[i] = p.feet[i].Lerp(to.feet[i], t)
	}
}

// neck returns the top of the spine.
func (p *posture) neck() geom.Vec3 {
	return p.head.At.Add(geom.V(0, -0.14, 0.03).Lerp(p.head.Turn.Rotate(geom.V(0, -0.14, 0.03)), 0.6))
}

func (p *posture) skin(joints *[jointCount]geom.Mat4) {
	neck := p.neck()
	joints[head] = p.head.Matrix()
	joints[gun] = p.gun.Matrix()
	joints[chest] = bone(neck, p.hips, geom.Heading(p.turned, 0), spineLength)
	joints[pelvis] = bone(p.hips, p.hips.Along(neck.Sub(p.hips).Unit().Raised(0.6).Unit(), -1), geom.Heading(p.hipYaw, 0), 1)
	for i, side := range sides {
		shoulder := joints[chest].Apply(geom.V(side*shoulderSpan, side*shoulderSpan*p.tilt-shoulderDrop, 0))
		out := geom.V(side*0.55, -1, 0.15)
		elbow, hand := twoBoneIK(shoulder, p.hands[i], out, upperArmLength, forearmLength)
		inside := hand.Lerp(shoulder, 0.5).Sub(elbow)
		joints[upperArm+i] = bone(shoulder, elbow, inside, upperArmLength)
		joints[forearm+i] = bone(elbow, hand, inside, forearmLength)

		hip := joints[pelvis].Apply(geom.V(side*hipSpan, 0, 0))
		toes := p.feet[i].Turn.Rotate(geom.V(1, 0, 0))
		knee, ankle := twoBoneIK(hip, p.feet[i].At, geom.V(toes.Z+0.15*side, 0.1, -toes.X), thighLength, shinLength)
		front := knee.Sub(ankle.Lerp(hip, 0.5))
		joints[thigh+i] = bone(hip, knee, front, thighLength)
		joints[shin+i] = bone(knee, ankle, front, shinLength)
		joints[foot+i] = geom.Pose{At: ankle, Turn: p.feet[i].Turn}.Matrix()
	}
}

// twoBoneIK solves the inverse kinematics of a limb that reaches for a goal and bends toward a pole vector. It returns
// the positions of the middle joint and the end.
func twoBoneIK(root, goal, toward geom.Vec3, upper, lower float32) (middle, end geom.Vec3) {
	dir := goal.Sub(root).Unit()
	reach := geom.Clamp(goal.Dist(root), 0.1, 0.995*(upper+lower))
	along := (reach*reach + upper*upper - lower*lower) / (2 * reach)
	aside := toward.Along(dir, -toward.Dot(dir)).Unit()
	return root.Along(dir, along).Along(aside, geom.Sqrt(max(0, upper*upper-along*along))), root.Along(dir, reach)
}

// bone returns the matrix that hangs a part of some length from one point to another, with its face toward the front.
func bone(from, to, front geom.Vec3, length float32) geom.Mat4 {
	y := from.Sub(to).Scale(1 / length)
	x := front.Cross(y).Unit()
	z := x.Cross(y).Unit()
	return geom.Mat4{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, from.X, from.Y, from.Z, 1}
}
