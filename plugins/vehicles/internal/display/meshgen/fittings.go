package meshgen

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// sideways is the pose whose Z axis is +X.
var sideways = geom.Pose{}.Turned(math.Pi/2, 0, 0)

func (c *car) wheel() {
	r := c.kind.WheelRadius
	// Its face is flush with the body, however narrow the track.
	face := geom.Clamp((c.kind.Size.X-c.kind.Track)/2, 0.3*r, 0.6*r)
	back := face - 0.75*r
	tyre := coat(Wheel, 0x1b1d22ff)
	rim := alloy.in(Wheel)
	dark := black.in(Wheel)
	if c.coarse {
		c.lathe(sideways, 8, latheStep{back, 0, tyre}, latheStep{back, r, tyre}, latheStep{face, r, tyre}, latheStep{face, 0.62 * r, steel.in(Wheel)}, latheStep{face, 0, tyre})
		return
	}
	c.lathe(sideways, 20, latheStep{back, 0, tyre}, latheStep{back, r, tyre}, latheStep{face - 0.05, r, tyre}, latheStep{face - 0.012, 0.94 * r, tyre}, latheStep{face, 0.76 * r, rim},
		latheStep{face, 0.7 * r, dark}, latheStep{face - 0.06, 0.66 * r, graphite.in(Wheel)}, latheStep{face - 0.06, 0.2 * r, rim}, latheStep{face, 0.17 * r, dark}, latheStep{face, 0, dark})
	for i := range c.spokes {
		spoke := geom.Pose{}.Turned(0, 2*math.Pi*float32(i)/float32(c.spokes), 0).Mul(geom.At(face-0.02, 0.43*r, 0).Turned(0, 0.16, 0))
		c.block(spoke, 0.03, 0.6*r, r/float32(c.spokes), rim)
	}
}

// fittings adds the small things on the right side.
func (c *car) fittings() {
	foot := c.section(c.windscreen[0] + 0.07)[ledge]
	mirror := foot.Add(geom.V(0.13, 0.08, 0))
	c.bar(foot, mirror, 0.02, 0.015, black)
	c.block(geom.Pose{At: mirror}.Turned(-0.25, 0, 0.1), 0.19, 0.09, 0.08, c.roof)
	c.block(geom.Pose{At: c.section(c.doors[1] - 0.045)[lampBand]}, 0.02, 0.025, 0.17, lacquer)
	tail := c.section(1)
	for _, x := range [...]float32{0.12, 0.36, 0.6} {
		c.block(geom.Pose{At: c.bowed(geom.V(x, tail[sill].Y, 0), 1).Add(geom.V(0, 0, -0.17))}, 0.02, 0.12, 0.36, graphite)
	}
	c.block(geom.At(0.1, (tail[flank].Y+tail[skirt].Y)/2, c.kind.Size.Z/2), 0.2, 0.1, 0.02, alloy)
}

func (c *car) spoiler() {
	deck := c.section(0.97)[rail]
	c.mirrored(func() {
		c.wing(all(lacquer), rib{geom.V(0, deck.Y+0.17, deck.Z), 0.3, 0.04}, rib{geom.V(deck.X+0.12, deck.Y+0.16, deck.Z-0.06), 0.26, 0.03})
		c.block(geom.At(deck.X+0.12, deck.Y+0.16, deck.Z+0.08), 0.015, 0.1, 0.32, painted)
		c.block(geom.At(0.42, deck.Y+0.08, deck.Z+0.08).Turned(0, 0.4, 0), 0.02, 0.19, 0.1, black)
		bonnet := c.section(0.14)
		c.block(geom.Pose{At: bonnet[roofMiddle].Lerp(bonnet[roofSide], 0.3)}.Turned(0.1, -0.12, 0), 0.16, 0.02, 0.3, lacquer)
	})
}

func (c *car) sunroof() {
	var s sections
	for t := c.windscreen[1] + 0.015; t < c.backlight[0]-0.02; t += 0.03 {
		top := c.section(t)
		s = append(s, []geom.Vec3{top[roofSide].Lerp(top[roofMiddle], 0.15).Raised(0.008), top[roofMiddle].Raised(0.008), top[crown].Raised(0.008)})
	}
	c.mirrored(func() { c.loft(s, all(lacquer)) })
}

func (c *car) rollBar() {
	k, nose := c.kind, c.section(0)
	front, back := c.section(c.bed[0] + 0.02)[ledge], c.section(c.bed[0] + 0.2)[ledge]
	top := geom.V(k.Size.X/2*c.roofWidth, k.Size.Y/2-0.06, front.Z)
	c.mirrored(func() {
		for _, from := range [...]geom.Vec3{front, back, {Y: top.Y, Z: top.Z}} {
			c.bar(from, top, 0.04, 0.04, black)
		}
		c.block(geom.At(k.Size.X/2, c.floor, 0), 0.16, 0.05, max(k.Wheelbase-2*k.WheelRadius-0.4, 0), steel)
		brow := c.section(c.windscreen[1] + 0.02)[roofMiddle]
		c.block(geom.At(0.28, brow.Y+0.03, brow.Z), 0.56, 0.07, 0.1, black)
		c.block(geom.At(0.27, brow.Y+0.03, brow.Z-0.05), 0.48, 0.035, 0.02, lamp)
		for _, share := range [...]float32{0.1, 0.45, 0.8} {
			y := geom.Lerp(nose[flank].Y, nose[lampBand].Y, share)
			c.bar(c.bowed(geom.V(0, y, 0), 0), c.bowed(geom.V(0.8*nose[flank].X, y, 0), 0).Add(geom.V(0, 0, -0.03)), 0.02, 0.02, alloy)
		}
		c.block(geom.At(0.3, c.floor+0.1, -k.Size.Z/2+0.06).Turned(-0.07, 0.4, 0), 0.62, 0.22, 0.1, steel)
	})
}

// cabin adds the dashboard, the seats and the steering wheel, around the driver's eye.
func (c *car) cabin() {
	const reach = 0.62 // metres from the eye to the dashboard
	eye, cowl := c.kind.Seat, c.section(c.windscreen[0])
	w, top := cowl[ledge].X, geom.Clamp(cowl[ledge].Y+0.03, eye.Y-0.3, eye.Y-0.24)
	face := max(eye.Z-reach-0.12, cowl[ledge].Z+0.15)
	outline := [...][2]float32{{c.floor, face - 0.3}, {top - 0.25, face - 0.05}, {top - 0.15, face + 0.03}, {top - 0.075, face + 0.03}, {top - 0.068, face + 0.028}, {top - 0.02, face}, {top, face - 0.08}}
	bands := [...]finish{padding, padding, leather, readout, padding, padding, padding}
	var s sections
	for _, p := range outline {
		s = append(s, []geom.Vec3{{Y: p[0], Z: p[1]}, {X: 0.8 * w, Y: p[0], Z: p[1] + 0.02}, {X: w, Y: p[0], Z: p[1] + 0.12}})
	}
	s = append(s, []geom.Vec3{cowl[crown], cowl[roofSide], cowl[ledge]})
	back := c.section(c.rise[len(c.rise)-1][0])[ledge]
	shelf := min(eye.Z+0.9, back.Z-0.1)
	c.mirrored(func() {
		c.loft(s, func(row, _ int) finish { return bands[row] })
		x := max(geom.Abs(eye.X), 0.3)
		c.block(geom.At(x, eye.Y-0.48, eye.Z+0.27).Turned(0, 0.2, 0), 0.48, 0.62, 0.13, leather)
		c.block(geom.At(x, eye.Y-0.08, eye.Z+0.34).Turned(0, 0.1, 0), 0.22, 0.17, 0.09, leather)
		c.block(geom.At(x, c.floor+0.14, eye.Z), 0.48, 0.14, 0.55, leather)
	})
	c.block(geom.At(0, (back.Y+c.floor)/2+0.02, (shelf+back.Z)/2), 2*(w-wellDepth), back.Y-c.floor-0.06, back.Z-shelf, padding)
	c.block(geom.At(0, back.Y-0.03, (shelf+back.Z)/2), 2*back.X-0.1, 0.04, back.Z-shelf, padding)
	c.block(geom.At(0, c.floor+0.2, eye.Z-0.3), 0.22, 0.3, 1, padding)

	c.display(geom.At(eye.X, top, face+0.04).Turned(0, -0.3, 0), 0.27, 0.1, true)
	c.display(geom.At(eye.X+0.42*sign(-eye.X), top-0.02, face+0.07).Turned(-0.3*sign(-eye.X), -0.3, 0), 0.26, 0.14, false)
	c.SteeringPose = geom.At(eye.X, top-0.065, face+0.16).Turned(0, -0.3, 0)
	c.bar(c.SteeringPose.Apply(geom.V(0, 0, -0.03)), c.SteeringPose.Apply(geom.V(0, 0, -0.25)), 0.035, 0.05, padding)
	c.steeringWheel()
}

func sign(x float32) float32 { return float32(math.Copysign(1, float64(x))) }

// display adds a lit panel that faces a pose's +Z, with two dials or else some bars.
func (b *builder) display(pose geom.Pose, width, height float32, dials bool) {
	b.block(pose, width+0.02, height+0.02, 0.02, padding)
	b.block(pose, width, height, 0.024, screen)
	if dials {
		for _, side := range [...]float32{-1, 1} {
			dial, r := pose.Mul(geom.At(side*width/4, 0, 0.014)), min(0.4*height, 0.2*width)
			b.lathe(dial, 20, latheStep{0, r, readout}, latheStep{0, 0.88 * r, readout})
			b.block(dial.Turned(0, 0, 0.3-0.7*side).Mul(geom.At(0, 0.35*r, 0)), 0.004, 0.7*r, 0.002, readout)
		}
		return
	}
	for i, share := range [...]float32{0.35, 0.7, 0.5, 0.8} {
		b.block(pose.Mul(geom.At(width*(share/2-0.42), height*(0.2*float32(i)-0.3), 0.013)), width*share, 0.05*height, 0.002, readout)
	}
}

func (b *builder) steeringWheel() {
	const radius, grip = 0.165, 0.016
	var outline []latheStep
	for i := range 9 {
		a := 2 * math.Pi * float32(i) / 8
		outline = append(outline, latheStep{-grip * geom.Cos(a), radius + grip*geom.Sin(a), black.in(SteeringWheel)})
	}
	b.lathe(geom.Pose{}, 28, outline...)
	b.block(geom.At(0, -0.01, 0), 2*radius, 0.035, 0.016, alloy.in(SteeringWheel))
	b.block(geom.At(0, -radius/2, 0), 0.04, radius, 0.014, alloy.in(SteeringWheel))
	b.block(geom.At(0, -0.01, 0), 0.12, 0.085, 0.035, graphite.in(SteeringWheel))
	b.block(geom.At(0, radius, 0), 0.014, 2.1*grip, 2.1*grip, readout.in(SteeringWheel))
}

// hostileTrim adds the right half of a ram, spikes and burning stripes.
func (c *car) hostileTrim() {
	k, front := c.kind, -c.kind.Size.Z/2
	w := k.Size.X / 2
	low := c.floor + 0.08
	high := c.section(0)[ledge].Y + 0.06
	for _, y := range [...]float32{low, high} {
		c.bar(geom.V(0, y, front-0.14), geom.V(0.95*w, y, front+0.08), 0.055, 0.055, iron)
	}
	for _, share := range [...]float32{0.17, 0.55, 0.93} {
		foot := geom.V(share*w, (low+high)/2, front-0.14+0.22*share)
		c.block(geom.Pose{At: foot}.Turned(0, 0.15, 0), 0.08, high-low+0.24, 0.12, hot)
		c.bar(foot, foot.Add(geom.V(0.1*share, 0, -0.45)), 0.07, 0, blade)
	}
	var stripe, side sections
	for t := float32(0.02); t < c.windscreen[0]; t += 0.02 {
		top := c.section(t)
		stripe = append(stripe, []geom.Vec3{top[roofSide].Lerp(top[roofMiddle], 0.3).Raised(0.012), top[roofSide].Lerp(top[roofMiddle], 0.65).Raised(0.012)})
	}
	for t := float32(0.04); t < 0.98; t += 0.02 {
		cut, out := c.section(t), geom.V(0.012, 0.004, 0)
		side = append(side, []geom.Vec3{cut[lampBand].Add(out), cut[shoulder].Add(out)})
	}
	c.loft(stripe, all(hot))
	c.loft(side, all(hot))
	for i := range 3 {
		foot := c.section(geom.Lerp(c.windscreen[1], c.backlight[0], float32(i)/2))[roofSide]
		c.bar(foot.Raised(-0.03), foot.Add(geom.V(0.08, 0.26, 0.18)), 0.06, 0, blade)
		foot = geom.V(w-0.03, c.floor+0.12, 0.45*float32(i-1))
		c.bar(foot, foot.Add(geom.V(0.3, 0, 0.12)), 0.06, 0, blade)
	}
}

// roofGun adds a small turret, and a post from there down to the body.
func (c *car) roofGun() {
	k := c.kind
	under := c.section(geom.InverseLerp(c.z(0), c.z(1), k.Pivot.Z))[crown].Y
	c.bar(geom.V(0, under-k.Pivot.Y-0.02, 0), geom.V(0, -0.04, 0), 0.15, 0.08, graphite.in(TurretTrim))
	c.mirrored(func() { c.block(geom.At(0.11, -0.01, 0.02), 0.07, 0.15, 0.26, painted.in(Turret)) })
	c.block(geom.At(0, 0, -0.02), 0.15, 0.12, 0.42, graphite.in(Gun))
	if len(k.Guns) > 0 {
		muzzle := k.Guns[0].Muzzle
		c.mirrored(func() {
			c.bar(geom.V(muzzle.X, muzzle.Y, 0), muzzle, 0.035, 0.025, steel.in(Gun))
			c.bar(muzzle.Add(geom.V(0, 0, 0.12)), muzzle, 0.04, 0.04, black.in(Gun))
		})
	}
}
