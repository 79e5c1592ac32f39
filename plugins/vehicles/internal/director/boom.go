package director

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	lens    = 0.15 // half of the box that the camera needs, which holds its near plane
	feeler  = 0.6  // half of a wider one, which meets a wall sooner
	pullIn  = 14   // a second
	letOut  = 2.5
	longest = 3 // an arm shorter than this has no use for the feeler
)

// boom is the arm that holds the camera out from its anchor.
type boom struct {
	folded float32 // the share of its length that it has given up
}

// reach returns the point on the way to a goal that the camera can have. It begins to fold as
// a wall comes near, so that it seldom has to snap, and unfolds slowly.
func (b *boom) reach(f *plugins.Frame, anchor, goal geom.Vec3) geom.Vec3 {
	free := func(from geom.Vec3, half float32) geom.Vec3 {
		return f.Collision.Sweep(geom.Sweep{From: from, To: goal, Half: geom.V(half, half, half)}, sim.Sight).At
	}
	length := anchor.Dist(goal)
	if length < longest {
		b.folded = 0
		return free(anchor, lens)
	}
	must := 1 - anchor.Dist(free(anchor, lens))/length
	wish := max(must, 1-anchor.Dist(free(anchor.Lerp(goal, 0.5), feeler))/length)
	rate := float32(letOut)
	if wish > b.folded {
		rate = pullIn
	}
	b.folded = max(must, geom.Lerp(b.folded, wish, geom.Settle(rate, f.Seconds)))
	return goal.Lerp(anchor, b.folded)
}
