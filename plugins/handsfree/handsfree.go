// Package handsfree is the plugin that aims and fires for the player, so that the head alone can play. It also has
// auto-fire, for a player who aims but cannot pull the trigger. Both act only through the player's own controls, and
// neither works in a deathmatch. docs/party.md is the guide.
package handsfree

import (
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// These are the values of the setting, which says when the plugin aims.
const (
	modeAuto   = "auto"   // on any map, once the head has steered the menus
	modeRides  = "rides"  // on every ride
	modeAlways = "always" // on any map
	modeOff    = "off"
)

const (
	toggleAction = "hands_free"
	fireAction   = "fire"
)

// In seconds.
const (
	yieldSeconds    = 2   // after the player last aimed by hand, before it aims again
	takeOverSeconds = 0.7 // of aiming by hand, after which auto mode ends; a knock against the mouse is shorter
)

// assistant is the state of the plugin.
type assistant struct {
	mode     string
	autoFire bool

	byHead   bool    // whether the head has steered the menus, and the hands have not taken over since
	yieldFor float32 // seconds that are left
	handTime float32 // seconds of aiming by hand during this yield

	targeting targeting
	turret    turret
	texts     scene.TextCache
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	a := &assistant{mode: modeAuto}
	return plugins.Plugin{
		Name: "handsfree", New: Plugin, Title: "Hands-free",
		About:   "aims and fires for you, or only fires",
		Draw:    a.update,
		Actions: []plugins.Action{{Name: toggleAction, Label: "Hands-free on or off", Keys: []string{"F6"}}},
		Access: []plugins.Setting{
			plugins.Choice{Key: "mode", Label: "Hands-free aim and fire", Value: &a.mode, Options: []string{modeAuto, modeRides, modeAlways, modeOff}},
			plugins.Switch{Key: "auto_fire", Label: "Auto-fire", Value: &a.autoFire},
		},
		Widgets: []plugins.Widget{
			{Corner: plugins.BottomRight, W: statusWidth, H: statusHeight, InMenus: true, Visible: a.showsStatus, Draw: a.drawStatus},
			{Corner: plugins.BottomRight, W: tagWidth, H: tagHeight, Visible: a.showsTag, Draw: a.drawTag},
		},
	}
}

func (a *assistant) update(f *plugins.Frame) {
	a.followMenus(f)
	if f.Pressed(toggleAction) {
		a.toggle(f)
	}
	if f.Fresh {
		a.targeting.reset()
		a.yieldFor = 0
	}
	if !mayAssist(f) {
		a.turret = turret{}
		return
	}
	a.followHands(f)
	a.targeting.noteWindUps(f)
	aiming := a.aims(f) && a.yieldFor == 0
	if aiming {
		a.turret.turn(f, a.targeting.goal(f))
	} else {
		a.turret = turret{}
	}
	if (aiming || a.autoFire) && hasShot(f) {
		f.Hold(fireAction)
	}
}

// mayAssist reports whether the player is alive at the controls, in a match that is not against other people.
func mayAssist(f *plugins.Frame) bool {
	m := f.Now.Match()
	return f.Playing && !f.Watched && sim.Living(f.Now, f.Player) && !f.Now.ModeRules().Versus && m.Outcome == sim.Undecided
}

// isOn reports whether hands-free is on, for a ride or for another map.
func (a *assistant) isOn(ride bool) bool {
	return a.mode == modeAlways || a.mode == modeAuto && a.byHead || a.mode == modeRides && ride
}

// aims reports whether hands-free is on for the player, who must not be in a vehicle.
func (a *assistant) aims(f *plugins.Frame) bool {
	return a.isOn(isRide(f)) && sim.VehicleOf(f.Now, f.Player) == 0
}

func isRide(f *plugins.Frame) bool {
	return f.Map.Kind == maps.Ride || sim.Rails.Get(f.Now, f.Player) != nil
}

// atStartScreen reports whether the match is only something to see behind the menu.
func atStartScreen(f *plugins.Frame) bool {
	return !f.Playing && f.Names == nil && sim.Players.Count(f.Now) == 0
}

// followMenus notes what steers the menus. Only the start screen ends auto mode, so that it lasts through a party in
// which someone presses a key between turns.
func (a *assistant) followMenus(f *plugins.Frame) {
	nav := f.Navigation()
	switch {
	case nav.ByHead && !f.Playing:
		a.byHead = true
	case !nav.ByHead && atStartScreen(f) && (nav.Up || nav.Down || nav.Confirm || nav.Click):
		a.byHead = false
	}
}

// followHands gives way to a player who aims by hand.
func (a *assistant) followHands(f *plugins.Frame) {
	a.yieldFor = max(0, a.yieldFor-f.Seconds)
	if a.yieldFor == 0 {
		a.handTime = 0
	}
	if !f.Aiming() {
		return
	}
	a.yieldFor = yieldSeconds
	a.handTime += f.Seconds
	if a.mode == modeAuto && a.byHead && a.handTime >= takeOverSeconds {
		a.byHead = false
		f.Notify("Hands-free is off, since you aim yourself")
	}
}

// toggle turns hands-free off, or on for the kind of map that is being played. At the start screen, that means rides.
func (a *assistant) toggle(f *plugins.Frame) {
	ride := isRide(f) || atStartScreen(f)
	notice := "Hands-free is on"
	switch {
	case a.isOn(ride):
		a.mode = modeAuto
		a.byHead = false
		notice = "Hands-free is off"
	case ride:
		a.mode = modeRides
	default:
		a.mode = modeAlways
	}
	if !atStartScreen(f) {
		f.Notify(notice)
	}
}
