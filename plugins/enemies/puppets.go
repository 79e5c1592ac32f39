package enemies

import (
	"math"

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
	meshes    [partCount]scene.Mesh
	material  scene.Material
	puppets   map[sim.Entity]*puppet
	wreckage  wreckage
}

// puppet is what the drawing of a robot remembers from frame to frame.
type puppet struct {
	attitude
	parts [partCount]geom.Pose
}

func (p *puppeteer) present(c *plugins.Client) error {
	for i, mesh := range buildChassis() {
		p.meshes[i] = c.Scene.Meshes.Add(mesh)
	}
	p.material = c.Scene.Materials.Add(p.materials.Finish("robot", scene.Finish{Colour: colour.White, Roughness: 0.35, Metal: 0.1}))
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
			p.puppets[e] = &puppet{}
		}
		p.drawRobot(f, e, m, p.puppets[e])
	}
	p.wreckage.tumble(f.Collision, f.Seconds)
	for _, s := range p.wreckage {
		f.Scene.Draw(scene.Object{Mesh: p.meshes[s.part], Material: p.material, Pose: s.shown(), Flash: colour.Slate.Fade(min(s.age, 0.8))})
	}
}

func (p *puppeteer) react(event sim.Event) {
	switch e := event.(type) {
	case sim.WindUp:
		p.audio.Play("windup", e.At)
	case sim.Hit:
		if puppet := p.puppets[e.Target]; puppet != nil {
			puppet.jolt = 1
		}
	case sim.Kill:
		if puppet := p.puppets[e.Target]; puppet != nil {
			p.audio.Play("wreck", e.At)
			p.wreckage.scatter(puppet.parts, e.At.Sub(e.From).Unit())
			delete(p.puppets, e.Target)
		}
	}
}

func (p *puppeteer) drawRobot(f *plugins.Frame, e sim.Entity, m *mind, puppet *puppet) {
	place, body := f.Place(e), sim.Bodies.Get(f.Now, e)
	root := geom.Pose{At: place.At}.Turned(place.Yaw, 0, 0)
	var raised float32
	switch {
	case m.Fires != 0:
		raised = 1
	case m.Target != 0:
		raised = 0.45
	}
	ease := min(1, 10*f.Seconds)
	puppet.raised = geom.Lerp(puppet.raised, raised, ease)
	puppet.pitch = geom.Lerp(puppet.pitch, place.Pitch, ease)
	puppet.heading = puppet.heading.Lerp(root.Turn.Inverse().Rotate(body.Velocity.Flat()).Scale(1/max(body.Speed, 1)), ease)
	puppet.stride = m.Stride
	if before := p.minds.Get(f.Before, e); before != nil {
		puppet.stride = geom.Lerp(before.Stride, m.Stride, f.Blend)
	}
	puppet.parts = puppet.pose(root)
	for i, pose := range puppet.parts {
		f.Scene.Draw(scene.Object{Mesh: p.meshes[i], Material: p.material, Pose: pose, Flash: colour.White.Fade(0.55 * puppet.jolt * puppet.jolt)})
	}
	puppet.jolt = max(0, puppet.jolt-7*f.Seconds)
	if m.Fires != 0 {
		charge := 1 - (m.Fires.Seconds()-f.Time())/p.kinds[m.Kind].WindUp
		drawCharge(f.Scene, puppet.parts[cannon].Apply(cannonMouth), root.Turn, geom.Clamp(charge, 0, 1))
	}
}

// drawCharge shows a wind-up: a ring that closes on a swelling ball, and meets it as the bolt leaves.
func drawCharge(s *scene.Scene, mouth geom.Vec3, facing geom.Quat, charge float32) {
	const dashes = 8
	s.Light(scene.Light{At: mouth, Colour: colour.Danger, Strength: 2 * charge, Range: 5})
	s.Glow(scene.Glow{From: mouth, To: mouth, Radius: 0.15 + 0.4*charge, Colour: colour.Danger})
	onRing := func(turns float32) geom.Vec3 {
		angle := 2*math.Pi*turns + 2*charge
		return mouth.Along(facing.Rotate(geom.V(geom.Cos(angle), geom.Sin(angle), 0)), geom.Lerp(1, 0.2, charge))
	}
	for i := range dashes {
		at := float32(i) / dashes
		s.Glow(scene.Glow{From: onRing(at), To: onRing(at + 0.6/dashes), Radius: 0.07, Colour: colour.Danger.Fade(4 * charge)})
	}
}
