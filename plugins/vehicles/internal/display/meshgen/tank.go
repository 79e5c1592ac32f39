package meshgen

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// tankSize is the hull that the tank's lines are drawn for.
var tankSize = geom.V(3.4, 1.1, 6.4)

const trackThickness = 0.07 // metres

func (b *builder) tank() {
	by := ratio(b.kind.Size, tankSize)
	b.scaled(by, func() { b.mirrored(b.hull) })
	b.Headlamp, b.TailLamp = geom.V(1.2, 0.12, -3.15).Mul(by), geom.V(1.2, 0.2, 3.25).Mul(by)
	b.tracks(by)
	b.turret(by.X)
}

// hull adds the right half of a tank, less its track and its turret.
func (b *builder) hull() {
	// Each cut is its place, and the heights of its belly, the hem of its skirt, its shoulder and its deck.
	cuts := [...][5]float32{
		{-3.2, 0, 0, 0.02, 0.04}, {-3.05, -0.15, -0.04, 0.08, 0.14}, {-2.5, -0.55, -0.28, 0.18, 0.32}, {-1.6, -0.55, -0.34, 0.24, 0.55}, {-1.57, -0.55, -0.34, 0.24, 0.55},
		{0, -0.55, -0.34, 0.24, 0.55}, {0.03, -0.55, -0.34, 0.24, 0.55}, {1.57, -0.55, -0.34, 0.24, 0.55}, {1.6, -0.55, -0.34, 0.24, 0.55},
		{2.6, -0.55, -0.28, 0.24, 0.55}, {3.2, -0.1, 0.02, 0.2, 0.36}, {3.2, 0.1, 0.1, 0.1, 0.1},
	}
	bands := [...]finish{black, black, black, black, shaded, lamp, painted, painted, painted}
	var s sections
	for _, c := range cuts {
		z := c[0]
		belly := c[1]
		hem := c[2]
		shoulder := c[3]
		deck := c[4]
		w, stripe := 1.72-0.12*geom.Ease(2.5, 3.2, geom.Abs(z)), min(0.045, shoulder-hem)
		s = append(s, []geom.Vec3{
			{Y: belly, Z: z}, {X: 0.95, Y: belly, Z: z}, {X: 0.95, Y: min(shoulder, 0.1), Z: z}, {X: w - 0.06, Y: min(shoulder, 0.1), Z: z}, {X: w - 0.04, Y: hem, Z: z},
			{X: w + 0.03, Y: shoulder - stripe, Z: z}, {X: w + 0.03, Y: shoulder, Z: z}, {X: w - 0.5, Y: deck, Z: z}, {X: 0.5, Y: deck, Z: z}, {Y: deck, Z: z},
		})
	}
	b.facets(s, func(row, column int) finish {
		length := cuts[row+1][0] - cuts[row][0]
		switch {
		case length == 0:
			return graphite
		case length < 0.05 && column < 7:
			return black
		case row < 3 && bands[column] == black && column < 2:
			return shaded
		case row < 3 && column == 8:
			return livery
		}
		return bands[column]
	})
	b.block(geom.At(1.15, 0.19, -2.9).Turned(0, -0.1, 0), 0.6, 0.15, 0.36, graphite)
	b.block(geom.At(1.15, 0.185, -3.08).Turned(0, -0.1, 0), 0.5, 0.06, 0.02, lamp)
	b.block(geom.At(1.2, 0.24, 3.21), 0.55, 0.06, 0.03, tailLamp)
	b.bar(geom.V(0.5, 0.15, 3), geom.V(0.5, 0.17, 3.36), 0.15, 0.13, steel)
	b.bar(geom.V(0.5, 0.15, 3), geom.V(0.5, 0.17, 3.37), 0.1, 0.1, black)
	b.block(geom.At(0.56, 0.55, 2.1), 1, 0.03, 0.85, black)
	for i := range 5 {
		b.block(geom.At(0.56, 0.57, 1.78+0.16*float32(i)).Turned(0, 0.4, 0), 0.94, 0.02, 0.09, steel)
	}
	for i := range 3 {
		x, z := 0.3+0.58*float32(i), 1.6*float32(i-1)+0.75
		b.block(geom.At(1.48, 0.41, z).Turned(0, 0, -0.53), 0.36, 0.08, 1.1, shaded)
		b.bar(geom.V(x, -0.15, -3.1), geom.V(x*1.1, -0.35, -4), 0.16, 0, blade)
		b.block(geom.At(1.76, -0.05, z-0.75).Turned(0, 0.6, 0), 0.06, 0.6, 0.3, hot)
		b.bar(geom.V(1.6, 0.25, z), geom.V(2.2, 0.65, z+0.25), 0.13, 0, blade)
	}
	b.block(geom.At(0.8, -0.18, -3.22).Turned(-0.12, 0.3, 0), 1.7, 0.5, 0.12, iron)
	b.block(geom.At(0.8, 0.08, -3.15).Turned(-0.12, 0.3, 0), 1.7, 0.1, 0.16, hot)
}

// facets lofts armour, each plate of which is shaded flat.
func (b *builder) facets(s sections, finishOf func(row, column int) finish) {
	for row := range len(s) - 1 {
		for column := range len(s[0]) - 1 {
			b.loft(sections{s[row][column : column+2], s[row+1][column : column+2]}, all(finishOf(row, column)))
		}
	}
}

// tracks adds a track in each of its steps, and the wheel that it runs on.
func (b *builder) tracks(by geom.Vec3) {
	const rollers = 6
	k := b.kind
	bottom := -k.RideHeight()
	top := 0.06 * by.Y
	width := 0.66 * by.X
	half, reach := (top-bottom)/2, 3.05*by.Z
	b.TrackMiddle, b.RollerRadius = geom.V(1.31*by.X, bottom+half, 0), min(0.72*half, 0.36*by.Z)
	if b.coarse {
		b.mirrored(func() {
			b.scaled(geom.V(1, 1, reach/half), func() {
				b.lathe(geom.Pose{At: b.TrackMiddle}.Mul(sideways), 8, latheStep{-width / 2, 0, black}, latheStep{-width / 2, 1.08 * half, black}, latheStep{width / 2, 1.08 * half, black}, latheStep{width / 2, 0, black})
			})
		})
		return
	}
	r, idler := b.RollerRadius, geom.V(0, half-trackThickness-b.RollerRadius, reach-b.RollerRadius)
	b.Rollers = []geom.Vec3{idler.Mul(geom.V(1, 1, -1))}
	for i := range rollers {
		b.Rollers = append(b.Rollers, geom.V(0, trackThickness+r-half, (idler.Z-1.9*r)*(2*float32(i)/(rollers-1)-1)))
	}
	b.Rollers = append(b.Rollers, idler)
	face := width/2 - 0.03
	tyre := black.in(Wheel)
	dish := steel.in(Wheel)
	b.lathe(sideways, 14, latheStep{-face, 0, tyre}, latheStep{-face, r, tyre}, latheStep{face, r, tyre}, latheStep{face, 0.82 * r, dish}, latheStep{face - 0.07, 0.6 * r, dish}, latheStep{face, 0.25 * r, alloy.in(Wheel)}, latheStep{face, 0, dish})
	for i := range 3 {
		b.block(geom.Pose{}.Turned(0, 2*math.Pi*float32(i)/3, 0).Mul(geom.At(face-0.04, 0.55*r, 0)), 0.05, 0.3*r, 0.22*r, tyre)
	}
	b.lathe(sideways, 8, latheStep{-face, 0, black.in(WheelBack)}, latheStep{-face, r, black.in(WheelBack)}, latheStep{face, r, black.in(WheelBack)})
	b.links(belt([]geom.Vec3{b.Rollers[0], b.Rollers[1], b.Rollers[rollers], idler}, r+trackThickness/2), width, half-trackThickness)
}

// links adds each step of a track: a band along a path, and cleats on it. Above some height it runs under the
// mudguard, where cleats would not show.
func (b *builder) links(path []geom.Vec3, width, coveredAbove float32) {
	const links = 56
	var length float32
	for i := range len(path) - 1 {
		length += path[i].Dist(path[i+1])
	}
	b.Link = length / links
	for phase := range Part(TrackSteps) {
		var band sections
		for i := range links {
			along := (float32(i) + float32(phase)/TrackSteps) * b.Link
			from, to := pointOn(path, along), pointOn(path, float32(math.Mod(float64(along+b.Link), float64(length))))
			link := geom.Pose{At: from.Lerp(to, 0.5)}.Turned(0, geom.Atan2(from.Y-to.Y, to.Z-from.Z), 0)
			corner := func(x, y float32) geom.Vec3 { return link.Apply(geom.V(x*width/2, y*trackThickness/4, 0)) }
			band = append(band, []geom.Vec3{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1), corner(-1, -1)})
			if link.At.Y < coveredAbove {
				b.cleat(link, width+0.03, graphite.in(Track+phase))
			}
		}
		b.loft(append(band, band[0]), all(black.in(Track+phase)))
	}
}

// cleat adds a ridge across the outside of a link. It is open toward the band, which covers it.
func (b *builder) cleat(link geom.Pose, width float32, f finish) {
	const root, crest = 0.2 * trackThickness, -0.7 * trackThickness
	cut := func(x, height float32) []geom.Vec3 {
		point := func(y, z float32) geom.Vec3 { return link.Apply(geom.V(x*width/2, y, z*b.Link/4)) }
		return []geom.Vec3{point(root, -1), point(height, -1), point(height, 1), point(root, 1)}
	}
	b.facets(sections{cut(1, root), cut(1, crest), cut(-1, crest), cut(-1, root)}, all(f))
}

// belt returns the closed path around some wheels, which are given backward along the bottom.
func belt(hubs []geom.Vec3, radius float32) (path []geom.Vec3) {
	const steps = 6
	outward := func(i int) geom.Vec3 {
		way := hubs[(i+1)%len(hubs)].Sub(hubs[i%len(hubs)]).Unit()
		return geom.V(0, -way.Z, way.Y)
	}
	for i, hub := range hubs {
		for n := range steps + 1 {
			path = append(path, hub.Along(outward(i+len(hubs)-1).Lerp(outward(i), float32(n)/steps).Unit(), radius))
		}
	}
	return append(path, path[0])
}

// pointOn returns the point so far along a path.
func pointOn(path []geom.Vec3, along float32) geom.Vec3 {
	for i := range len(path) - 1 {
		length := path[i].Dist(path[i+1])
		if along < length {
			return path[i].Lerp(path[i+1], along/length)
		}
		along -= length
	}
	return path[len(path)-1]
}

// turret adds a wedge around the pivot, with the gun in its front and an open hatch under the seat.
func (b *builder) turret(scale float32) {
	const roof = 0.36
	k := b.kind
	plate := painted.in(Turret)
	dark := lacquer.in(Turret)
	pale := shaded.in(Turret)
	foot := min((k.Size.Y/2-k.Pivot.Y)/scale, -0.2)
	// Each cut is its place, its width, and the heights of its underside and its top.
	cuts := [...][4]float32{{-1.6, 0, 0, 0}, {-1.6, 0.5, -0.06, 0.06}, {-0.7, 1.2, foot + 0.08, roof - 0.04}, {0.2, 1.3, foot + 0.08, roof}, {1.1, 1.22, foot + 0.1, roof}, {1.85, 0.9, -0.05, roof - 0.08}, {1.85, 0, 0.1, 0.1}}
	var s sections
	for _, c := range cuts {
		z := c[0]
		w := c[1]
		under := c[2]
		top := c[3]
		chine := geom.Lerp(under, top, 0.35)
		s = append(s, []geom.Vec3{{Y: under, Z: z}, {X: 0.82 * w, Y: under, Z: z}, {X: w, Y: chine, Z: z}, {X: 0.7 * w, Y: top, Z: z}, {X: 0.27 * min(w, 1), Y: top, Z: z}, {Y: top, Z: z}})
	}
	b.scaled(geom.V(scale, scale, scale), func() {
		b.lathe(geom.Pose{}.Turned(0, -math.Pi/2, 0), 16, latheStep{foot, 0.95, dark}, latheStep{foot + 0.15, 0.95, dark})
		b.mirrored(func() {
			b.facets(s, func(row, column int) finish {
				if row == 0 || row == len(cuts)-2 {
					return dark
				} else if column == 4 {
					return livery.in(Turret)
				}
				return [...]finish{dark, pale, plate, plate, plate}[column]
			})
			b.block(geom.At(1.2, 0.16, 0.75).Turned(0, 0.08, 0), 0.3, 0.3, 0.85, graphite.in(TurretTrim))
			for i := range 3 {
				from := geom.V(0.95, 0.1, -0.5+0.17*float32(i))
				b.bar(from, from.Add(geom.V(0.25, 0.2, -0.15)), 0.055, 0.055, steel.in(TurretTrim))
				from = geom.V(0.75, roof-0.05, 0.5+0.5*float32(i))
				b.bar(from, from.Add(geom.V(0.25, 0.65, 0.45)), 0.13, 0, blade.in(TurretHostileTrim))
			}
			b.bar(geom.V(0.6, roof-0.1, 1.65), geom.V(0.66, 1.5, 1.95), 0.014, 0.006, black.in(TurretTrim))
			b.block(geom.At(0.72, 0.1, -1.16).Turned(0.66, 0, 0), 0.12, 0.13, 0.9, hot.in(TurretHostileTrim))
			b.block(geom.At(1.36, 0.16, 0.75).Turned(0, 0.08, 0), 0.04, 0.16, 0.75, hot.in(TurretHostileTrim))
		})
		b.block(geom.At(0.58, roof, -0.62), 0.3, 0.2, 0.32, graphite.in(TurretTrim))
		b.block(geom.At(0.58, roof+0.02, -0.78), 0.22, 0.08, 0.02, coat(TurretTrim, 0x2a6c9cff))
	})
	hatch := k.Seat.Sub(k.Pivot).Flat().Raised(roof * scale)
	ring, well := graphite.in(TurretTrim), black.in(TurretTrim)
	b.lathe(geom.Pose{At: hatch}.Turned(0, -math.Pi/2, 0), 20, latheStep{-0.05, 0.48, ring}, latheStep{0.1, 0.44, steel.in(TurretTrim)}, latheStep{0.1, 0.37, well}, latheStep{0.01, 0.36, well}, latheStep{0.01, 0, well})
	b.lathe(geom.Pose{At: hatch.Add(geom.V(0, 0.26, 0.78))}.Turned(0, -0.95, 0), 20, latheStep{-0.03, 0, dark}, latheStep{-0.03, 0.38, plate}, latheStep{0.03, 0.34, plate}, latheStep{0.06, 0, plate})
	b.cannon(scale)
}

func (b *builder) cannon(scale float32) {
	muzzle := geom.V(0, 0, -4.2*scale)
	if len(b.kind.Guns) > 0 {
		muzzle = b.kind.Guns[0].Muzzle
	}
	dark := graphite.in(Gun)
	metal := steel.in(Gun)
	bore := black.in(Gun)
	length, r := geom.Abs(muzzle.Z), 0.1*scale
	b.lathe(geom.At(0, muzzle.Y, 0).Turned(math.Pi, 0, 0), 12,
		latheStep{0, 2.3 * r, dark}, latheStep{0.42 * length, 2 * r, bore}, latheStep{0.45 * length, 1.15 * r, metal}, latheStep{0.6 * length, 1.1 * r, dark}, latheStep{0.615 * length, 1.55 * r, dark},
		latheStep{0.7 * length, 1.55 * r, dark}, latheStep{0.715 * length, r, metal}, latheStep{0.9 * length, 0.95 * r, bore}, latheStep{0.91 * length, 1.5 * r, dark}, latheStep{length, 1.4 * r, alloy.in(Gun)},
		latheStep{length, 0.8 * r, bore}, latheStep{length - 0.3, 0, bore})
	b.block(geom.At(0, muzzle.Y, 0.3-length), 4.2*r, 1.6*r, 0.3, dark)
	for _, gun := range b.kind.Guns[min(1, len(b.kind.Guns)):] {
		b.mirrored(func() { b.bar(geom.V(gun.Muzzle.X, gun.Muzzle.Y, 0), gun.Muzzle, 0.06, 0.035, bore) })
	}
}
