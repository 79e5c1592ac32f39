package enemies

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// chargeOf returns how far a wind-up has come, from 0 to 1.
func chargeOf(f *plugins.Frame, m *brain) float32 {
	return geom.Clamp((f.Time()-m.Gun.Began.Seconds())/(m.Gun.Fires-m.Gun.Began).Seconds(), 0, 1)
}

// sound plays a robot's sounds: a constant hum, footsteps in time with its feet, and a wind-up that peaks as it fires.
// A larger robot sounds deeper.
func (p *presenter) sound(f *plugins.Frame, e sim.Entity, m *brain, view *robotView) {
	k, a := &p.kinds[m.Kind], p.animations.Get(f.Now, e)
	chest, size := geom.V(0, k.muzzleHeight(), 0), k.rig.stature
	p.audio.Loop(plugins.Voice{Sound: "hum", On: e, At: chest, Pitch: 1 / size})

	if left := a.cycle() < 0.5; left != view.leftFoot {
		view.leftFoot = left
		if stride := k.rig.strideBlend(a.Going); stride > 0.2 {
			p.audio.Play(plugins.Voice{Sound: "stomp", On: e, At: geom.V(0, 0.6, 0), Volume: stride * size, Pitch: 1 / (size * size)})
		}
	}
	if m.Gun.Fires != 0 {
		charge, sound := chargeOf(f, m), "windup"
		if m.isWide(k) {
			sound = "windup_wide"
		}
		p.audio.Loop(plugins.Voice{Sound: sound, On: e, At: chest, Volume: 0.6 + 0.4*charge, Pitch: 0.7 + 1.1*charge*charge})
	}
}
