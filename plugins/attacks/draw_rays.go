package attacks

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In metres.
const (
	markerDistance = 2.6 // before the target, at which a ray's path is marked, since a ray at the eye is seen as a dot
	rayOvershoot   = 8   // for which a ray goes on behind its target
	sightShortfall = 0.5 // before the target, at which a line of sight ends, so that it never fills their view
	reticleRadius  = 0.2
)

// In seconds.
const (
	laserBurn = 0.08 // for which a laser keeps its full width
	rayFade   = 0.2
)

// markerSheet returns a sheet between a target and their attacker, on which rays cross at their own offsets.
func (p *painter) markerSheet(origin geom.Vec3, plane geom.Pose) sheet {
	share := min(0.5, markerDistance/max(origin.Dist(plane.At), 0.01))
	return p.sheetAt(plane.At.Lerp(origin, share), plane, 1-share)
}

// sightLine draws the thin line by which a ray shows where it will go. It stops at cover.
func (p *painter) sightLine(from, to geom.Vec3, pixels float32, c *sim.Collision) {
	to = to.Along(from.Sub(to).Unit(), min(sightShortfall, from.Dist(to)/2))
	p.ray(from, c.Sweep(geom.Sweep{From: from, To: to}, sim.Sight).At, pixels, colour.Danger)
}

// muzzleGlow draws the glint by which a ray's shooter is found, with a size from 0 to 1.
func (p *painter) muzzleGlow(at geom.Vec3, size float32) {
	p.scene.Glow(scene.Glow{From: at, To: at, Radius: size * max(0.4, 12*p.pixel(at)), Colour: colour.Danger})
}

// drawRay draws a beam or a laser that fires through a point of the strike's plane, where its section is a circle.
func (p *painter) drawRay(now *pass, through sim.Offset, presence float32, c *sim.Collision) {
	s := p.sheetAt(now.plane.At, now.plane, now.Radius*presence)
	aim := now.plane.Apply(pointOf(through))
	way := aim.Sub(now.Origin).Unit()
	contact := c.Sweep(geom.Sweep{From: now.Origin, To: aim.Along(way, rayOvershoot)}, sim.Sight)
	length := contact.At.Sub(now.Origin)
	p.solid(p.rod, now.Origin, s.right, s.up, length, colour.Danger.Fade(0.75))
	// The white core is a glow, which is drawn over the rod. From inside the rod it would fill the view.
	camera := p.scene.Camera.Pose.At
	outside := geom.Ease(0, sim.HeadRadius, geom.Capsule{A: now.Origin, B: contact.At}.Nearest(camera).Dist(camera)-now.Radius)
	p.scene.Glow(scene.Glow{From: now.Origin, To: contact.At, Radius: 1.1 * now.Radius * presence, Colour: colour.Danger.Fade(outside)})
	p.muzzleGlow(now.Origin, 1.6*presence)
	if contact.Hit {
		p.muzzleGlow(contact.At, presence)
	}
	if !now.calm {
		p.scene.Light(scene.Light{At: now.Origin.Along(way, min(length.Len(), now.Origin.Dist(aim))-1), Colour: colour.Danger, Strength: 1.4 * presence, Range: 5})
	}
}

func (p *painter) drawBeam(now *pass, c *sim.Collision) {
	sweep := max(now.Ends-now.Arrives, 1).Seconds()
	swept := geom.Clamp(-now.left/sweep, 0, 1)
	presence := min(1, 1+(now.left+sweep)/rayFade)
	if presence <= 0 {
		return
	}
	p.drawBeamPath(now, swept, presence)
	if now.left <= 0 {
		p.drawRay(now, now.A.Lerp(now.B, swept), presence, c)
		return
	}
	charge := now.age / (now.age + now.left)
	p.sightLine(now.Origin, now.plane.Apply(pointOf(now.A)), 1.5+3*charge, c)
	p.sightLine(now.Origin, now.plane.Apply(pointOf(now.B)), 1.2, c)
	p.muzzleGlow(now.Origin, 0.4+0.6*charge)
}

// drawBeamPath marks the band that a beam has yet to sweep. The band fills from its rails inward as the beam charges.
func (p *painter) drawBeamPath(now *pass, swept, presence float32) {
	a, b := pointOf(now.A), pointOf(now.B)
	s := p.markerSheet(now.Origin, now.plane).moved(a, b.Sub(a).Unit())
	length := a.Dist(b)
	from := swept * length
	radius := now.Radius
	rail := min(s.width(0.022, 1.8), radius/3) * presence
	charged := radius * min(1, now.age/(now.age+now.left))
	for _, side := range [...]float32{-1, 1} {
		span := xy(length-from, 0)
		s.patch(xy(from, side*radius), span, xy(0, -side*charged), panelLayer, colour.Danger.Fade(0.45*presence))
		s.patch(xy(from, side*(radius-rail)), span, xy(0, -side*0.8*rail), rimLayer, colour.Danger)
		s.patch(xy(from, side*radius), span, xy(0, -side*rail), lineLayer, now.lineInk())
	}
	// Stripes, and not chevrons: everywhere else a chevron shows which way to go.
	const spacing, speed, stripe = 0.26, 0.6, 0.07 // metres, and metres a second
	for x := spacing * geom.Fract(now.age*speed/spacing); x < min(length-radius-stripe, 4*halfBeamPath); x += spacing {
		if x > from {
			s.patch(xy(x, rail-radius), xy(stripe*presence, 0), xy(radius, 2*(radius-rail)), rimLayer, colour.Danger)
		}
	}
	if now.left <= 0 {
		return
	}
	// Chevrons beside the band point out of it, on each side to which a head can go.
	for _, side := range [...]float32{-1, 1} {
		across := leftOf(b.Sub(a).Unit()).Scale(side)
		exit := a.Lerp(b, 0.5).Along(across, radius+sim.HeadRadius)
		if exit.Y > 0.1 || exit.Y < -sim.DuckDepth || geom.Abs(exit.X) > sim.LeanReach {
			continue
		}
		for _, out := range [...]float32{0.2, 0.36} {
			tip := xy(length/2, side*(radius+out))
			size := 0.13 * (1 - now.clear)
			s.outlinedChevron(tip, xy(0, side), size)
		}
	}
}

// outlinedChevron draws a chevron that shows against the sky and white walls.
func (s sheet) outlinedChevron(tip, way geom.Vec3, size float32) {
	for _, side := range [...]float32{-size, size} {
		arm := way.Scale(-0.6*size).Along(leftOf(way), side)
		s.patch(tip.Along(way, 0.2*size), arm.Scale(1.15), way.Scale(-0.85*size), rimLayer, colour.Ink)
	}
	s.chevron(tip, way, size, colour.White)
}

// drawLaser draws a laser that has locked: a closed reticle on which a ring closes, and then the shot.
func (p *painter) drawLaser(now *pass, c *sim.Collision) {
	if now.left <= 0 {
		if presence := min(1, 1+(now.left+laserBurn)/rayFade); presence > 0 {
			p.drawRay(now, now.A, presence, c)
		}
		return
	}
	charge := now.age / (now.age + now.left)
	p.sightLine(now.Origin, now.plane.Apply(pointOf(now.A)), 2+2*charge, c)
	p.muzzleGlow(now.Origin, 0.6+0.5*charge)

	s := p.markerSheet(now.Origin, now.plane).moved(pointOf(now.A), xy(1, 0))
	width := s.width(0.02, 1.8)
	s.ring(reticleRadius, 4, 0, 1, 2.2*width, rimLayer, colour.Danger)
	s.ring(reticleRadius, 4, 0, 1, width, lineLayer, now.lineInk())
	s.patch(xy(0, -reticleRadius), xy(reticleRadius, reticleRadius), xy(-reticleRadius, reticleRadius), panelLayer, colour.Danger.Fade(0.3))
	outer := reticleRadius * geom.Lerp(3.2, 1, charge)
	s.ring(outer, 24, 0, 1, width, rimLayer, colour.Danger)
	for i := range 4 {
		way := spoke(float32(i) / 4)
		s.line(way.Scale(reticleRadius), way.Scale(outer+0.08), width, rimLayer, colour.Danger)
	}
}

// drawSight draws a laser that still follows a head: open brackets that turn and close, until they meet as it locks.
func (p *painter) drawSight(origin geom.Vec3, plane geom.Pose, head sim.Offset, charge float32, c *sim.Collision) {
	const chin = 0.2 // metres below the eye; from the eye itself the line would be seen as a dot
	p.sightLine(origin, plane.Apply(pointOf(head)).Raised(-chin*(1-charge*charge)), 1.4, c)
	p.muzzleGlow(origin, 0.3+0.3*charge)

	s := p.markerSheet(origin, plane).moved(pointOf(head), xy(1, 0))
	open := (1 - charge) * (1 - charge)
	radius := reticleRadius * (1.7 + 2*open)
	width := s.width(0.03, 2.4)
	s.ring(radius, 4, 0.125+0.25*open, 0.45, 1.9*width, rimLayer, colour.White)
	s.ring(radius, 4, 0.125+0.25*open, 0.45, width, lineLayer, colour.Danger)
}
