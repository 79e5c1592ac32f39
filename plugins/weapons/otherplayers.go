package weapons

import (
	"cmp"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const maxTracers = 96

// thirdPersonMuzzle is the approximate position of another player's muzzle, in the space of their eye.
var thirdPersonMuzzle = geom.V(0.115, -0.21, -0.76)

// reactToOthers plays the other players' gun sounds and adds their tracers, even if the viewer is dead, in a vehicle or
// a spectator.
func (h *viewModel) reactToOthers(f *plugins.Frame, event sim.Event) {
	switch e := event.(type) {
	case sim.Fire:
		if weapon := h.inHandOfOther(f, e.Player); weapon != nil {
			h.playShot(e.Player, weapon)
		}
	case reloadStart:
		if weapon := h.inHandOfOther(f, e.Player); weapon != nil {
			h.playReload(e.Player, weapon)
		}
	case pellet:
		weapon := h.inHandOfOther(f, e.Player)
		body := sim.Bodies.Get(f.Now, e.Player)
		if weapon != nil && body != nil && len(h.tracers) < maxTracers {
			place := f.Place(e.Player)
			eye := geom.Pose{At: f.Collision.Eye(place, body.Stance)}.Turned(place.Yaw, place.Pitch, 0)
			h.tracers = append(h.tracers, tracer{from: eye.Apply(thirdPersonMuzzle), to: e.To, colour: weapon.Colour})
		}
	}
}

// inHandOfOther returns the gun of a player who is on foot and is not the viewer, or nil.
func (h *viewModel) inHandOfOther(f *plugins.Frame, player sim.Entity) *plugins.Weapon {
	held := h.inventories.Get(f.Now, player)
	if player == f.Player || held == nil || held.InHand < 0 || held.InHand >= len(h.weapons) || sim.VehicleOf(f.Now, player) != 0 {
		return nil
	}
	return &h.weapons[held.InHand]
}

func (h *viewModel) playShot(player sim.Entity, weapon *plugins.Weapon) {
	h.audio.Play(plugins.Voice{Sound: cmp.Or(weapon.Sound, "shot"), On: player, At: geom.V(0, sim.EyeHeight, 0)})
}

func (h *viewModel) playReload(player sim.Entity, weapon *plugins.Weapon) {
	h.audio.Play(plugins.Voice{Sound: "reload", On: player, At: geom.V(0, 1, 0), Pitch: geom.Clamp(1.05/weapon.Reload, 0.7, 1.4)})
}
