package enemies

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// poser poses the skeleton for one frame of a procedural clip.
type poser struct {
	*build
	skeleton model.Skeleton
	p        model.Posture
}

// jointPose returns a joint's pose in model space.
func jointPose(s model.Skeleton, p model.Posture, joint int) (pose geom.Pose) {
	for ; joint != model.NoParent; joint = s[joint].Parent {
		pose = p[joint].Mul(pose)
	}
	return pose
}

// turn sets a joint's angles from its parent.
func (a poser) turn(joint int, yaw, pitch, roll float32) {
	a.p[joint].Turn = geom.Euler(yaw, pitch, roll)
}

// face sets a joint's angles from the model's own frame.
func (a poser) face(joint int, yaw, pitch, roll float32) {
	a.orient(joint, geom.Euler(yaw, pitch, roll))
}

func (a poser) orient(joint int, turn geom.Quat) {
	a.p[joint].Turn = jointPose(a.skeleton, a.p, a.skeleton[joint].Parent).Turn.Inverse().Mul(turn)
}

// swingArm lets an arm hang, a little out from the body.
func (a poser) swingArm(twin int, pitch, bend float32) {
	a.turn(shoulder+twin, 0, 0.6*a.stoop+pitch, sides[twin].sign*0.14)
	a.turn(elbow+twin, 0, bend, 0)
}

// solveLegIK bends a leg by two-bone inverse kinematics, so that its foot is at a pose or as near as it can reach.
func (a poser) solveLegIK(twin int, goal geom.Pose) {
	hip := jointPose(a.skeleton, a.p, thigh+twin).At
	half := goal.At.Sub(hip).Scale(0.5)
	yaw, _ := goal.Turn.Rotate(geom.V(1, 0, 0)).Angles()
	facing := geom.Euler(yaw+levelPitch, 0, 0)
	bend := half.Cross(facing.Rotate(geom.V(-1, 0, 0))).Unit()
	out := bend.Scale(geom.Sqrt(max(0, a.shin()*a.shin()-half.Dot(half))))
	down := geom.V(0, -1, 0)
	a.orient(thigh+twin, geom.Arc(down, half.Add(out)).Mul(facing))
	a.orient(knee+twin, geom.Arc(down, half.Sub(out)).Mul(facing))
	a.orient(foot+twin, goal.Turn)
}
