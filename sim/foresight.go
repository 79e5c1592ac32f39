package sim

import "github.com/flinch-game/flinch/geom"

// foresee returns the figure that an entity will have after some ticks, if it
// carries on as it is. For a player that includes the curve of a steady turn,
// a steady weave from side to side, and the walls in the way.
func (w *World) foresee(e Entity, ticks Tick) Figure {
	const sharpestTurn = 1.5 * TickSeconds // radians a tick; anything faster is a glance
	player := Players.Get(w, e)
	place := Places.Get(w, e)
	body := Bodies.Get(w, e)
	if player == nil || place == nil || body == nil {
		return *Figures.Get(w, e)
	}
	if Rides.Get(w, e) != nil {
		return Figures.Get(w, e).Moved(body.Velocity.Scale(ticks.Seconds()))
	}
	p := *place
	b := *body
	in := Input{Command: player.Command}
	in.Lean, in.Duck = AxisOf(b.Stance.Lean), AxisOf(b.Stance.Duck)
	weave := player.weave
	for range ticks {
		in.Right = weave.next(in.Right)
		if in.Forward != 0 || in.Right != 0 {
			in.Yaw += geom.Clamp(player.turning, -sharpestTurn, sharpestTurn)
		}
		walker{w, e, &p, &b}.tick(in)
	}
	return w.collision.Figure(p, body.Stance)
}

// weave is the rhythm of a player who strafes left and right in turn.
type weave struct {
	side Axis    // the latest push
	age  Tick    // since it changed sides
	legs [2]Tick // how long the last two sides lasted, the later first
}

const longestLeg = 2 * TicksPerSecond

func (w *weave) note(right Axis) {
	if int(right)*int(w.side) < 0 {
		w.legs, w.age = [2]Tick{w.age, w.legs[0]}, 0
	}
	w.age = min(w.age+1, 2*longestLeg)
	if right != 0 {
		w.side = right
	}
}

// next goes on for a tick, and returns the push that the rhythm calls for, if there is one.
func (w *weave) next(right Axis) Axis {
	due := w.legs[1]
	if due == 0 || max(due, w.legs[0]) > longestLeg || w.age > due+due/2 {
		return right
	}
	if w.age >= due {
		right = -w.side
	}
	w.note(right)
	return right
}
