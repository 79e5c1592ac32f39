package view

import (
	"image"
	"image/color"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// A bolt that comes at the eye does not move on the screen, so it is seen by its halo, which looms, and by the rings in
// its wake, which spread.
const (
	haloRadius = 0.16  // metres
	haloSpread = 0.056 // metres more for each metre from the camera
	ringGap    = 0.09  // seconds between the rings of the wake
	ringLife   = 0.36  // seconds
	ringRadius = 0.3   // metres, at a ring's end
	trailLife  = 0.4   // seconds
	trailParts = 6
)

// ownBoltAngle is the most radians that the player's own bolt covers, so that its target can be seen to dodge it.
const ownBoltAngle = 0.011

// outline is a ring's sprite, with a wider one to put behind it.
type outline struct{ line, shade scene.Sprite }

// bolts draws the bolts.
type bolts struct{ circle, diamond outline }

func newBolts(s *scene.Scene) bolts {
	add := func(width float32, radius func(x, y float32) float32) outline {
		return outline{s.Sprites.Add(ringSprite(radius, width)), s.Sprites.Add(ringSprite(radius, 1.9*width))}
	}
	return bolts{
		circle:  add(0.065, func(x, y float32) float32 { return geom.Sqrt(x*x + y*y) }),
		diamond: add(0.085, func(x, y float32) float32 { return geom.Abs(x) + geom.Abs(y) }),
	}
}

// ringSprite returns a white ring, whose shape is given by a measure of distance from the middle.
func ringSprite(radius func(x, y float32) float32, halfWidth float32) *image.NRGBA {
	const half, middle, soft = scene.SpriteSize / 2, 0.8, 0.03
	img := image.NewNRGBA(image.Rect(0, 0, scene.SpriteSize, scene.SpriteSize))
	for row := range scene.SpriteSize {
		for column := range scene.SpriteSize {
			r := radius((float32(column)+0.5)/half-1, (float32(row)+0.5)/half-1)
			alpha := geom.Ease(halfWidth+soft, halfWidth-soft, geom.Abs(r-middle))
			img.SetNRGBA(column, row, color.NRGBA{R: 255, G: 255, B: 255, A: uint8(255 * alpha)})
		}
	}
	return img
}

// boltPath is the line along which a bolt is drawn.
type boltPath struct {
	at, velocity geom.Vec3
	age          float32 // seconds
	camera       geom.Vec3
	lift         float32 // metres by which it is raised as it passes the camera
}

// ago returns where the bolt was drawn some seconds ago.
func (p *boltPath) ago(seconds float32) geom.Vec3 {
	const from, full = 7, 1.5 // metres from the camera
	at := p.at.Along(p.velocity, -min(seconds, p.age))
	return at.Raised(p.lift * geom.Ease(from, full, at.Dist(p.camera)))
}

// earLift returns the metres by which to raise a bolt that passes beside the chest, so that it passes the ear, and not
// behind the gun. A bolt that is in line with the body is never raised, so that it is dodged where it is seen.
func (p *boltPath) earLift() float32 {
	const ear, most = 0.04, 0.36 // metres above the eye; metres
	way := p.velocity.Unit()
	from := p.at.Sub(p.camera)
	miss := from.Along(way, -from.Dot(way))
	aside := miss.Flat().Len()
	return geom.Clamp(ear-miss.Y, 0, most) * geom.Ease(0.24, 0.4, aside) * geom.Ease(1.6, 1.1, aside)
}

// nearFade is 0 at the camera, where anything would fill the screen.
func (p *boltPath) nearFade(at geom.Vec3) float32 { return geom.Ease(0.12, 0.4, at.Dist(p.camera)) }

func (b *bolts) draw(f *plugins.Frame) {
	camera := f.Scene.Camera.Pose.At
	self := sim.Figures.Get(f.Now, f.Player)
	firstPerson := self != nil && self.Eye().Dist(camera) < 2*sim.LeanReach
	for e, bolt := range sim.Bolts.All(f.Now) {
		path := boltPath{at: f.Place(e).At, velocity: bolt.Velocity, camera: camera}
		path.age = path.at.Dist(bolt.Origin) / max(bolt.Velocity.Len(), 0.01)
		switch {
		case firstPerson && bolt.Shooter == f.Player:
			drawOwnBolt(f.Scene, &path)
		case sim.Allied(f.Now, bolt.Shooter, f.Player) && !f.Now.ModeRules().FriendlyFire:
			drawCore(f.Scene, &path, colour.Cyan, trailLife/2) // It cannot hurt the player, so it has no halo.
		case isInRow(f.Now, e, bolt):
			drawCore(f.Scene, &path, colour.Danger, trailLife/2)
		default:
			if firstPerson {
				path.lift = path.earLift()
			}
			b.drawSingle(f.Scene, &path, bolt.Marked)
		}
	}
}

// isInRow reports whether another bolt left the same muzzle at the same time.
func isInRow(s *sim.Snapshot, e sim.Entity, bolt *sim.Bolt) bool {
	const beside = 1 // metres
	for other, neighbour := range sim.Bolts.All(s) {
		if other != e && neighbour.Origin == bolt.Origin && neighbour.At(s.Tick()).Dist(bolt.At(s.Tick())) < beside {
			return true
		}
	}
	return false
}

func (b *bolts) drawSingle(s *scene.Scene, path *boltPath, marked bool) {
	shape, ink, size := b.circle, colour.Danger, float32(1)
	if marked {
		shape, ink, size = b.diamond, colour.Amber.Mix(colour.Danger, 0.15), 1.45
	}
	drawCore(s, path, ink, trailLife)

	at := path.ago(0)
	distance := at.Dist(path.camera)
	shape.draw(s, at, size*(haloRadius+haloSpread*min(distance, 30)), ink, geom.Ease(0.5, 1.4, distance))
	for age := ringGap * geom.Fract(path.age/ringGap); age < min(ringLife, path.age); age += ringGap {
		at := path.ago(age)
		left := 1 - age/ringLife
		distance := at.Dist(path.camera)
		radius := size * (1 - 0.55*left*left) * (ringRadius + 2.2*haloSpread*min(distance, 30))
		s.Particle(scene.Particle{Sprite: shape.line, At: at, Radius: radius, Colour: colour.White.Fade(0.9 * left * geom.Ease(0.5, 1.4, distance)), Glow: 2.2})
	}
}

func (o outline) draw(s *scene.Scene, at geom.Vec3, radius float32, ink colour.RGBA, alpha float32) {
	s.Particle(scene.Particle{Sprite: o.shade, At: at, Radius: radius, Colour: colour.Ink.Fade(0.85 * alpha), Glow: 1})
	s.Particle(scene.Particle{Sprite: o.line, At: at, Radius: radius, Colour: ink.Fade(alpha), Glow: 1.6})
}

// drawCore draws a bolt's glowing head, its tapering trail of some seconds, and its light.
func drawCore(s *scene.Scene, path *boltPath, ink colour.RGBA, trail float32) {
	head := path.ago(0)
	from := head
	for part := range trailParts {
		left := 1 - float32(part)/trailParts
		to := path.ago(trail * float32(part+1) / trailParts)
		if to != from {
			nearest := geom.Capsule{A: from, B: to}.Nearest(path.camera)
			s.Glow(scene.Glow{From: to, To: from, Radius: sim.BoltRadius * (0.2 + 0.8*left), Colour: ink.Fade((0.3 + 0.6*left) * path.nearFade(nearest))})
		}
		from = to
	}
	radius := 2*sim.BoltRadius + 0.5*haloSpread*min(head.Dist(path.camera), 15)
	s.Glow(scene.Glow{From: head, To: head, Radius: radius, Colour: ink.Fade(path.nearFade(head))})
	s.Light(scene.Light{At: head, Colour: ink, Strength: 1.6, Range: 5})
}

// drawOwnBolt draws the player's bolt as a small spark, with a thin trail that leads back to their gun.
func drawOwnBolt(s *scene.Scene, path *boltPath) {
	const trail = 0.2 // seconds
	head := path.at
	tail := path.ago(trail)
	tail = tail.Add(s.Camera.Pose.Turn.Rotate(geom.V(0.07, -0.06, 0)).Scale(tail.Dist(path.camera) + 1))
	radius := min(1.5*sim.BoltRadius, ownBoltAngle*head.Dist(path.camera))
	s.Glow(scene.Glow{From: tail, To: head, Radius: radius / 2, Colour: colour.Cyan.Fade(0.7)})
	s.Glow(scene.Glow{From: head, To: head, Radius: radius, Colour: colour.Cyan})
	s.Light(scene.Light{At: head, Colour: colour.Cyan, Strength: 0.6, Range: 3.5})
}
