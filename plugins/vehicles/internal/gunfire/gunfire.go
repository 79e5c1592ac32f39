// Package gunfire draws the vehicles' weapon effects and plays their sounds: beams, shells, missiles and the crosshair.
package gunfire

import (
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/display/sounds"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/weapons"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In seconds.
const (
	beamLife  = 0.09
	flashLife = 0.14
	smokeLife = 1.6
	maxPuffs  = 400
)

// Gunfire draws what the guns fire.
type Gunfire struct {
	*weapons.Weapons
	Audio plugins.Audio

	missile scene.Costume
	shots   []shot
	puffs   []puff
	sights  sights
}

// shot is a recent shot whose muzzle flash or beam is still visible.
type shot struct {
	weapons.Shot
	age float32
}

type puff struct {
	at        geom.Vec3
	size, age float32
}

// Present adds the missile's model.
func (g *Gunfire) Present(c *plugins.Client) error {
	m, along := &model.Mesh{}, geom.Pose{}.Turned(0, -90*geom.Degree, 0)
	ring := func(y, width float32) model.Ring {
		return model.Ring{Middle: geom.V(0, y, 0), Width: width, Depth: width}
	}
	m.Add(model.Loft(model.Round, ring(-0.9, 0.2), ring(0.5, 0.24), ring(0.9, 0.02)), along, model.Paint{Colour: colour.White})
	for _, roll := range [...]float32{45, -45} {
		m.Add(model.Taper(0.25, 0.4, 0.03, 2.8, 0.005), geom.At(0, 0, 0.7).Turned(0, 0, roll*geom.Degree).Mul(along), model.Paint{Colour: colour.Slate})
	}
	g.missile = c.Scene.Dress(&model.Model{Mesh: m}, "gun")
	return nil
}

// Draw submits a frame.
func (g *Gunfire) Draw(f *plugins.Frame) {
	if f.Fresh {
		g.shots = g.shots[:0]
		g.puffs = g.puffs[:0]
		g.sights = sights{}
	}
	g.age(f.Seconds)
	for _, event := range f.Events {
		if e, ok := event.(weapons.Shot); ok {
			g.fire(f, e)
		}
	}
	for i := range g.shots {
		g.shots[i].draw(f)
	}
	for e, p := range g.Projectiles.All(f.Now) {
		g.drawProjectile(f, e, p)
	}
	for e, s := range g.Sights.All(f.Now) {
		if s.Charged != 0 {
			g.drawCharge(f, e, 1-(s.Charged.Seconds()-f.Time())/weapons.WindUp)
		}
	}
	for _, p := range g.puffs {
		gone := p.age / smokeLife
		f.Scene.Particle(scene.Particle{At: p.at.Raised(gone), Radius: p.size * (0.5 + 1.5*gone), Colour: colour.White.Fade(0.5 * (1 - gone) * min(1, 12*gone))})
	}
	g.sights.update(f, g)
}

func (g *Gunfire) age(seconds float32) {
	for i := range g.shots {
		g.shots[i].age += seconds
	}
	for i := range g.puffs {
		g.puffs[i].age += seconds
	}
	g.shots = slices.DeleteFunc(g.shots, func(s shot) bool { return s.age > flashLife })
	g.puffs = slices.DeleteFunc(g.puffs, func(p puff) bool { return p.age > smokeLife })
}

func (g *Gunfire) smoke(at geom.Vec3, size float32) {
	if len(g.puffs) < maxPuffs {
		g.puffs = append(g.puffs, puff{at: at, size: size})
	}
}

func (g *Gunfire) fire(f *plugins.Frame, e weapons.Shot) {
	g.shots = append(g.shots, shot{Shot: e})
	if e.Round == vehiclesim.Shell {
		g.smoke(e.From, 1.3)
	}
	g.play(f, plugins.Voice{Sound: [...]string{vehiclesim.Laser: sounds.Laser, vehiclesim.Shell: sounds.Cannon, vehiclesim.Missile: sounds.Missile}[e.Round], At: e.From})
}

func (g *Gunfire) play(f *plugins.Frame, v plugins.Voice) {
	if f.Audible() {
		g.Audio.Play(v)
	}
}

func (s *shot) draw(f *plugins.Frame) {
	left := 1 - s.age/flashLife
	ink := colour.Amber
	size := float32(1.4)
	if s.Round == vehiclesim.Laser {
		ink, size = colour.Cyan, 0.3
		gone := min(1, s.age/beamLife)
		f.Scene.Glow(scene.Glow{From: s.From.Lerp(s.To, gone*gone), To: s.To, Radius: 0.1, Colour: ink.Fade(1 - gone)})
	}
	if f.Comfort.Flashes {
		f.Scene.Glow(scene.Glow{From: s.From, To: s.From, Radius: size * left, Colour: ink})
		f.Scene.Light(scene.Light{At: s.From, Colour: ink, Strength: 2 * size * left, Range: 9 * size})
	}
}

func (g *Gunfire) drawProjectile(f *plugins.Frame, e sim.Entity, p *weapons.Projectile) {
	const tracer, puffGap, minAngularRadius = 0.06, 3, 0.004 // seconds; metres; and radians, so that it shows from afar
	at := f.Place(e).At
	way := p.Velocity.Unit()
	ink := colour.Amber
	if p.Hostile {
		ink = colour.Danger
	}
	radius := max(0.35, minAngularRadius*at.Dist(f.Scene.Camera.Pose.At))
	if p.Round == vehiclesim.Shell {
		f.Scene.Glow(scene.Glow{From: at.Along(p.Velocity, -geom.Clamp(f.Time()-p.Fired.Seconds(), 0, tracer)), To: at, Radius: radius, Colour: ink})
		return
	}
	f.Scene.DrawCostume(g.missile, scene.Object{Pose: geom.Pose{At: at, Turn: geom.Arc(geom.V(0, 0, -1), way)}})
	f.Scene.Glow(scene.Glow{From: at.Along(way, -1), To: at.Along(way, -3), Radius: radius, Colour: ink})
	for back := float32(0); back < p.Velocity.Len()*f.Seconds; back += puffGap {
		g.smoke(at.Along(way, -2-back), 1)
	}
	if f.Audible() {
		g.Audio.Loop(plugins.Voice{Sound: sounds.Burner, On: e, Volume: 0.5, Pitch: 2})
	}
}

// drawCharge shows a hostile laser's wind-up, as it goes from 0 to 1.
func (g *Gunfire) drawCharge(f *plugins.Frame, e sim.Entity, charge float32) {
	if _, k := g.Get(f.Now, e); k != nil {
		v := g.Interpolate(f.Before, f.Now, e, f.Blend)
		mouth := v.Barrel(k).Apply(geom.V(0, 0, -1))
		f.Scene.Glow(scene.Glow{From: mouth, To: mouth, Radius: 0.3 + 0.9*charge, Colour: colour.Danger})
		g.Audio.Loop(plugins.Voice{Sound: "windup", On: e, Volume: 0.8 + 0.6*charge, Pitch: 0.6 + charge*charge})
	}
}
