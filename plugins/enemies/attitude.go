package enemies

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// attitude is how a robot holds itself.
type attitude struct {
	stride  float32   // metres walked
	heading geom.Vec3 // where it walks, in its own frame; its length is its pace, up to 1
	pitch   float32   // of its gaze
	raised  float32   // 0 to 1: how far up its cannon is
	jolt    float32   // 0 to 1: how hard it has just been hit
}

// pose returns where each part is, for a robot that stands at root.
func (a attitude) pose(root geom.Pose, k *kind) (parts [partCount]geom.Pose) {
	const strideRate = 3.6 // radians of the walk's cycle to the metre
	joint := func(x, y, z float32) geom.Pose { return geom.Pose{At: geom.V(x, y, z).Mul(k.scale())} }
	cycle, pace := a.stride*strideRate*min(1, 4/max(k.Speed, 1)), a.heading.Len()
	stoop := k.build.stoop * (1 - 0.7*a.raised)
	hips := root.Mul(joint(0, 1.02-0.035*pace*geom.Abs(geom.Sin(cycle)), 0))
	chest := hips.Turned(0.25*a.raised, 0.16*a.jolt+0.1*a.heading.Z-stoop, 0)
	parts[torso] = chest
	parts[head] = chest.Mul(joint(0, 0.83, -0.01)).Turned(-0.25*a.raised, a.pitch*0.6+0.2*a.jolt+stoop, 0)
	parts[cannon] = chest.Mul(joint(0.4, 0.56, 0)).Turned(-0.15*a.raised, geom.Lerp(0.35, math.Pi/2+a.pitch+stoop, a.raised), 0)
	parts[arm] = chest.Mul(joint(-0.4, 0.56, 0)).Turned(0, -0.4*pace*geom.Sin(cycle), -0.12)
	for _, leg := range [...]struct {
		thigh int
		side  float32
	}{{leftThigh, -1}, {rightThigh, 1}} {
		swing, lift := -leg.side*geom.Sin(cycle), pace*max(0, -leg.side*geom.Cos(cycle))
		parts[leg.thigh] = hips.Mul(joint(0.16*leg.side, -0.03, 0)).
			Turned(0, 0.2+0.35*lift-0.5*swing*a.heading.Z, 0.05*leg.side+0.3*swing*a.heading.X)
		parts[leg.thigh+1] = parts[leg.thigh].Mul(joint(0, -0.48, 0)).Turned(0, -0.4-0.8*lift, 0)
	}
	return parts
}
