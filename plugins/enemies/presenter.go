package enemies

import (
	"maps"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// maxRemains limits the wrecks and corpses, and likewise the robots that are remembered after they have gone.
const maxRemains = 1024

// presenter draws the robots, each as one skinned object, and plays their sounds.
type presenter struct {
	*system
	audio        plugins.Audio
	meshes       []kindMeshes // by kind
	material     scene.Material
	views        map[sim.Entity]*robotView
	wrecks       []wreck
	corpses      []corpse
	shieldView   shieldView
	meshRevision int // the revision of the kinds that the meshes were built for
}

// kindMeshes holds what is needed to draw one kind.
type kindMeshes struct {
	mesh   scene.Mesh
	parts  [jointCount]geom.Box
	custom scene.Costume // replaces both for a custom model
}

// robotView is a robot's presentation state, which carries over from frame to frame.
type robotView struct {
	kind        int
	root        geom.Pose
	velocity    geom.Vec3
	posture     [jointCount]model.Transform
	joints      [jointCount]geom.Mat4
	poseBuffers poseBuffers // instead of the two above
	leftFoot    bool        // whether that was the last to land
	flash       float32     // 1 as it is hit
	shout       float32     // 1 as it calls for help
	drawn       float32     // the game time at which it was last drawn
}

func (p *presenter) present(c *plugins.Client) error {
	p.views = map[sim.Entity]*robotView{}
	p.material = c.Scene.Material("robot")
	p.loadMeshes(c)
	p.shieldView.present(c, p.audio)
	return nil
}

func (p *presenter) loadMeshes(c *plugins.Client) {
	p.meshes, p.meshRevision = nil, p.revision
	p.shieldView.loadMeshes(c)
	for _, k := range p.kinds {
		if k.custom != nil {
			p.meshes = append(p.meshes, kindMeshes{custom: c.Scene.Dress(k.custom.Model, "robot")})
		} else {
			p.meshes = append(p.meshes, kindMeshes{mesh: c.Scene.Meshes.Add(k.rig.Mesh), parts: partsOf(k.rig.Mesh)})
		}
		for _, warning := range k.Warnings {
			c.Warn(warning)
		}
	}
}

func (p *presenter) draw(f *plugins.Frame) {
	if f.Fresh || p.meshRevision != p.revision {
		clear(p.views)
		p.wrecks, p.corpses = p.wrecks[:0], p.corpses[:0]
	}
	if p.meshRevision != p.revision {
		p.loadMeshes(f.Client)
	}
	for _, event := range f.Events {
		p.handleEvent(event)
	}
	for e, m := range p.brains.All(f.Now) {
		if p.views[e] == nil {
			p.views[e] = &robotView{kind: m.Kind}
		}
		p.drawRobot(f, e, m, p.views[e])
	}
	const linger = 1 // seconds by which a Kill event may arrive after the robot has gone
	crowded := len(p.views) > p.brains.Count(f.Now)+maxRemains
	maps.DeleteFunc(p.views, func(e sim.Entity, left *robotView) bool {
		return geom.Abs(f.Time()-left.drawn) > linger || crowded && p.brains.Get(f.Now, e) == nil
	})
	p.drawCorpses(f)
	p.shieldView.draw(f)
	p.wrecks = slices.DeleteFunc(p.wrecks, func(w wreck) bool { return w.age+f.Seconds > remainsLife })
	for i := range p.wrecks {
		w := &p.wrecks[i]
		meshes := &p.meshes[w.kind]
		w.advance(p.kinds[w.kind].rig, &meshes.parts, f.Collision, f.Seconds)
		f.Scene.Draw(scene.Object{Mesh: meshes.mesh, Material: p.material, Pose: w.root, Joints: w.joints[:], Flash: colour.Slate.Fade(min(w.age, 0.8))})
	}
}

func (p *presenter) handleEvent(event sim.Event) {
	switch e := event.(type) {
	case sim.WindUp:
		p.audio.Play(plugins.Voice{Sound: "alert", At: e.At})
	case call:
		if view := p.views[e.Enemy]; view != nil {
			p.audio.Play(plugins.Voice{Sound: "call", On: e.Enemy, At: p.kinds[view.kind].rig.coarseFigure.Eye()})
			view.shout = 1
		}
	case sim.Hit:
		if view := p.views[e.Target]; view != nil {
			view.flash = 1
		}
	case sim.Kill:
		if view := p.views[e.Target]; view != nil {
			p.addRemains(e, view)
			delete(p.views, e.Target)
		}
	}
}

func (p *presenter) addRemains(e sim.Kill, view *robotView) {
	p.audio.Play(plugins.Voice{Sound: "wreck", At: e.At})
	if len(p.wrecks)+len(p.corpses) >= maxRemains {
		return
	}
	if p.kinds[view.kind].custom != nil {
		p.corpses = append(p.corpses, corpse{kind: view.kind, root: view.root, last: slices.Clone(view.poseBuffers.posture)})
		return
	}
	push := view.velocity.Along(e.At.Sub(e.From).Unit(), 1.5).Flat()
	p.wrecks = append(p.wrecks, wreck{kind: view.kind, seed: uint64(e.Target), root: view.root, last: view.posture, push: push})
}

// drawBody draws a robot between two ticks, and returns where its gun's mouth is.
func (p *presenter) drawBody(f *plugins.Frame, e sim.Entity, view *robotView) (mouth geom.Vec3) {
	k, meshes := &p.kinds[view.kind], &p.meshes[view.kind]
	before := p.animationAt(f.Before, e, &animation{})
	now := p.animationAt(f.Now, e, &animation{})
	object := scene.Object{Mesh: meshes.mesh, Material: p.material, Pose: view.root}
	if f.Comfort.Flashes {
		object.Flash = colour.White.Fade(0.55 * view.flash * view.flash)
	}
	if g := k.custom; g != nil {
		object.Pose = view.root.Mul(g.rootOffset)
		object.Joints = view.poseBuffers.interpolate(g, before, now, f.Blend)
		object.Flash = object.Flash.Fade(0.35) // it shows far more on colours than on a white robot
		f.Scene.DrawCostume(meshes.custom, object)
		return object.Pose.Apply(object.Joints[g.muzzle.joint].Apply(g.muzzle.at))
	}
	posture := k.rig.pose(view.posture[:], now)
	if before != nil {
		var room [jointCount]model.Transform
		posture.Blend(k.rig.pose(room[:], before), 1-f.Blend)
	}
	object.Joints = k.rig.Skeleton.Skin(view.joints[:], posture)
	f.Scene.Draw(object)
	return view.root.Apply(object.Joints[barrel].Apply(k.rig.muzzle))
}

func (p *presenter) drawRobot(f *plugins.Frame, e sim.Entity, m *brain, view *robotView) {
	k, root := &p.kinds[m.Kind], standingAt(f.Place(e))
	view.root = root
	view.velocity = sim.Bodies.Get(f.Now, e).Velocity
	view.drawn = f.Time()
	mouth := p.drawBody(f, e, view)
	p.sound(f, e, m, view)

	view.flash = max(0, view.flash-7*f.Seconds)
	view.shout = max(0, view.shout-f.Seconds)
	if view.shout > 0 {
		drawShout(f.Scene, root.Apply(k.rig.coarseFigure.Eye()).Raised(0.3), view.shout)
	}
	if m.Gun.Fires != 0 {
		charge := chargeOf(f, m)
		if m.isWide(k) {
			drawWideCharge(f.Scene, root.Apply(geom.V(0, k.muzzleHeight(), -0.75)), root.Turn, charge)
		} else {
			drawCharge(f.Scene, mouth, root.Turn, charge)
		}
	}
}
