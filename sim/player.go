package sim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

const playerHealth = 100

// Player marks an entity that takes commands.
type Player struct {
	Command Command // the latest, which holds until the next
	Score   Score
	held    Buttons // in the last tick
	yaw     float32 // likewise
	turning float32 // radians a tick, smoothed
	weave   weave
}

// Start marks a Place at which players enter.
type Start struct{}

func spawnStart(w *World, from maps.Entity) error {
	e := w.Spawn()
	Starts.Set(w, e, Start{})
	Places.Set(w, e, Place{At: from.At, Yaw: from.Yaw})
	return nil
}

// Join adds a player, at the map's first start.
func (w *World) Join() Entity {
	var start Place
	for e := range Starts.All(w) {
		start = *Places.Get(w, e)
		break
	}
	e := w.SpawnBody(start, Body{Speed: runSpeed, Stature: 1}, playerHealth)
	Players.Set(w, e, Player{Command: Command{Yaw: start.Yaw}, yaw: start.Yaw})
	w.Emit(Join{e})
	return e
}

// Command tells the world what a player wants, from the next step on.
func (w *World) Command(player Entity, c Command) {
	if p := Players.Get(w, player); p != nil {
		p.Command = c.bounded()
	}
}

func (w *World) control(e Entity, p *Player) {
	in := Input{p.Command, p.Command.Buttons &^ p.held}
	p.turning = geom.Lerp(p.turning, geom.WrapAngle(in.Yaw-p.yaw), 0.15)
	p.held, p.yaw = in.Buttons, in.Yaw
	p.weave.note(in.Right)
	if !Living(w, e) || !w.Alive(VehicleOf(w, e)) {
		Rides.Remove(w, e)
	}
	if !Living(w, e) {
		w.Walk(e, Input{Command: Command{Yaw: Places.Get(w, e).Yaw, Duck: AxisOf(1)}})
		return
	}
	controllers := w.rules.controllers
	if Rides.Get(w, e) != nil {
		controllers = w.rules.drivers
	}
	for _, controller := range controllers {
		controller(w, e, in)
	}
}
