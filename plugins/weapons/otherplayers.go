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
func (vm *viewModel) reactToOthers(f *plugins.Frame, event sim.Event) {
	switch e := event.(type) {
	case sim.Fire:
		if weapon := vm.inHandOfOther(f, e.Player); weapon != nil {
			vm.playShot(e.Player, weapon)
		}
	case reloadStart:
		if weapon := vm.inHandOfOther(f, e.Player); weapon != nil {
			vm.playReload(e.Player, weapon)
		}
	case pellet:
		weapon := vm.inHandOfOther(f, e.Player)
		body := sim.Bodies.Get(f.Now, e.Player)
		if weapon != nil && body != nil && len(vm.tracers) < maxTracers {
			place := f.Place(e.Player)
			eye := geom.Pose{At: f.Collision.Eye(place, body.Stance)}.Turned(place.Yaw, place.Pitch, 0)
			vm.tracers = append(vm.tracers, tracer{from: eye.Apply(thirdPersonMuzzle), to: e.To, colour: weapon.Colour})
		}
	}
}

// inHandOfOther returns the gun of a player who is on foot and is not the viewer, or nil.
func (vm *viewModel) inHandOfOther(f *plugins.Frame, player sim.Entity) *plugins.Weapon {
	held := vm.inventories.Get(f.Now, player)
	if player == f.Player || held == nil || held.InHand < 0 || held.InHand >= len(vm.weapons) || sim.VehicleOf(f.Now, player) != 0 {
		return nil
	}
	return &vm.weapons[held.InHand]
}

func (vm *viewModel) playShot(player sim.Entity, weapon *plugins.Weapon) {
	vm.audio.Play(plugins.Voice{Sound: cmp.Or(weapon.Sound, "shot"), On: player, At: geom.V(0, sim.EyeHeight, 0)})
}

func (vm *viewModel) playReload(player sim.Entity, weapon *plugins.Weapon) {
	vm.audio.Play(plugins.Voice{Sound: "reload", On: player, At: geom.V(0, 1, 0), Pitch: geom.Clamp(1.05/weapon.Reload, 0.7, 1.4)})
}
