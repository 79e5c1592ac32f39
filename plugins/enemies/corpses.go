package enemies

import (
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// poseBuffers is the memory in which an enemy with a custom model is posed for drawing.
type poseBuffers struct {
	posture, earlier model.Posture
	joints           []geom.Mat4
}

// interpolate returns the skinning matrices a share of the way from one tick's animation, if there is one, to the
// next's.
func (d *poseBuffers) interpolate(g *customModel, before, now *animation, share float32) []geom.Mat4 {
	d.posture = g.pose(d.posture, now)
	if before != nil {
		d.earlier = g.pose(d.earlier, before)
		d.posture.Blend(d.earlier, 1-share)
	}
	d.joints = g.Skeleton.Skin(d.joints, d.posture)
	return d.joints
}

// corpse is a dead enemy with a custom model. It plays its death clip, or topples if it has none, lies for a while, and
// sinks away.
type corpse struct {
	kind int
	root geom.Pose
	last model.Posture // as it died
	age  float32
	poseBuffers
}

func (p *presenter) drawCorpses(f *plugins.Frame) {
	const sinkSeconds, toppleSeconds = 1.5, 0.6
	p.corpses = slices.DeleteFunc(p.corpses, func(c corpse) bool { return c.age+f.Seconds > remainsLife })
	for i := range p.corpses {
		c := &p.corpses[i]
		k := &p.kinds[c.kind]
		c.age += f.Seconds
		c.root.At = f.Collision.Sweep(geom.Sweep{From: c.root.At.Raised(0.1), To: c.root.At.Raised(-remainsGravity * c.age * f.Seconds)}, sim.Movement).At
		pose := geom.Pose{At: c.root.At.Raised(-k.Stature * geom.Ease(remainsLife-sinkSeconds, remainsLife, c.age)), Turn: c.root.Turn}
		c.posture = append(c.posture[:0], c.last...)
		if k.custom.death != nil {
			c.posture = k.custom.Skeleton.Rest(c.posture)
			k.custom.death.Apply(c.posture, c.age, 1)
			c.posture.Blend(c.last, 1-geom.Ease(0, fadeSeconds, c.age))
		} else {
			fallen := min(1, c.age/toppleSeconds)
			pose = pose.Turned(0, 0, fallen*fallen*90*geom.Degree)
		}
		c.joints = k.custom.Skeleton.Skin(c.joints, c.posture)
		f.Scene.DrawCostume(p.meshes[c.kind].custom, scene.Object{Pose: pose.Mul(k.custom.rootOffset), Joints: c.joints})
	}
}
