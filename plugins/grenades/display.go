package grenades

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

type display struct {
	*system
	audio   plugins.Audio
	costume scene.Costume
}

func (d *display) present(c *plugins.Client) error {
	m := &model.Mesh{}
	across := geom.Pose{}.Turned(0, 0, 90*geom.Degree)
	m.Add(model.Rod(0.85*radius, 2.4*radius), across, model.Paint{Colour: 0x39424fff})
	m.Add(model.Rod(0.95*radius, 1.5*radius), across, model.Paint{Colour: 0xeef1f4ff})
	m.Add(model.Rod(radius, 0.5*radius), across, model.Paint{Colour: colour.Danger, Glow: 2})
	d.costume = c.Scene.Dress(&model.Model{Mesh: m}, "gun")
	return nil
}

func (d *display) draw(f *plugins.Frame) {
	for _, event := range f.Events {
		if e, ok := event.(bounce); ok {
			d.audio.Play(plugins.Voice{Sound: "bounce", At: e.At, Volume: geom.Clamp(e.Speed/8, 0.2, 1.2)})
		}
	}
	for e, g := range d.grenades.All(f.Now) {
		place := f.Place(e)
		age := max(0, f.Time()-g.Fired.Seconds())
		// The grenade is simulated from the eye, but drawn as if it came from the gun.
		const convergeSeconds = 0.3 // seconds
		at := place.At.Along(geom.Euler(place.Yaw, 0, 0).Rotate(geom.V(0.25, -0.2, -0.4)), 1-geom.Ease(0, convergeSeconds, age))
		f.Scene.DrawCostume(d.costume, scene.Object{Pose: geom.Pose{At: at}.Turned(place.Yaw, place.Pitch, 0)})
		burnt := age / g.Fuse
		f.Scene.Glow(scene.Glow{From: at, To: at.Along(g.Velocity, -min(age, 3*sim.TickSeconds)), Radius: 0.07 + 0.16*burnt*burnt, Colour: colour.Danger.Fade(0.3 + 0.6*burnt)})
	}
}
