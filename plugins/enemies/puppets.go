package enemies

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// puppeteer draws the robots.
type puppeteer struct {
	*squad
	materials plugins.Materials
	audio     plugins.Audio
	meshes    [][partCount]scene.Mesh // by kind
	material  scene.Material
	puppets   map[sim.Entity]*puppet
	wreckage  wreckage
}

// puppet is what the drawing of a robot remembers from frame to frame.
type puppet struct {
	attitude
	kind  int
	parts [partCount]geom.Pose
	shout float32 // 1 as it calls for help
}

func (p *puppeteer) present(c *plugins.Client) error {
	p.meshes, p.puppets = make([][partCount]scene.Mesh, len(p.kinds)), map[sim.Entity]*puppet{}
	for k := range p.kinds {
		for i, mesh := range buildChassis(&p.kinds[k]) {
			p.meshes[k][i] = c.Scene.Meshes.Add(mesh)
		}
	}
	p.material = c.Scene.Material("robot")
	return nil
}

func (p *puppeteer) draw(f *plugins.Frame) {
	if f.Fresh {
		p.puppets, p.wreckage = map[sim.Entity]*puppet{}, nil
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
	p.wreckage.tumble(f.Collision, f.Seconds)
	for _, s := range p.wreckage {
		f.Scene.Draw(scene.Object{Mesh: s.mesh, Material: p.material, Pose: s.shown(), Flash: colour.Slate.Fade(min(s.age, 0.8))})
	}
}

func (p *puppeteer) react(event sim.Event) {
	switch e := event.(type) {
	case sim.WindUp:
		p.audio.Play("windup", e.At)
	case call:
		if puppet := p.puppets[e.Enemy]; puppet != nil {
			p.audio.Play("call", e.At)
			puppet.shout = 1
		}
	case sim.Hit:
		if puppet := p.puppets[e.Target]; puppet != nil {
			puppet.jolt = 1
		}
	case sim.Kill:
		if puppet := p.puppets[e.Target]; puppet != nil {
			p.audio.Play("wreck", e.At)
			p.wreckage.scatter(p.meshes[puppet.kind], puppet.parts, e.At.Sub(e.From).Unit())
			delete(p.puppets, e.Target)
		}
	}
}

func (p *puppeteer) drawRobot(f *plugins.Frame, e sim.Entity, m *mind, puppet *puppet) {
	place, body, k := f.Place(e), sim.Bodies.Get(f.Now, e), &p.kinds[m.Kind]
	root := geom.Pose{At: place.At}.Turned(place.Yaw, 0, 0)
	var raised float32
	switch {
	case m.Gun.Fires != 0:
		raised = 1
	case m.Target != 0:
		raised = 0.45
	}
	ease := min(1, 10*f.Seconds)
	puppet.raised = geom.Lerp(puppet.raised, raised, ease)
	puppet.pitch = geom.Lerp(puppet.pitch, place.Pitch, ease)
	puppet.heading = puppet.heading.Lerp(root.Turn.Inverse().Rotate(body.Velocity.Flat()).Scale(1/max(body.Speed, 1)), ease)
	puppet.stride = m.Legs.Stride
	if before := p.minds.Get(f.Before, e); before != nil {
		puppet.stride = geom.Lerp(before.Legs.Stride, m.Legs.Stride, f.Blend)
	}
	puppet.parts = puppet.pose(root, k)
	for i, pose := range puppet.parts {
		f.Scene.Draw(scene.Object{Mesh: p.meshes[m.Kind][i], Material: p.material, Pose: pose, Flash: colour.White.Fade(0.55 * puppet.jolt * puppet.jolt)})
	}
	puppet.jolt = max(0, puppet.jolt-7*f.Seconds)
	if puppet.shout = max(0, puppet.shout-f.Seconds); puppet.shout > 0 {
		drawShout(f.Scene, puppet.parts[head].At.Raised(0.3), puppet.shout)
	}
	if gun := m.Gun; gun.Fires != 0 {
		charge := geom.Clamp((f.Time()-gun.Began.Seconds())/(gun.Fires-gun.Began).Seconds(), 0, 1)
		if k.Volley > 0 {
			drawWideCharge(f.Scene, root.Apply(geom.V(0, k.muzzleHeight(), -0.75)), root.Turn, charge)
		} else {
			drawCharge(f.Scene, puppet.parts[cannon].Apply(cannonMouth.Mul(k.scale())), root.Turn, charge)
		}
	}
}
