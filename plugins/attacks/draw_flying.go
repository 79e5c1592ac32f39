package attacks

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// How walls and blades fly.
const (
	approachSpeed    = 5   // metres a second, once they have braked
	trueSizeWithin   = 6   // metres; further off they are magnified, so that they can be read
	maxMagnification = 2.6 // at 15 m or more
	coveredPresence  = 0.25
	passingFade      = 0.35 // seconds in which one that missed fades
	breakingFade     = 0.08 // likewise, for one that hit or was blocked
)

// A wall's size, in metres. It covers all that a head can reach, and little more, so that its gap is plainly to one side.
const (
	wallHalfWidth = 1.25
	wallTop       = 0.85
	wallBottom    = -1.25
	wallMargin    = 0.22 // at least, round the gap
	wallPanel     = 0.55 // about
	wallSeam      = 0.016
)

// A blade is half of a saw's disc. These are its radii in metres, between its teeth and at their tips.
const (
	bladeRadius    = 1.25
	bladeTipRadius = 1.5
	bladeTeeth     = 9
)

// distanceLeft returns how many metres a wall or a blade has still to fly. It covers most of the way at once and then
// comes on steadily, so that it is large for most of its flight, and its arrival can be timed.
func (p *pass) distanceLeft() float32 {
	flight := max(p.Arrives-p.Launched, 1).Seconds()
	whole := p.Origin.Dist(p.plane.At)
	speed := min(approachSpeed, whole/flight)
	share := geom.Clamp(p.left/flight, 0, 1)
	cubed := share * share * share
	return speed*min(p.left, flight) + (whole-speed*flight)*cubed*cubed
}

// flyingSheet returns the sheet on which a wall or a blade lies, and how much of it is left, from 0 to 1.
func (p *painter) flyingSheet(now *pass) (s sheet, presence float32) {
	distance := now.distanceLeft()
	presence = 1 + min(0, now.left)/passingFade
	if now.Outcome == sim.StrikeHit || now.Outcome == sim.StrikeBlocked {
		distance = max(0, distance)
		presence = 1 + min(0, now.left)/breakingFade
	}
	// Behind cover it fades to a trace, which still warns a player who is about to come out.
	presence *= geom.Lerp(1, coveredPresence, now.covered*geom.Ease(trueSizeWithin, 2, distance))
	scale := geom.Clamp(distance/trueSizeWithin, 1, maxMagnification)
	at := now.plane.At.Along(now.Origin.Sub(now.plane.At).Unit(), distance)
	return p.sheetAt(at.Raised(scale-1), now.plane, scale), presence // It is raised clear of the ground.
}

// panelOpacity is less close to the camera, where panels fill the view and the next step must show through them.
func (s sheet) panelOpacity(now *pass) float32 {
	const far, near, calm = 0.72, 0.28, 0.07
	least := float32(near)
	if now.calm {
		least = calm
	}
	return geom.Lerp(least, far, geom.Ease(0.3, 6, s.origin.Dist(s.scene.Camera.Pose.At)))
}

// panelInk is darker than the colour of danger, which would turn pale over a bright street.
func panelInk(opacity float32) colour.RGBA { return colour.Danger.Mix(0x000000ff, 0.25).Fade(opacity) }

func (s sheet) castLight(at geom.Vec3, presence float32) {
	s.scene.Light(scene.Light{At: s.place(at), Colour: colour.Danger, Strength: 0.7 * presence, Range: 4})
}

func (p *painter) drawWall(now *pass) {
	s, presence := p.flyingSheet(now)
	if presence <= 0 {
		return
	}
	gapLow, gapHigh := pointOf(now.A), pointOf(now.B)
	low := xy(min(-wallHalfWidth, gapLow.X-wallMargin), min(wallBottom, gapLow.Y-wallMargin))
	high := xy(max(wallHalfWidth, gapHigh.X+wallMargin), max(wallTop, gapHigh.Y+wallMargin))

	opacity := s.panelOpacity(now) * presence
	s.panels(low, xy(gapLow.X, high.Y), opacity)
	s.panels(xy(gapHigh.X, low.Y), high, opacity)
	s.panels(xy(gapLow.X, low.Y), xy(gapHigh.X, gapLow.Y), opacity)
	s.panels(xy(gapLow.X, gapHigh.Y), xy(gapHigh.X, high.Y), opacity)

	frame := s.width(0.035, 2.2) * presence
	s.border(low, high, s.width(0.025, 1.2)*presence, rimLayer, colour.Danger)
	s.border(gapLow.Sub(xy(frame, frame)), gapHigh.Add(xy(frame, frame)), 0.6*frame, rimLayer, colour.Ink)
	s.border(gapLow, gapHigh, frame, lineLayer, now.lineInk())

	// Chevrons come only from the sides that an upright head must leave, unless it is in the gap already.
	const size = 0.26
	middle := gapLow.Lerp(gapHigh, 0.5)
	row := geom.Clamp(0, gapLow.Y+size, gapHigh.Y-size)
	head := now.head()
	pointFrom := func(edge, way geom.Vec3, room float32) {
		s.chevrons(edge.Along(way, -2*frame), way, room-2*frame, size*presence, now)
	}
	if gapLow.X > min(0, head.Right)-sim.HeadRadius {
		pointFrom(xy(gapLow.X, row), xy(1, 0), gapLow.X-low.X)
	}
	if gapHigh.X < max(0, head.Right)+sim.HeadRadius {
		pointFrom(xy(gapHigh.X, row), xy(-1, 0), high.X-gapHigh.X)
	}
	if gapHigh.Y < sim.HeadRadius {
		pointFrom(xy(middle.X, gapHigh.Y), xy(0, -1), high.Y-gapHigh.Y)
	}
	if gapLow.Y > head.Up-sim.HeadRadius {
		pointFrom(xy(middle.X, gapLow.Y), xy(0, 1), gapLow.Y-low.Y)
	}
	s.castLight(xy(0, -0.5), presence)
}

// panels fills a rectangle with a grid of panels.
func (s sheet) panels(low, high geom.Vec3, opacity float32) {
	const most = 8 // to a side
	size := high.Sub(low)
	columns := int(geom.Clamp(size.X/wallPanel+0.5, 1, most))
	rows := int(geom.Clamp(size.Y/wallPanel+0.5, 1, most))
	cell := xy(size.X/float32(columns), size.Y/float32(rows))
	seam := xy(wallSeam/2, wallSeam/2)
	for column := range columns {
		for row := range rows {
			corner := low.Add(cell.Mul(xy(float32(column), float32(row))))
			shade := 1 - 0.14*float32((column+row)%2)
			s.rect(corner.Add(seam), corner.Add(cell).Sub(seam), panelLayer, panelInk(opacity*shade))
		}
	}
}

// chevrons draws a file of chevrons that run toward an edge, within some room behind it. They shrink once the head is clear.
func (s sheet) chevrons(edge, way geom.Vec3, room, size float32, now *pass) {
	const spacing, speed, most = 0.34, 0.7, 3 // metres, and metres a second
	run := min(room-size, most*spacing)
	for behind := spacing * (1 - geom.Fract(now.age*speed/spacing)); behind < run; behind += spacing {
		grown := min(1, 8*behind, 8*(run-behind))
		s.chevron(edge.Along(way, -behind), way, size*grown*(1-0.6*now.clear), now.lineInk())
	}
}

func (p *painter) drawBlade(now *pass) {
	flat, presence := p.flyingSheet(now)
	if presence <= 0 {
		return
	}
	// On this sheet the edge is the X axis, and the blade lies above it. Its origin is the nearest to the middle of a
	// head's reach, so that the blade covers the rest.
	a := pointOf(now.A)
	along := pointOf(now.B).Sub(a).Unit()
	s := flat.moved(a.Along(along, xy(0, -sim.DuckDepth/3).Sub(a).Dot(along)), along)

	opacity := flat.panelOpacity(now) * presence
	rim := s.width(0.025, 1.2) * presence
	for i := range bladeTeeth {
		from := spoke(float32(i) / (2 * bladeTeeth))
		to := spoke(float32(i+1) / (2 * bladeTeeth)).Scale(bladeRadius)
		tip := from.Scale(bladeTipRadius).Raised(rim)
		s.triangle(xy(0, 0), tip, to.Raised(rim), panelLayer, panelInk(opacity*(1-0.2*float32(i%2))))
		s.line(tip, to.Raised(rim), rim, rimLayer, colour.Danger)
	}

	edge := s.width(0.055, 3.6) * presence
	for _, end := range [...]float32{-1.2 * bladeTipRadius, 1.2 * bladeTipRadius} {
		s.triangle(xy(0, 1.6*edge), xy(end, 0), xy(0, 2.4*edge), rimLayer, colour.Ink)
		s.triangle(xy(0, 0), xy(end, 0), xy(0, 1.6*edge), lineLayer, now.lineInk())
	}
	s.chevrons(xy(0, 2.6*edge), xy(0, -1), bladeRadius-2.6*edge, 0.26*presence, now)
	s.castLight(xy(0, 0.4), presence)
}
