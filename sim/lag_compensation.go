package sim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/raw"
)

// history is a ring buffer of the latest snapshots, for lag compensation. It is filled only in a match with remote
// players.
type history [raw.MaxLag + raw.Stride + 1]Snapshot

func (h *history) slot(tick Tick) *Snapshot { return &h[int(tick)%len(h)] }

// at returns a tick's snapshot, or nil if that is not kept.
func (h *history) at(tick Tick) *Snapshot {
	if tick > 0 && h.slot(tick).tick == tick {
		return h.slot(tick)
	}
	return nil
}

// rewind is the state of lag compensation: the world as a remote player had it on their screen. The zero value means
// the present.
type rewind struct {
	nearest  *Snapshot // the snapshot of the nearest tick
	from, to *Snapshot // the two snapshots between which the client interpolated; either may be nil
	fraction float32   // of the way from one to the other
}

// rewindFor returns what was on a player's screen when they gave a command, but at most raw.MaxLag ticks back.
func (h *history) rewindFor(c Command, now Tick) rewind {
	tick, sooner := c.Viewed, float32(c.sooner)/256
	if oldest := max(now-raw.MaxLag, 1); tick <= oldest {
		tick, sooner = oldest, 0
	}
	if tick >= now {
		return rewind{}
	}
	sent := (tick - 1) / raw.Stride * raw.Stride
	r := rewind{h.at(tick), h.at(sent), h.at(sent + raw.Stride), (float32(tick-sent) - sooner) / raw.Stride}
	if sooner > 0.5 {
		r.nearest = h.at(tick - 1)
	}
	return r
}

// figure returns an entity's figure as the client drew it, given its figure at the nearest tick. The two differ because
// a client interpolates linearly between snapshots, whereas on the server another player moves in bursts, as their
// commands arrive.
func (r *rewind) figure(e Entity, nearest *Figure, ray geom.Sweep, scratch *Figure) *Figure {
	const reach = 4 // metres from the ray's line, beyond which it cannot matter; to go further between snapshots is a teleport
	if r.from == nil || r.to == nil || nearest.Reach > 0 {
		return nearest
	}
	way := ray.To.Sub(ray.From)
	if aside := nearest.Eye().Sub(ray.From).Cross(way); aside.Dot(aside) > reach*reach*way.Dot(way) {
		return nearest
	}
	from, to := Figures.Get(r.from, e), Figures.Get(r.to, e)
	if from == nil || to == nil || from.Eye().Dist(to.Eye()) > reach {
		return nearest
	}
	*scratch = from.lerp(*to, r.fraction)
	return scratch
}
