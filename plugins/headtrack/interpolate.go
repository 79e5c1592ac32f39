package headtrack

import (
	"time"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
)

// maxInterpolation bounds the lag that interpolation may add with a slow camera.
const maxInterpolation = 50 * time.Millisecond

// interpolator moves the head linearly between camera frames, which are rarer than the screen's. It starts as a frame
// arrives, and reaches that frame's pose as the next is due.
type interpolator struct {
	from, to plugins.Head
	start    time.Time
	length   time.Duration
}

func (ip *interpolator) setTarget(head plugins.Head, arrived time.Time) {
	*ip = interpolator{from: ip.at(arrived), to: head, start: arrived, length: min(arrived.Sub(ip.start), maxInterpolation)}
}

func (ip *interpolator) at(now time.Time) plugins.Head {
	h, gone := ip.to, now.Sub(ip.start)
	if gone < ip.length {
		t := float32(max(gone.Seconds()/ip.length.Seconds(), 0))
		h.Lean = geom.Lerp(ip.from.Lean, h.Lean, t)
		h.Duck = geom.Lerp(ip.from.Duck, h.Duck, t)
		h.Right = geom.Lerp(ip.from.Right, h.Right, t)
		h.Up = geom.Lerp(ip.from.Up, h.Up, t)
	}
	return h
}
