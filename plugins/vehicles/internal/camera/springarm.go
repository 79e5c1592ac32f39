package camera

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	cameraHalfSize = 0.15 // half of the box that the camera needs, which holds its near plane
	probeHalfSize  = 0.6  // half of a wider one, which meets a wall sooner
	retractRate    = 14   // a second
	extendRate     = 2.5
	minProbeLength = 3 // an arm shorter than this has no use for the feeler
)

// springArm is the arm that holds the camera out from its anchor.
type springArm struct {
	retracted float32 // the share of its length that it has given up
}

// resolve returns the point on the way to a goal that the camera can have. It begins to fold as
// a wall comes near, so that it seldom has to snap, and unfolds slowly.
func (b *springArm) resolve(f *plugins.Frame, anchor, goal geom.Vec3) geom.Vec3 {
	free := func(from geom.Vec3, half float32) geom.Vec3 {
		return f.Collision.Sweep(geom.Sweep{From: from, To: goal, Half: geom.V(half, half, half)}, sim.Sight).At
	}
	length := anchor.Dist(goal)
	if length < minProbeLength {
		b.retracted = 0
		return free(anchor, cameraHalfSize)
	}
	must := 1 - anchor.Dist(free(anchor, cameraHalfSize))/length
	wish := max(must, 1-anchor.Dist(free(anchor.Lerp(goal, 0.5), probeHalfSize))/length)
	rate := float32(extendRate)
	if wish > b.retracted {
		rate = retractRate
	}
	b.retracted = max(must, geom.Lerp(b.retracted, wish, geom.Settle(rate, f.Seconds)))
	return goal.Lerp(anchor, b.retracted)
}
