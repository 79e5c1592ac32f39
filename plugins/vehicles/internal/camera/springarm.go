package camera

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	cameraHalfSize = 0.15 // the half extent of the camera's collision box, which contains the near plane
	probeHalfSize  = 0.6  // the half extent of a wider box, which detects a wall sooner
	retractRate    = 14   // a smoothing rate, per second
	extendRate     = 2.5
	minProbeLength = 3 // a shorter arm does not use the wider box
)

// springArm is the boom that holds a third-person camera away from its anchor, and handles camera collision.
type springArm struct {
	retracted float32 // the share of its length by which it is shortened
}

// resolve returns the unobstructed camera position on the line from an anchor to a goal. The arm begins to retract as a
// wall comes near, so that it seldom has to snap, and extends slowly.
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
