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

// modelStature is that of the robot as it is modelled here.
const modelStature = 1.15

// build is how a kind of robot differs from the plain one.
type build struct {
	girth  float32 // of its body and limbs
	stoop  float32 // radians that it leans forward
	armour colour.RGBA
	adorn  func(parts [partCount]*model.Mesh, armour, plate, hot model.Paint)
}

var builds = map[string]build{
	"plain": {girth: 1, armour: 0x353c49ff},
	"light": {girth: 0.78, stoop: 0.35, armour: 0xc92c14ff, adorn: addBlades},
	"heavy": {girth: 1.45, armour: 0x22262fff, adorn: addBattery},
}

// addBlades gives a light robot swept-back fins, and a blade for a hand.
func addBlades(parts [partCount]*model.Mesh, armour, _, hot model.Paint) {
	for _, side := range [...]float32{-1, 1} {
		parts[torso].Add(model.Taper(0.02, 0.7, 0.03, 7, 0), geom.At(side*0.34, 0.86, 0.3).Turned(0, 0.5, -side*0.5), armour)
		parts[head].Add(model.Taper(0.015, 0.3, 0.02, 5, 0), geom.At(side*0.16, 0.16, 0.12).Turned(0, 0.8, -side*0.3), hot)
	}
	parts[arm].Add(model.Taper(0.03, 0.6, 0.12, 0.1, 0), geom.At(0, -0.95, -0.22).Turned(0, 0.35, 0), hot)
}

// addBattery gives a heavy robot a row of barrels across its chest, and shields on its shoulders.
func addBattery(parts [partCount]*model.Mesh, armour, plate, hot model.Paint) {
	parts[torso].Add(model.Block(0.74, 0.17, 0.26, 0.03), geom.At(0, 0.3, -0.24), armour)
	for i := range 7 {
		parts[torso].Add(model.Block(0.055, 0.08, 0.04, 0.015), geom.At(0.1*float32(i-3), 0.3, -0.37), hot)
	}
	for _, side := range [...]float32{-1, 1} {
		parts[torso].Add(model.Taper(0.2, 0.26, 0.44, 1.3, 0.04), geom.At(side*0.34, 0.76, 0).Turned(0, 0, -side*0.25), plate)
	}
}

func buildChassis(k *kind) (parts [partCount]*model.Mesh) {
	var (
		armour = model.Paint{Colour: k.build.armour}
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

	if k.build.adorn != nil {
		k.build.adorn(parts, armour, plate, hot)
	}
	for i, part := range parts {
		scale := k.scale()
		if i == head {
			scale.X, scale.Z = scale.Y, scale.Y
		}
		for j := range part.Vertices {
			part.Vertices[j].At = part.Vertices[j].At.Mul(scale)
		}
	}
	return parts
}

// scale stretches the model to a kind's size.
func (k *kind) scale() geom.Vec3 {
	return geom.V(k.build.girth, 1, k.build.girth).Scale(k.Stature / modelStature)
}
