package meshgen

import (
	"math"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// fighterSize is the airframe that the fighter's lines are drawn for.
var fighterSize = geom.V(10, 1.6, 12)

// The fuselage's half-width, and its height above and below its chine, along it.
var (
	fuselageWidth = curve{{-6, 0}, {-5.5, 0.24}, {-4.2, 0.6}, {-2.5, 0.82}, {0, 1.1}, {3, 1.15}, {5, 0.7}, {5.8, 0.05}}
	fuselageAbove = curve{{-6, 0}, {-5.5, 0.15}, {-4.2, 0.38}, {-2.5, 0.46}, {-0.8, 0.72}, {2, 0.55}, {5, 0.22}, {5.8, 0.02}}
	fuselageBelow = curve{{-6, 0}, {-5.5, 0.15}, {-4.2, 0.4}, {-2.5, 0.6}, {0, 0.72}, {3, 0.6}, {5, 0.25}, {5.8, 0.02}}
)

func (b *builder) fighter() {
	by := ratio(b.kind.Size, fighterSize)
	b.scaled(by, func() { b.mirrored(b.airframe) })
	b.Nozzle, b.WingTip = geom.V(0.72, -0.08, 5.7).Mul(by), geom.V(5, -0.1, 4.2).Mul(by)
	b.Headlamp = geom.V(0.2, -0.5, -4).Mul(by)
	b.cockpit(by)
	b.mirrored(func() { b.undercarriage(by) })
	for _, gun := range b.kind.Guns {
		if muzzle := b.kind.Pivot.Add(gun.Muzzle); muzzle.X != 0 {
			muzzle.X = geom.Abs(muzzle.X)
			b.mirrored(func() { b.bar(muzzle.Add(geom.V(0, 0, 2.2)), muzzle, 0.1, 0.04, steel) })
		}
	}
}

// airframe adds the right half of all that the air flows over.
func (b *builder) airframe() {
	var body, duct sections
	steps := b.detail(30, 10)
	for i := range steps + 1 {
		z := geom.Lerp(-6, 5.8, float32(i)/float32(steps))
		body = append(body, b.oval(geom.V(0, 0, z), fuselageWidth.at(z), fuselageAbove.at(z), fuselageBelow.at(z), 1.15))
	}
	b.loft(body, func(row, column int) finish {
		switch at := body[row][column]; {
		case at.Z < -5.3:
			return graphite
		case at.Y < 0:
			return shaded
		case column >= len(body[0])-2 && !b.coarse:
			return lacquer
		}
		return painted
	})
	// Each cut of the engine is its place, its middle, and its half-width and half-height.
	for i, c := range [...][5]float32{{-1.2, 1.1, -0.3, 0, 0}, {-1.9, 1.12, -0.3, 0.33, 0.28}, {-1.9, 1.12, -0.3, 0.38, 0.33}, {-1.6, 1.12, -0.29, 0.42, 0.37}, {0.5, 1, -0.2, 0.55, 0.52}, {3, 0.78, -0.1, 0.62, 0.6}, {4.7, 0.72, -0.08, 0.53, 0.53}} {
		half := b.oval(geom.V(0, c[2], c[0]), c[3], c[4], c[4], min(0.55+0.08*float32(i), 1))
		ring := append([]geom.Vec3{}, half...)
		for j := len(half) - 2; j >= 0; j-- {
			ring = append(ring, half[j].Mul(geom.V(-1, 1, 1)))
		}
		for j := range ring {
			ring[j].X += c[1]
			ring[j].Z -= (ring[j].Y - c[2]) * geom.Ease(0, -1.9, c[0]) // the intake is raked
		}
		duct = append(duct, ring)
	}
	b.loft(duct, func(row, _ int) finish { return [...]finish{black, lamp, lacquer, shaded, painted, painted}[row] })
	b.lathe(geom.At(0.72, -0.08, 0), 14, latheStep{4.65, 0.54, black}, latheStep{4.9, 0.52, steel}, latheStep{5.2, 0.5, graphite}, latheStep{5.75, 0.4, black}, latheStep{5.75, 0.36, black}, latheStep{5.4, 0.33, lamp}, latheStep{5.4, 0.2, black}, latheStep{5.6, 0, black})

	foil := func(band int) func(row, column int) finish {
		return func(row, column int) finish {
			switch {
			case row == band:
				return livery
			case column == 0 || column == 7:
				return graphite
			case column >= 3:
				return shaded
			}
			return painted
		}
	}
	b.wing(foil(3), rib{geom.V(0.6, 0.03, -3.4), 7.6, 0.2}, rib{geom.V(1.6, 0.05, -0.5), 4.7, 0.28}, rib{geom.V(3, 0, 0.95), 3.1, 0.2}, rib{geom.V(3.9, -0.04, 1.9), 2.25, 0.15}, rib{geom.V(4.3, -0.06, 2.3), 1.9, 0.12}, rib{geom.V(4.95, -0.1, 3), 1.25, 0.08})
	b.wing(foil(1), rib{geom.V(0.55, 0.05, -4.3), 1.4, 0.1}, rib{geom.V(1.4, 0.1, -3.45), 0.7, 0.06}, rib{geom.V(1.7, 0.12, -3.15), 0.45, 0.04})
	b.wing(foil(1), rib{geom.V(1.1, -0.05, 3.9), 1.9, 0.12}, rib{geom.V(2.3, -0.15, 5.05), 0.95, 0.08}, rib{geom.V(2.7, -0.18, 5.4), 0.6, 0.05})
	b.wing(func(row, _ int) finish { return [...]finish{painted, lamp, livery, livery}[row] },
		rib{geom.V(1, 0.3, 2.3), 2.6, 0.16}, rib{geom.V(1.6, 1.6, 3.75), 1.5, 0.1}, rib{geom.V(1.63, 1.67, 3.83), 1.44, 0.1}, rib{geom.V(1.85, 2.15, 4.35), 1, 0.06})
	b.bar(geom.V(4.97, -0.1, 4.3), geom.V(4.97, -0.1, 2.5), 0.07, 0.04, lamp)
	for _, at := range [...]geom.Vec3{{X: 2.5, Y: -0.38, Z: 0.6}, {X: 3.4, Y: -0.38, Z: 1.4}} {
		if !b.coarse {
			b.lathe(geom.Pose{At: at}, 8, latheStep{0, 0, graphite}, latheStep{0.35, 0.11, alloy}, latheStep{2.3, 0.11, black}, latheStep{2.3, 0, black})
		}
		b.block(geom.Pose{At: at.Add(geom.V(0, 0.2, 1.4))}, 0.05, 0.3, 1.1, graphite)
	}

	// A hostile one has blades that sweep forward, fangs and a crest.
	b.wing(all(hot), rib{geom.V(4.85, -0.1, 2.6), 1.8, 0.16}, rib{geom.V(5.7, 0.5, 0.4), 0.25, 0.05})
	b.wing(all(hot), rib{geom.V(3.5, -0.02, 1.42), 2.75, 0.26}, rib{geom.V(4.3, -0.06, 2.25), 2, 0.2})
	b.wing(all(hot), rib{geom.V(0, 0.5, 0), 2.4, 0.14}, rib{geom.V(0, 1.6, 2.6), 0.2, 0.04})
	b.bar(geom.V(0.7, -0.15, -3.2), geom.V(0.95, -0.25, -6.4), 0.16, 0, blade)
}

// cockpit adds a bubble around the pilot's eye, with its frame and the instruments under it.
func (b *builder) cockpit(by geom.Vec3) {
	eye := b.kind.Seat
	height := curve{{-1.75, 0}, {-1.2, 0.56}, {-0.6, 0.92}, {0.1, 1}, {0.9, 0.86}, {2.2, 0.35}}
	width := curve{{-1.75, 0.05}, {-1.2, 0.36}, {-0.6, 0.5}, {0.1, 0.55}, {0.9, 0.5}, {2.2, 0.1}}
	cuts := []float32{-1.75, -1.6, -1.4, -1.2, -0.9, -0.62, -0.59, -0.25, 0.1, 0.5, 0.58, 0.9, 1.5, 2.2}
	if b.coarse {
		cuts = []float32{-1.75, -1.2, -0.6, 0.1, 0.9, 2.2}
	}
	var s sections
	var floor sections
	for _, z := range cuts {
		back := fuselageAbove.at((eye.Z+z)/by.Z) * by.Y
		foot := 0.6 * back
		half := b.oval(geom.V(0, foot, eye.Z+z), width.at(z), max(eye.Y+0.36-foot, 0.1)*height.at(z), 0, 0.85)
		s = append(s, half[len(half)/2:])
		floor = append(floor, []geom.Vec3{{X: 0.97 * width.at(z), Y: geom.Lerp(foot, back, 0.6), Z: eye.Z + z}, {X: 0.5 * width.at(z), Y: back + 0.01, Z: eye.Z + z}, {Y: back + 0.02, Z: eye.Z + z}})
	}
	frame := func(row int) bool { return cuts[row+1]-cuts[row] < 0.1 }
	b.mirrored(func() {
		b.loft(s, func(row, _ int) finish {
			if frame(row) {
				return graphite
			} else if cuts[row] > 0.5 {
				return lacquer
			}
			return glazed
		})
		b.loft(s.innerSurface(eye.Y), func(row, _ int) finish {
			if frame(row) || cuts[row] > 0.5 {
				return padding
			}
			return nothing
		})
		b.loft(floor[2:], all(padding))
		b.display(geom.Pose{At: eye.Add(geom.V(0.26, -0.335, -0.72))}.Turned(-0.4, -0.4, 0), 0.17, 0.12, false)
		b.block(geom.Pose{At: eye.Add(geom.V(0.25, -0.44, -0.82))}.Turned(-0.4, 0, -0.15), 0.24, 0.34, 0.14, padding)
	})
	b.block(geom.Pose{At: eye.Add(geom.V(0, -0.41, -0.88))}, 0.38, 0.36, 0.18, padding)
	b.display(geom.Pose{At: eye.Add(geom.V(0, -0.315, -0.755))}.Turned(0, -0.4, 0), 0.27, 0.13, true)
	b.block(geom.Pose{At: eye.Add(geom.V(0, -0.15, 0.33))}.Turned(0, 0.2, 0), 0.36, 0.6, 0.14, lining)
}

// undercarriage adds a main leg, and half of the one under the nose.
func (b *builder) undercarriage(by geom.Vec3) {
	if b.coarse {
		return
	}
	ground := -b.kind.RideHeight()
	radius := geom.Clamp(b.kind.Clearance/2, 0.15, 0.36)
	for _, hip := range [...]geom.Vec3{geom.V(0.1, -0.3, -3.6).Mul(by), geom.V(1.5, -0.1, 1.9).Mul(by)} {
		hub := geom.V(hip.X*1.15, ground+radius, hip.Z)
		b.bar(hip, hub, 0.08, 0.05, alloy.in(Gear))
		b.bar(hip.Add(geom.V(0, 0, 0.8)), hip.Lerp(hub, 0.7), 0.04, 0.04, steel.in(Gear))
		b.add(model.Rod(radius, 0.18), geom.Pose{At: hub.Add(geom.V(0.08, 0, 0))}.Turned(0, 0, math.Pi/2), black.in(Gear))
		b.add(model.Rod(radius/2, 0.2), geom.Pose{At: hub.Add(geom.V(0.08, 0, 0))}.Turned(0, 0, math.Pi/2), alloy.in(Gear))
	}
}
