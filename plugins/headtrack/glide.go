package headtrack

import (
	"time"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
)

// longestGlide bounds the lag that smoothness may cost with a slow camera.
const longestGlide = 50 * time.Millisecond

// A glide moves the head evenly between camera frames, which are rarer than the
// screen's. It sets off as a frame arrives, and is there as the next is due.
type glide struct {
	from, to plugins.Head
	start    time.Time
	length   time.Duration
}

func (g *glide) toward(head plugins.Head, arrived time.Time) {
	*g = glide{from: g.at(arrived), to: head, start: arrived, length: min(arrived.Sub(g.start), longestGlide)}
}

func (g *glide) at(now time.Time) plugins.Head {
	h, gone := g.to, now.Sub(g.start)
	if gone < g.length {
		t := float32(max(gone.Seconds()/g.length.Seconds(), 0))
		h.Lean, h.Duck = geom.Lerp(g.from.Lean, h.Lean, t), geom.Lerp(g.from.Duck, h.Duck, t)
	}
	return h
}
