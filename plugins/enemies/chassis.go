package enemies

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// The parts of a robot that move. Each is modelled around its joint.
const (
	torso = iota
	head
	cannon
	arm
	leftThigh
	leftShin
	rightThigh
	rightShin
	partCount
)

// cannonMouth is in the frame of the cannon, which hangs from its shoulder.
var cannonMouth = geom.V(0, -0.74, 0)

func buildChassis() (parts [partCount]*model.Mesh) {
	var (
		armour = model.Paint{Colour: 0x353c49ff}
		joint  = model.Paint{Colour: 0x171a21ff}
		steel  = model.Paint{Colour: 0x9aa4b2ff}
		plate  = model.Paint{Colour: colour.Danger, Glow: 0.12}
		hot    = model.Paint{Colour: colour.Danger.Mix(colour.Amber, 0.2), Glow: 3}
	)
	const across = math.Pi / 2
	for i := range parts {
		parts[i] = &model.Mesh{}
	}

	m := parts[torso] // from the hips
	m.Add(model.Taper(0.36, 0.2, 0.24, 0.6, 0.04), geom.At(0, 0, 0), armour)
	m.Add(model.Rod(0.1, 0.24), geom.At(0, 0.16, 0), joint)
	m.Add(model.Taper(0.64, 0.44, 0.38, 0.5, 0.07), geom.At(0, 0.45, 0), armour)
	m.Add(model.Taper(0.44, 0.26, 0.08, 0.45, 0.025), geom.At(0, 0.5, -0.16).Turned(0, -0.2, 0), plate)
	m.Add(model.Rod(0.055, 0.04), geom.At(0, 0.52, -0.2).Turned(0, across-0.2, 0), hot)
	m.Add(model.Block(0.36, 0.34, 0.14, 0.04), geom.At(0, 0.5, 0.21), joint)
	m.Add(model.Block(0.22, 0.04, 0.02, 0), geom.At(0, 0.56, 0.28), hot)
	m.Add(model.Rod(0.06, 0.12), geom.At(0, 0.7, 0), steel)

	m = parts[head]
	m.Add(model.Taper(0.28, 0.25, 0.31, 0.7, 0.05), geom.At(0, 0, 0), armour)
	m.Add(model.Block(0.25, 0.05, 0.1, 0.012), geom.At(0, 0.015, -0.105), hot)
	m.Add(model.Block(0.04, 0.09, 0.26, 0.015), geom.At(0, 0.14, 0.03).Turned(0, -0.2, 0), plate)

	for _, limb := range [...]int{cannon, arm} {
		parts[limb].Add(model.Taper(0.2, 0.2, 0.28, 1.15, 0.05), geom.At(0, 0.02, 0), plate)
		parts[limb].Add(model.Rod(0.05, 0.3), geom.At(0, -0.2, 0), steel)
	}
	m = parts[cannon]
	m.Add(model.Taper(0.2, 0.38, 0.22, 0.8, 0.04), geom.At(0, -0.46, 0), armour)
	m.Add(model.Rod(0.075, 0.1), geom.At(0, -0.68, 0), joint)
	m.Add(model.Rod(0.05, 0.02), geom.At(0, -0.73, 0), hot)
	m = parts[arm]
	m.Add(model.Taper(0.14, 0.32, 0.16, 0.7, 0.03), geom.At(0, -0.46, -0.05).Turned(0, 0.35, 0), armour)
	m.Add(model.Block(0.1, 0.12, 0.12, 0.03), geom.At(0, -0.66, -0.12), joint)

	for _, thigh := range [...]int{leftThigh, rightThigh} {
		m = parts[thigh]
		m.Add(model.Ball(0.085), geom.At(0, 0, 0), joint)
		m.Add(model.Taper(0.18, 0.4, 0.22, 0.7, 0.04), geom.At(0, -0.25, 0), armour)
		m = parts[thigh+1]
		m.Add(model.Rod(0.065, 0.15), geom.At(0, 0, 0).Turned(0, 0, across), steel)
		m.Add(model.Taper(0.15, 0.42, 0.2, 0.6, 0.035), geom.At(0, -0.25, 0.01), armour)
		m.Add(model.Taper(0.11, 0.18, 0.05, 0.6, 0.015), geom.At(0, -0.08, -0.1), plate)
		m.Add(model.Taper(0.13, 0.09, 0.26, 1.25, 0.025), geom.At(0, -0.485, -0.04).Turned(0, 0.2, 0), joint)
	}
	return parts
}

// attitude is how a robot holds itself.
type attitude struct {
	stride  float32   // metres walked
	heading geom.Vec3 // where it walks, in its own frame; its length is its pace, up to 1
	pitch   float32   // of its gaze
	raised  float32   // 0 to 1: how far up its cannon is
	jolt    float32   // 0 to 1: how hard it has just been hit
}

// pose returns where each part is, for a robot that stands at root.
func (a attitude) pose(root geom.Pose) (parts [partCount]geom.Pose) {
	const strideRate = 3.6 // radians of the walk's cycle to the metre
	cycle, pace := a.stride*strideRate, a.heading.Len()
	hips := root.Mul(geom.At(0, 1.02-0.035*pace*geom.Abs(geom.Sin(cycle)), 0))
	chest := hips.Turned(0.25*a.raised, 0.16*a.jolt+0.1*a.heading.Z, 0)
	parts[torso] = chest
	parts[head] = chest.Mul(geom.At(0, 0.83, -0.01)).Turned(-0.25*a.raised, a.pitch*0.6+0.2*a.jolt, 0)
	parts[cannon] = chest.Mul(geom.At(0.4, 0.56, 0)).Turned(-0.15*a.raised, geom.Lerp(0.35, math.Pi/2+a.pitch, a.raised), 0)
	parts[arm] = chest.Mul(geom.At(-0.4, 0.56, 0)).Turned(0, -0.4*pace*geom.Sin(cycle), -0.12)
	for _, leg := range [...]struct {
		thigh int
		side  float32
	}{{leftThigh, -1}, {rightThigh, 1}} {
		swing, lift := -leg.side*geom.Sin(cycle), pace*max(0, -leg.side*geom.Cos(cycle))
		parts[leg.thigh] = hips.Mul(geom.At(0.16*leg.side, -0.03, 0)).
			Turned(0, 0.2+0.35*lift-0.5*swing*a.heading.Z, 0.05*leg.side+0.3*swing*a.heading.X)
		parts[leg.thigh+1] = parts[leg.thigh].Mul(geom.At(0, -0.48, 0)).Turned(0, -0.4-0.8*lift, 0)
	}
	return parts
}
