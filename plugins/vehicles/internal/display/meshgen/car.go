package meshgen

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// span is a stretch of a car, in shares of its length from the nose.
type span [2]float32

func (s span) has(t float32) bool { return t > s[0] && t < s[1] }

// style holds the profile curves of a car. Each runs along it, from 0 at the nose to 1 at the tail.
type style struct {
	plan curve // the share of its full width
	belt curve // the height of its shoulder, as a share of the roof's
	rise curve // of the cabin: 0 at the shoulder, and 1 at the roof

	windscreen, backlight, sides, pillar, bed span
	doors                                     []float32 // where their edges are
	roof                                      finish
	roofWidth                                 float32 // as a share of the body's
	nose, tail                                float32 // metres by which the middle of each stands out from its corners
	spokes                                    int
	extras                                    func(*car)
}

var (
	coupe = style{
		plan:       curve{{0, 0.84}, {0.04, 0.93}, {0.16, 1}, {0.48, 0.965}, {0.8, 1}, {0.95, 0.96}, {1, 0.9}},
		belt:       curve{{0, 0.38}, {0.03, 0.46}, {0.16, 0.56}, {0.3, 0.55}, {0.5, 0.58}, {0.8, 0.68}, {0.96, 0.67}, {1, 0.65}},
		rise:       curve{{0.27, 0}, {0.37, 0.56}, {0.46, 0.92}, {0.57, 1}, {0.7, 0.84}, {0.82, 0.44}, {0.93, 0}},
		windscreen: span{0.27, 0.46}, backlight: span{0.68, 0.88}, sides: span{0.29, 0.76}, pillar: span{0.655, 0.67},
		doors: []float32{0.31, 0.64}, roof: lacquer, roofWidth: 0.7, nose: 0.27, tail: 0.14, spokes: 5, extras: (*car).spoiler,
	}
	saloon = style{
		plan:       curve{{0, 0.87}, {0.04, 0.95}, {0.16, 1}, {0.5, 0.985}, {0.82, 1}, {0.96, 0.95}, {1, 0.9}},
		belt:       curve{{0, 0.42}, {0.03, 0.5}, {0.16, 0.55}, {0.45, 0.575}, {0.8, 0.64}, {0.96, 0.645}, {1, 0.61}},
		rise:       curve{{0.24, 0}, {0.33, 0.56}, {0.41, 0.92}, {0.54, 1}, {0.72, 0.9}, {0.81, 0.52}, {0.89, 0}},
		windscreen: span{0.24, 0.41}, backlight: span{0.73, 0.875}, sides: span{0.26, 0.81}, pillar: span{0.555, 0.58},
		doors: []float32{0.295, 0.565}, roof: painted, roofWidth: 0.73, nose: 0.22, tail: 0.14, spokes: 9, extras: (*car).sunroof,
	}
	truck = style{
		plan:       curve{{0, 0.92}, {0.03, 0.97}, {0.15, 1}, {0.5, 0.98}, {0.82, 1}, {1, 0.97}},
		belt:       curve{{0, 0.52}, {0.025, 0.575}, {0.2, 0.61}, {0.6, 0.61}, {1, 0.61}},
		rise:       curve{{0.23, 0}, {0.29, 0.52}, {0.35, 0.93}, {0.42, 1}, {0.56, 0.99}, {0.585, 0.93}, {0.6, 0.5}, {0.615, 0}},
		windscreen: span{0.23, 0.35}, backlight: span{0.587, 0.61}, sides: span{0.245, 0.565}, pillar: span{0.47, 0.487}, bed: span{0.625, 0.985},
		doors: []float32{0.29, 0.478}, roof: painted, roofWidth: 0.78, nose: 0.14, tail: 0.04, spokes: 6, extras: (*car).rollBar,
	}
)

// The points of a car's section, from the middle of its floor. Each also names the band from there to the next.
const (
	underside = iota
	wellWall
	wellRoof
	sill
	skirt
	flank
	lampBand
	shoulder
	ledge
	window
	rail
	roofSide
	roofMiddle
	crown
)

const (
	archGap   = 0.055 // metres around a tyre
	wellDepth = 0.42
	doorGap   = 0.003 // as a share of the length
)

// car is a builder with a style.
type car struct {
	*builder
	*style
	floor, hub float32 // heights
}

func (b *builder) car(s *style) {
	k := b.kind
	c := &car{b, s, -k.Size.Y / 2, k.WheelRadius - k.RideHeight()}
	c.mirrored(c.body)
	c.wheel()
	if c.coarse {
		for i := range 4 {
			side, end := float32(i%2*2-1), float32(i/2*2-1)
			c.join(Trim, &c.Meshes[Wheel], geom.At(side*k.Track/2, c.hub, end*k.Wheelbase/2).Turned((1-side)*math.Pi/2, 0, 0))
		}
		return
	}
	c.Headlamp, c.TailLamp = c.section(0)[lampBand].Mul(geom.V(0.8, 1, 1.04)), c.section(1)[lampBand].Mul(geom.V(0.8, 1, 1.03))
	s.extras(c)
	c.mirrored(c.fittings)
	c.cabin()
	c.mirrored(c.hostileTrim)
	if k.Pivot != (geom.Vec3{}) {
		c.roofGun()
	}
}

// z returns where a share of the length lies, along the car's side.
func (c *car) z(t float32) float32 {
	return geom.Lerp(-c.kind.Size.Z/2+c.nose, c.kind.Size.Z/2-c.tail, t)
}

// stations returns where the body is cut: wherever its finish changes, closely around the wheels, and often enough between.
func (c *car) stations() []float32 {
	k, cuts := c.kind, []float32{0, 0.045, 0.96, 1}
	for _, s := range [...]span{c.windscreen, c.backlight, c.sides} {
		cuts = append(cuts, s[:]...)
	}
	if c.bed != (span{}) {
		cuts = append(cuts, c.bed[0], c.bed[0]+doorGap, c.bed[1]-doorGap, c.bed[1])
	}
	cuts = append(cuts, c.rise[3][0], c.rise[len(c.rise)-1][0])
	if !c.coarse {
		cuts = append(cuts, 0.012, 0.028, 0.988, c.pillar[0], c.pillar[1])
		for _, door := range c.doors {
			cuts = append(cuts, door, door+doorGap)
		}
	}
	length := c.z(1) - c.z(0)
	radius := k.WheelRadius + archGap
	steps := c.detail(10, 3)
	for _, axle := range [...]float32{-k.Wheelbase / 2, k.Wheelbase / 2} {
		cuts = append(cuts, (axle-radius-0.02-c.z(0))/length, (axle+radius+0.02-c.z(0))/length)
		for i := range steps + 1 {
			cuts = append(cuts, (axle+0.999*radius*geom.Cos(math.Pi*float32(i)/float32(steps))-c.z(0))/length)
		}
	}
	for i := range c.detail(24, 0) {
		t := float32(i) / 24
		if !slices.ContainsFunc(cuts, func(cut float32) bool { return geom.Abs(cut-t) < 0.018 }) {
			cuts = append(cuts, t)
		}
	}
	slices.Sort(cuts)
	return slices.Compact(slices.DeleteFunc(cuts, func(t float32) bool { return t < 0 || t > 1 }))
}

// section returns the right half of the body at a share of its length.
func (c *car) section(t float32) []geom.Vec3 {
	k, z := c.kind, c.z(t)
	radius, fromAxle := k.WheelRadius+archGap, geom.Abs(geom.Abs(z)-k.Wheelbase/2)
	w := k.Size.X / 2 * c.plan.at(t)
	floor := c.floor + 0.05*geom.Ease(0.08, 0, t) + 0.12*geom.Ease(0.88, 1, t)
	edge, lip := floor, floor+0.1*k.Size.Y
	if fromAxle < radius {
		edge = max(floor, c.hub+geom.Sqrt(radius*radius-fromAxle*fromAxle))
		lip = max(lip, edge+0.03)
	}
	wing := geom.Ease(2.4*radius, 0, fromAxle) // a wing swells over a wheel that would not fit under the shoulder
	line := c.floor + k.Size.Y*c.belt.at(t)
	belt := max(line, geom.Lerp(line, c.hub+radius+0.11, wing))
	waist := 0.045 * geom.Ease(radius, 2.2*radius, fromAxle) * geom.Ease(0.1, 0.3, min(t, 1-t))

	rise := geom.Clamp(c.rise.at(t), 0, 1)
	roof := geom.Lerp(line+0.035, k.Size.Y/2-0.04, rise)
	half := geom.Lerp(w-0.2, k.Size.X/2*c.roofWidth, rise)
	eaves := max(belt+0.022, roof-0.05*rise-0.008)
	points := []geom.Vec3{
		{Y: floor}, {X: w - wellDepth, Y: floor}, {X: w - wellDepth, Y: edge}, {X: w - 0.025, Y: edge}, {X: w - 0.005, Y: lip},
		{X: w - waist, Y: max(geom.Lerp(floor, belt, 0.5), lip+0.008)}, {X: w, Y: max(belt-0.125, lip+0.016)}, {X: w - 0.018, Y: max(belt-0.07, lip+0.03)},
		{X: w - 0.07, Y: belt - 0.008}, {X: w - 0.125, Y: belt + 0.015},
		{X: half + 0.03, Y: eaves}, {X: half - 0.03, Y: max(roof, belt+0.02)}, {X: half * 0.42, Y: roof + 0.032}, {Y: roof + 0.04},
	}
	if c.bed.has(t) {
		for i := rail; i <= crown; i++ {
			points[i].Y = min(belt, c.hub+radius+0.02)
		}
		points[rail].X = w - 0.14
	}
	for i := range points {
		points[i].Z = z
		points[i] = c.bowed(points[i], t)
	}
	return points
}

// bowed rounds the ends of the car and its windscreen, as they are seen from above.
func (c *car) bowed(p geom.Vec3, t float32) geom.Vec3 {
	across := p.X / (c.kind.Size.X / 2 * c.plan.at(t))
	p.Z = c.z(t) + (1-across*across)*(c.tail*geom.Ease(0.6, 1, t)-c.nose*geom.Ease(0.7, 0, t))
	return p
}

// panel returns the finish of a band of the body, at a share of its length.
func (c *car) panel(t float32, band int) finish {
	shut := slices.ContainsFunc(c.doors, func(door float32) bool { return span{door, door + doorGap}.has(t) })
	switch {
	case band <= sill:
		return black
	case band == lampBand && t < 0.045:
		return lamp
	case band == lampBand && t > 0.96:
		return tailLamp
	case band < window && shut && !c.coarse:
		return lacquer
	case band >= window && c.bed.has(t):
		return graphite
	case band == window && c.sides.has(t):
		if c.pillar.has(t) && !c.coarse {
			return lacquer
		}
		return glazed
	case band > rail && (c.windscreen.has(t) || c.backlight.has(t)):
		return glazed
	case band >= rail && (span{c.windscreen[0], c.backlight[0]}).has(t):
		return c.roof
	}
	return painted
}

func (c *car) body() {
	cuts, bands := c.stations(), []int{underside, wellWall, wellRoof, sill, skirt, flank, lampBand, shoulder, ledge, window, rail, roofSide, roofMiddle, crown}
	if c.coarse {
		bands = []int{wellWall, wellRoof, sill, skirt, lampBand, shoulder, window, rail, roofSide, crown}
	}
	var s sections
	for _, t := range cuts {
		full := c.section(t)
		var row []geom.Vec3
		for _, band := range bands {
			row = append(row, full[band])
		}
		s = append(s, row)
	}
	middle := func(row int) float32 { return (cuts[row] + cuts[row+1]) / 2 }
	c.loft(s, func(row, column int) finish { return c.panel(middle(row), bands[column]) })
	c.fascia(0, lamp)
	c.fascia(1, tailLamp)
	if c.coarse {
		return
	}
	inside := span{c.windscreen[0] - 0.04, c.rise[len(c.rise)-1][0]}
	c.loft(s.innerSurface(0), func(row, column int) finish {
		switch band := crown - 1 - column; {
		case !inside.has(middle(row)) || c.panel(middle(row), band) == glazed:
			return nothing
		case band == shoulder:
			return leather
		case band < window:
			return padding
		}
		return lining
	})
}

// fascia closes the nose, at 0, or the tail, at 1.
func (c *car) fascia(t float32, light finish) {
	rim := c.section(t)
	var s sections
	for band := sill; band <= ledge; band++ {
		var row []geom.Vec3
		for _, top := range rim[ledge:] {
			p := top
			if band < ledge {
				p = c.bowed(geom.V(rim[band].X*top.X/rim[ledge].X, rim[band].Y, 0), t)
			}
			row = append(row, p)
		}
		if t == 1 {
			slices.Reverse(row)
		}
		s = append(s, row)
	}
	c.loft(s, func(row, column int) finish {
		if t == 1 {
			column = crown - ledge - 1 - column
		}
		switch band, inner := sill+row, ledge+column >= roofSide; {
		case band == sill, band == skirt && inner && t == 0:
			return black
		case band == lampBand:
			return light
		case band == flank && inner && (t == 1) == (c.bed == span{}):
			return lacquer
		}
		return painted
	})
}
