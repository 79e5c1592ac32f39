package sim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/raw"
)

// past is the latest ticks of a match with remote players.
type past [raw.MostLag + raw.Stride + 1]Snapshot

func (p *past) slot(tick Tick) *Snapshot { return &p[int(tick)%len(p)] }

// at returns a tick's snapshot, or nil if that is not kept.
func (p *past) at(tick Tick) *Snapshot {
	if tick > 0 && p.slot(tick).tick == tick {
		return p.slot(tick)
	}
	return nil
}

// hindsight is what a remote player had on their screen. The zero value is the present.
type hindsight struct {
	then     *Snapshot // the nearest tick
	from, to *Snapshot // the two that they were sent, which may be nil
	share    float32   // of the way from the one to the other
}

// seenWith returns what was on the screen when a command was given, or else the oldest that is allowed.
func (p *past) seenWith(c Command, now Tick) hindsight {
	tick, sooner := c.Viewed, float32(c.sooner)/256
	if oldest := max(now-raw.MostLag, 1); tick <= oldest {
		tick, sooner = oldest, 0
	}
	if tick >= now {
		return hindsight{}
	}
	sent := (tick - 1) / raw.Stride * raw.Stride
	h := hindsight{p.at(tick), p.at(sent), p.at(sent + raw.Stride), (float32(tick-sent) - sooner) / raw.Stride}
	if sooner > 0.5 {
		h.then = p.at(tick - 1)
	}
	return h
}

// figure returns an entity's as it was drawn, given that of the nearest tick. The two differ, as a client glides straight
// from one snapshot to the next, whereas another player moves by fits, as their commands come.
func (h *hindsight) figure(e Entity, nearest *Figure, ray geom.Sweep, scratch *Figure) *Figure {
	const reach = 4 // metres from the ray's line, beyond which it cannot matter; to go further between snapshots is a teleport
	if h.from == nil || h.to == nil || nearest.Reach > 0 {
		return nearest
	}
	way := ray.To.Sub(ray.From)
	if aside := nearest.Eye().Sub(ray.From).Cross(way); aside.Dot(aside) > reach*reach*way.Dot(way) {
		return nearest
	}
	from, to := Figures.Get(h.from, e), Figures.Get(h.to, e)
	if from == nil || to == nil || from.Eye().Dist(to.Eye()) > reach {
		return nearest
	}
	*scratch = from.toward(*to, h.share)
	return scratch
}
