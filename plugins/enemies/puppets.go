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

// puppeteer draws the robots, each as one skinned object.
type puppeteer struct {
	*squad
	audio    plugins.Audio
	costumes []costume // by kind
	material scene.Material
	puppets  map[sim.Entity]*puppet
	wrecks   []wreck
	corpses  []corpse
	dressed  int // the revision of the kinds that the costumes are of
}

// costume is what drawing needs of a kind.
type costume struct {
	mesh  scene.Mesh
	parts [jointCount]geom.Box
	guise scene.Costume // instead of both
}

// puppet is what the drawing of a robot remembers from frame to frame.
type puppet struct {
	kind     int
	root     geom.Pose
	velocity geom.Vec3
	posture  [jointCount]model.Transform
	joints   [jointCount]geom.Mat4
	guised   guised  // instead of the two above
	leftFoot bool    // whether that was the last to land
	flash    float32 // 1 as it is hit
	shout    float32 // 1 as it calls for help
	drawn    float32 // the game time at which it last was
}

func (p *puppeteer) present(c *plugins.Client) error {
	p.puppets, p.material = map[sim.Entity]*puppet{}, c.Scene.Material("robot")
	p.dress(c)
	return nil
}

func (p *puppeteer) dress(c *plugins.Client) {
	p.costumes, p.dressed = nil, p.revision
	for _, k := range p.kinds {
		if k.guise != nil {
			p.costumes = append(p.costumes, costume{guise: c.Scene.Dress(k.guise.Model, "robot")})
		} else {
			p.costumes = append(p.costumes, costume{mesh: c.Scene.Meshes.Add(k.rig.Mesh), parts: partsOf(k.rig.Mesh)})
		}
		for _, warning := range k.Warnings {
			c.Warn(warning)
		}
	}
}

func (p *puppeteer) draw(f *plugins.Frame) {
	if f.Fresh || p.dressed != p.revision {
		clear(p.puppets)
		p.wrecks, p.corpses = p.wrecks[:0], p.corpses[:0]
	}
	if p.dressed != p.revision {
		p.dress(f.Client)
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
	const wake = 1 // seconds for which word of a kill may come after the robot has gone
	crowded := len(p.puppets) > p.minds.Count(f.Now)+maxRemains
	maps.DeleteFunc(p.puppets, func(e sim.Entity, left *puppet) bool {
		return geom.Abs(f.Time()-left.drawn) > wake || crowded && p.minds.Get(f.Now, e) == nil
	})
	p.drawCorpses(f)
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
			p.bury(e, puppet)
			delete(p.puppets, e.Target)
		}
	}
}

func (p *puppeteer) bury(e sim.Kill, puppet *puppet) {
	p.audio.Play(plugins.Voice{Sound: "wreck", At: e.At})
	if len(p.wrecks)+len(p.corpses) >= maxRemains {
		return
	}
	if p.kinds[puppet.kind].guise != nil {
		p.corpses = append(p.corpses, corpse{kind: puppet.kind, root: puppet.root, last: slices.Clone(puppet.guised.posture)})
		return
	}
	push := puppet.velocity.Along(e.At.Sub(e.From).Unit(), 1.5).Flat()
	p.wrecks = append(p.wrecks, wreck{kind: puppet.kind, seed: uint64(e.Target), root: puppet.root, last: puppet.posture, push: push})
}

// drawBody draws a robot between two ticks, and returns where its gun's mouth is.
func (p *puppeteer) drawBody(f *plugins.Frame, e sim.Entity, puppet *puppet) (mouth geom.Vec3) {
	k, costume := &p.kinds[puppet.kind], &p.costumes[puppet.kind]
	before, now := p.animationAt(f.Before, e, &animation{}), p.animationAt(f.Now, e, &animation{})
	object := scene.Object{Mesh: costume.mesh, Material: p.material, Pose: puppet.root}
	if f.Comfort.Flashes {
		object.Flash = colour.White.Fade(0.55 * puppet.flash * puppet.flash)
	}
	if g := k.guise; g != nil {
		object.Pose, object.Joints = puppet.root.Mul(g.stance), puppet.guised.between(g, before, now, f.Blend)
		object.Flash = object.Flash.Fade(0.35) // it shows far more on colours than on a white robot
		f.Scene.DrawCostume(costume.guise, object)
		return object.Pose.Apply(object.Joints[g.mouth.joint].Apply(g.mouth.at))
	}
	posture := k.rig.pose(puppet.posture[:], now)
	if before != nil {
		var room [jointCount]model.Transform
		posture.Blend(k.rig.pose(room[:], before), 1-f.Blend)
	}
	object.Joints = k.rig.Skeleton.Skin(puppet.joints[:], posture)
	f.Scene.Draw(object)
	return puppet.root.Apply(object.Joints[barrel].Apply(k.rig.mouth))
}

func (p *puppeteer) drawRobot(f *plugins.Frame, e sim.Entity, m *mind, puppet *puppet) {
	k, root := &p.kinds[m.Kind], standingAt(f.Place(e))
	puppet.root, puppet.velocity, puppet.drawn = root, sim.Bodies.Get(f.Now, e).Velocity, f.Time()
	mouth := p.drawBody(f, e, puppet)
	p.sound(f, e, m, puppet)

	puppet.flash = max(0, puppet.flash-7*f.Seconds)
	puppet.shout = max(0, puppet.shout-f.Seconds)
	if puppet.shout > 0 {
		drawShout(f.Scene, root.Apply(k.rig.sketch.Eye()).Raised(0.3), puppet.shout)
	}
	if m.Gun.Fires != 0 {
		charge := chargeOf(f, m)
		if k.Volley > 0 {
			drawWideCharge(f.Scene, root.Apply(geom.V(0, k.muzzleHeight(), -0.75)), root.Turn, charge)
		} else {
			drawCharge(f.Scene, mouth, root.Turn, charge)
		}
	}
}
