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
	if !Living(w, e) {
		w.Walk(e, Input{Command: Command{Yaw: Places.Get(w, e).Yaw, Duck: AxisOf(1)}})
		return
	}
	for _, controller := range w.rules.controllers {
		controller(w, e, in)
	}
}

// foresee returns the figure that an entity will have after some ticks, if it
// carries on as it is. For a player that includes the curve of a steady turn,
// and the walls in the way.
func (w *World) foresee(e Entity, ticks Tick) Figure {
	const sharpestTurn = 1.5 * TickSeconds // radians a tick; anything faster is a glance
	player, place, body := Players.Get(w, e), Places.Get(w, e), Bodies.Get(w, e)
	if player == nil || place == nil || body == nil {
		return *Figures.Get(w, e)
	}
	p, b, in := *place, *body, Input{Command: player.Command}
	in.Lean, in.Duck = AxisOf(b.Stance.Lean), AxisOf(b.Stance.Duck)
	for range ticks {
		if in.Forward != 0 || in.Right != 0 {
			in.Yaw += geom.Clamp(player.turning, -sharpestTurn, sharpestTurn)
		}
		walker{w, e, &p, &b}.tick(in)
	}
	return w.collision.Figure(p, body.Stance)
}
