package sim

import "github.com/flinch-game/flinch/geom"

// extrapolate returns the figure that an entity will have after some ticks, if it keeps moving as it is. For a player
// that includes the curve of a steady turn, a steady weave from side to side, the walls in the way, and each
// [Modifier] along it. A player on a [Rail] follows its path.
func (w *World) extrapolate(e Entity, ticks Tick) Figure {
	player := Players.Get(w, e)
	place := Places.Get(w, e)
	body := Bodies.Get(w, e)
	if player == nil || place == nil || body == nil {
		return *Figures.Get(w, e)
	}
	if Rides.Get(w, e) != nil {
		return Figures.Get(w, e).Moved(body.Velocity.Scale(ticks.Seconds()))
	}
	if rail := Rails.Get(w, e); rail != nil {
		p := *place
		then := w.railPlace(e, rail.carried+ticks)
		p.At = then.At
		p.Yaw += geom.WrapAngle(then.Yaw - rail.Front)
		return w.collision.Figure(p, body.Stance)
	}
	then := walker{w, e, place, body}.extrapolate(player, ticks)
	return w.collision.Figure(then, body.Stance)
}

// extrapolate returns the place that a player will walk to. It moves their real place and body and the world's tick,
// and then puts them back, so that a modifier which reads those sees a zone being entered or a timer running out.
func (m walker) extrapolate(player *Player, ticks Tick) Place {
	const maxTurnRate = 1.5 * TickSeconds // radians a tick; anything faster is a glance
	w := m.world
	place, body, tick := *m.Place, *m.Body, w.tick
	defer func() { *m.Place, *m.Body, w.tick = place, body, tick }()
	if player.remote {
		w.tick = player.clock
	}
	in := Input{Command: player.Command}
	in.Lean, in.Duck = AxisOf(body.Stance.Lean), AxisOf(body.Stance.Duck)
	weave := player.weave
	for range ticks {
		w.tick++
		in.Right = weave.next(in.Right)
		if in.Forward != 0 || in.Right != 0 {
			in.Yaw += geom.Clamp(player.turning, -maxTurnRate, maxTurnRate)
		}
		m.tick(in)
	}
	return *m.Place
}

// weave tracks the rhythm of a player who strafes left and right in turn.
type weave struct {
	side Axis    // the latest non-zero strafe input
	age  Tick    // since it changed sides
	legs [2]Tick // how long the last two sides lasted, the later first
}

const maxWeaveLeg = 2 * TicksPerSecond

func (w *weave) record(right Axis) {
	if int(right)*int(w.side) < 0 {
		w.legs = [2]Tick{w.age, w.legs[0]}
		w.age = 0
	}
	w.age = min(w.age+1, 2*maxWeaveLeg)
	if right != 0 {
		w.side = right
	}
}

// next advances the rhythm by a tick, and returns the strafe input that it predicts. Without a steady rhythm, it
// returns right unchanged.
func (w *weave) next(right Axis) Axis {
	due := w.legs[1]
	if due == 0 || max(due, w.legs[0]) > maxWeaveLeg || w.age > due+due/2 {
		return right
	}
	if w.age >= due {
		right = -w.side
	}
	w.record(right)
	return right
}
