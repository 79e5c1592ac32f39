package enemies

import (
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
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

const (
	corpseLife     = 7   // seconds
	corpseSinkTime = 1.5 // seconds, at the end of its life
	corpseGravity  = 16  // metres a second squared
	corpseSpeed    = 2.5 // metres a second, at which the killing shot throws it
	corpseSpin     = 3   // radians a second, likewise
	maxToppling    = 32  // corpses that are rigid bodies
)

// corpse is a dead enemy with a custom model. It plays its death clip, or falls as a rigid body if it has none, lies for a
// while, and sinks away.
type corpse struct {
	kind int
	pose geom.Pose      // of its model
	body physics.Handle // if it has no death clip
	last model.Posture  // as it died
	age  float32
	poseBuffers
}

// fallingHull returns the collision shape of a custom model. It stands on a narrow base, so that it topples.
func fallingHull(still *model.Mesh) *physics.Shape {
	const base = 0.15 // as a share of its lesser width
	box := still.Bounds()
	size := box.Size()
	points := make([]geom.Vec3, len(still.Indices))
	for i, index := range still.Indices {
		points[i] = still.Vertices[index].At
	}
	planes := boxPlanes(points, [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}, 0.8)
	if width := min(size.X, size.Z); width < size.Y {
		foot := box.Centre().Raised(-0.4 * size.Y)
		for _, out := range [...]geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
			normal := out.Raised(-1).Unit()
			planes = append(planes, geom.Plane{Normal: normal, Dist: normal.Dot(foot.Along(out, base*width))})
		}
	}
	return shapeWithin(planes)
}

func (p *presenter) addCorpse(e sim.Kill, view *robotView) {
	g := p.kinds[view.kind].custom
	if len(p.corpses) >= maxRemains || g.death == nil && len(p.corpses) >= maxToppling {
		return
	}
	c := corpse{kind: view.kind, pose: view.root.Mul(g.rootOffset), last: slices.Clone(view.poseBuffers.posture)}
	if g.death == nil {
		shot := shotDirection(e, view).Flat().Unit()
		c.body = p.debris.add(p.meshes[c.kind].hull, c.pose, view.velocity.Along(shot, corpseSpeed), geom.V(0, corpseSpin, 0).Cross(shot))
	}
	p.corpses = append(p.corpses, c)
}

func (p *presenter) drawCorpses(f *plugins.Frame) {
	p.corpses = slices.DeleteFunc(p.corpses, func(c corpse) bool {
		gone := c.age+f.Seconds > corpseLife
		if gone {
			p.debris.world.Remove(c.body)
		}
		return gone
	})
	for i := range p.corpses {
		c := &p.corpses[i]
		k := &p.kinds[c.kind]
		c.age += f.Seconds
		if k.custom.death != nil {
			c.playDeath(f, k.custom)
		} else {
			c.posture = append(c.posture[:0], c.last...)
			c.pose = p.debris.poseOf(c.body, c.pose)
		}
		c.joints = k.custom.Skeleton.Skin(c.joints, c.posture)
		sunk := c.pose
		sunk.At.Y -= k.Stature * geom.Ease(corpseLife-corpseSinkTime, corpseLife, c.age)
		f.Scene.DrawCostume(p.meshes[c.kind].custom, scene.Object{Pose: sunk, Joints: c.joints})
	}
}

// playDeath poses the corpse by its death clip, and lets it drop to the ground.
func (c *corpse) playDeath(f *plugins.Frame, g *customModel) {
	root := c.pose.Mul(g.rootOffset.Inverse())
	fall := geom.Sweep{From: root.At.Raised(0.1), To: root.At.Raised(-corpseGravity * c.age * f.Seconds)}
	c.pose.At.Y += f.Collision.Sweep(fall, sim.Movement).At.Y - root.At.Y
	c.posture = g.Skeleton.Rest(c.posture)
	g.death.Apply(c.posture, c.age, 1)
	c.posture.Blend(c.last, 1-geom.Ease(0, fadeSeconds, c.age))
}
