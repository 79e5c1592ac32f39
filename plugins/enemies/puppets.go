package enemies

import (
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// puppeteer draws the robots, each as one skinned object.
type puppeteer struct {
	*squad
	audio    plugins.Audio
	costumes []costume // by kind
	material scene.Material
	puppets  map[sim.Entity]*puppet
	wrecks   []wreck
}

// costume is what drawing needs of a kind.
type costume struct {
	mesh  scene.Mesh
	parts [jointCount]geom.Box
}

// puppet is what the drawing of a robot remembers from frame to frame.
type puppet struct {
	kind     int
	root     geom.Pose
	velocity geom.Vec3
	posture  [jointCount]model.Transform
	joints   [jointCount]geom.Mat4
	leftFoot bool    // whether that was the last to land
	flash    float32 // 1 as it is hit
	shout    float32 // 1 as it calls for help
}

func (p *puppeteer) present(c *plugins.Client) error {
	p.costumes, p.puppets, p.material = nil, map[sim.Entity]*puppet{}, c.Scene.Material("robot")
	for _, k := range p.kinds {
		p.costumes = append(p.costumes, costume{c.Scene.Meshes.Add(k.rig.Mesh), partsOf(k.rig.Mesh)})
	}
	return nil
}

func (p *puppeteer) draw(f *plugins.Frame) {
	if f.Fresh {
		clear(p.puppets)
		p.wrecks = p.wrecks[:0]
	}
	for _, event := range f.Events {
		p.react(event)
	}
	for e, m := range p.minds.All(f.Now) {
		if p.puppets[e] == nil {
			p.puppets[e] = &puppet{kind: m.Kind}
		}
		p.drawRobot(f, e, m, p.puppets[e])
	}
	p.wrecks = slices.DeleteFunc(p.wrecks, func(w wreck) bool { return w.age+f.Seconds > scrapLife })
	for i := range p.wrecks {
		w := &p.wrecks[i]
		costume := &p.costumes[w.kind]
		w.advance(p.kinds[w.kind].rig, &costume.parts, f.Collision, f.Seconds)
		f.Scene.Draw(scene.Object{Mesh: costume.mesh, Material: p.material, Pose: w.root, Joints: w.joints[:], Flash: colour.Slate.Fade(min(w.age, 0.8))})
	}
}

func (p *puppeteer) react(event sim.Event) {
	switch e := event.(type) {
	case sim.WindUp:
		p.audio.Play(plugins.Voice{Sound: "alert", At: e.At})
	case call:
		if puppet := p.puppets[e.Enemy]; puppet != nil {
			p.audio.Play(plugins.Voice{Sound: "call", On: e.Enemy, At: p.kinds[puppet.kind].rig.sketch.Eye()})
			puppet.shout = 1
		}
	case sim.Hit:
		if puppet := p.puppets[e.Target]; puppet != nil {
			puppet.flash = 1
		}
	case sim.Kill:
		if puppet := p.puppets[e.Target]; puppet != nil {
			p.audio.Play(plugins.Voice{Sound: "wreck", At: e.At})
			push := puppet.velocity.Along(e.At.Sub(e.From).Unit(), 1.5).Flat()
			p.wrecks = append(p.wrecks, wreck{kind: puppet.kind, seed: uint64(e.Target), root: puppet.root, last: puppet.posture, push: push})
			delete(p.puppets, e.Target)
		}
	}
}

func (p *puppeteer) drawRobot(f *plugins.Frame, e sim.Entity, m *mind, puppet *puppet) {
	k, root := &p.kinds[m.Kind], standingAt(f.Place(e))
	puppet.root, puppet.velocity = root, sim.Bodies.Get(f.Now, e).Velocity
	posture := k.rig.pose(puppet.posture[:], p.animations.Get(f.Now, e))
	if before := p.animations.Get(f.Before, e); before != nil {
		var room [jointCount]model.Transform
		posture.Blend(k.rig.pose(room[:], before), 1-f.Blend)
	}
	joints := k.rig.Skeleton.Skin(puppet.joints[:], posture)
	object := scene.Object{Mesh: p.costumes[m.Kind].mesh, Material: p.material, Pose: root, Joints: joints}
	if f.Comfort.Flashes {
		object.Flash = colour.White.Fade(0.55 * puppet.flash * puppet.flash)
	}
	f.Scene.Draw(object)
	p.sound(f, e, m, puppet)

	puppet.flash = max(0, puppet.flash-7*f.Seconds)
	if puppet.shout = max(0, puppet.shout-f.Seconds); puppet.shout > 0 {
		drawShout(f.Scene, root.Apply(k.rig.sketch.Eye()).Raised(0.3), puppet.shout)
	}
	if m.Gun.Fires != 0 {
		charge := chargeOf(f, m)
		if k.Volley > 0 {
			drawWideCharge(f.Scene, root.Apply(geom.V(0, k.muzzleHeight(), -0.75)), root.Turn, charge)
		} else {
			drawCharge(f.Scene, root.Apply(joints[barrel].Apply(k.rig.mouth)), root.Turn, charge)
		}
	}
}
