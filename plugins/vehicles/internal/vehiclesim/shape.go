package vehiclesim

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

const maxProbesAcross = 8

// probe is one of the cubes that approximate a hull in sweeps. Sweeps take only axis-aligned boxes, so the cubes move
// with the hull but do not rotate. They touch each other, so no post gets between them.
type probe struct {
	at          geom.Vec3 // in the vehicle's frame
	half        float32
	front, back bool // whether it is at that end of its row
}

func (p probe) halves() geom.Vec3 { return geom.V(p.half, p.half, p.half) }

// buildShape works out the kind's parts and probes from its size.
func (k *Kind) buildShape() {
	half := k.Size.Scale(0.5)
	part := func(x, bottom, top, front, back float32) geom.Box {
		return geom.Box{Min: half.Mul(geom.V(-x, bottom, front)), Max: half.Mul(geom.V(x, top, back))}
	}
	whole := part(1, -1, 1, -1, 1)
	switch k.Chassis {
	case Wings:
		k.parts = []geom.Box{part(min(1, 1.1*k.Size.Y/k.Size.X), -1, 1, -1, 1), part(1, -0.4, 0.2, 0, 0.7)}
		k.addProbes(k.parts[0])
		k.addProbes(k.parts[1])
		return
	case Tracks:
		k.parts = []geom.Box{whole}
		if rise := k.Pivot.Y - half.Y; rise > 0 {
			turret := geom.BoxAround(k.Pivot).Grown(geom.V(0.62*half.X, rise, 0.62*half.X))
			k.parts = append(k.parts, turret)
			k.addProbes(turret)
		}
	default:
		k.parts = []geom.Box{part(1, -1, 0.25, -1, 1), part(0.9, 0.25, 1, -0.4, 0.55)}
	}
	// What is lower than the hubs is for the wheels to climb.
	whole.Min.Y += geom.Clamp(k.WheelRadius-k.Clearance, 0, 0.3*k.Size.Y)
	k.addProbes(whole)
}

// addProbes fills a box with probes. If the box is too flat for them, they stand out of its top.
func (k *Kind) addProbes(b geom.Box) {
	size := b.Size()
	side := max(min(size.X, size.Y, size.Z), max(size.X, size.Y, size.Z)/maxProbesAcross)
	b.Max.Y = max(b.Max.Y, b.Min.Y+side)
	spread := func(from, to float32) []float32 {
		count := int(math.Ceil(float64((to-from)/side) - 1e-3))
		if count <= 1 {
			return []float32{(from + to) / 2}
		}
		places := make([]float32, count)
		for i := range places {
			places[i] = geom.Lerp(from+side/2, to-side/2, float32(i)/float32(count-1))
		}
		return places
	}
	rows := spread(b.Min.Z, b.Max.Z)
	for row, z := range rows {
		for _, y := range spread(b.Min.Y, b.Max.Y) {
			for _, x := range spread(b.Min.X, b.Max.X) {
				k.probes = append(k.probes, probe{geom.V(x, y, z), side / 2, row == 0, row == len(rows)-1})
			}
		}
	}
}

// core returns a box inside the main part, and the radius of a ball that stays in that part anywhere in the box.
func (k *Kind) core() (geom.Box, float32) {
	size := k.parts[0].Size()
	radius := 0.4 * min(size.X, size.Y, size.Z)
	return k.parts[0].Grown(geom.V(1, 1, 1).Scale(-1.2 * radius)), radius
}

// figure returns what others aim at. It lies within the hull, which is what their shots meet.
func (k *Kind) figure(p geom.Pose) sim.Figure {
	core, radius := k.core()
	middle := core.Centre()
	heart := p.Apply(geom.V(0, core.Max.Y, middle.Z))
	return sim.Figure{
		Head:  geom.Capsule{A: heart, B: heart, Radius: radius / 4},
		Chest: geom.Capsule{A: heart, B: p.Apply(geom.V(0, middle.Y, core.Min.Z)), Radius: radius},
		Legs:  geom.Capsule{A: heart, B: p.Apply(geom.V(0, middle.Y, core.Max.Z)), Radius: radius},
	}
}

// riderFigure returns a figure as near to the seat as it can be while the hull shields it.
func (k *Kind) riderFigure(p geom.Pose) sim.Figure {
	core, radius := k.core()
	at := p.Apply(closestPoint(core, k.Seat))
	ball := geom.Capsule{A: at, B: at, Radius: min(radius/2, 0.15)}
	return sim.Figure{Head: ball, Chest: ball, Legs: ball}
}

// closestPoint returns the point of a box that is nearest to another.
func closestPoint(b geom.Box, to geom.Vec3) geom.Vec3 {
	return geom.V(geom.Clamp(to.X, b.Min.X, b.Max.X), geom.Clamp(to.Y, b.Min.Y, b.Max.Y), geom.Clamp(to.Z, b.Min.Z, b.Max.Z))
}
