package weapons

import (
	"image"
	"math/rand/v2"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const flameVariants = 3

// flashStyle is the shape of a muzzle flash: a flame along the barrel, and a fan of smaller ones beside it. Lengths are in
// metres, as they appear across the view.
type flashStyle struct {
	seconds    float32
	length     float32
	sides      int     // how many flames are on each side
	sideLength float32 // of those
	spread     float32 // radians from the barrel to the outermost
	ring       float32 // the radius of a ring that leaves the muzzle; optional
}

var (
	bulletFlash  = flashStyle{seconds: 0.05, length: 0.2, sides: 1, sideLength: 0.1, spread: 0.75}
	pelletFlash  = flashStyle{seconds: 0.07, length: 0.22, sides: 2, sideLength: 0.19, spread: 0.7}
	grenadeFlash = flashStyle{seconds: 0.09, length: 0.16, sides: 1, sideLength: 0.12, spread: 0.5, ring: 0.085}
	boltFlash    = flashStyle{seconds: 0.09, length: 0.19, ring: 0.06}
)

// flashOf returns the style that suits what a weapon fires.
func flashOf(w *plugins.Weapon) *flashStyle {
	switch {
	case w.Grenade != nil:
		return &grenadeFlash
	case w.BoltSpeed > 0:
		return &boltFlash
	case w.Pellets > 1:
		return &pelletFlash
	}
	return &bulletFlash
}

// sprites are the pictures of the muzzle flash and of the sight.
type sprites struct {
	flames        [flameVariants]scene.Sprite
	ring, reticle scene.Sprite
}

func addSprites(s *scene.Scene) (all sprites) {
	for i := range all.flames {
		all.flames[i] = s.Sprites.Add(flameSprite(uint64(i)))
	}
	all.ring = s.Sprites.Add(scene.PaintSprite(func(x, y float32) (float32, float32) {
		return 1, geom.Ease(0.07, 0.03, geom.Abs(geom.Sqrt(x*x+y*y)-0.82))
	}))
	all.reticle = s.Sprites.Add(scene.PaintSprite(func(x, y float32) (float32, float32) {
		r := geom.Sqrt(x*x + y*y)
		arcs := geom.Ease(0.08, 0.05, geom.Abs(r-0.8)) * geom.Ease(0.16, 0.2, min(geom.Abs(x), geom.Abs(y)))
		return 1, max(arcs, geom.Ease(0.16, 0.12, r))
	}))
	return all
}

// flameSprite returns a flame that points right from the middle of the left side. It is the union of some tongues, each a
// narrow kite, of which those further from the axis are shorter.
func flameSprite(seed uint64) *image.NRGBA {
	const root, edge = -0.88, 0.025
	var tongues [5]struct{ cos, sin, length, width float32 }
	rng := rand.New(rand.NewPCG(seed, 7))
	for i := range tongues {
		off := float32(i - len(tongues)/2)
		angle := 0.2*off + 0.14*(rng.Float32()-0.5)
		t := &tongues[i]
		t.cos, t.sin = geom.Cos(angle), geom.Sin(angle)
		t.length = 1.78 - geom.Abs(off)*(0.25+0.25*rng.Float32())
		t.width = t.length * (0.15 - 0.03*geom.Abs(off))
	}
	return scene.PaintSprite(func(x, y float32) (grey, alpha float32) {
		for _, t := range tongues {
			along := ((x-root)*t.cos + y*t.sin) / t.length
			aside := geom.Abs(y*t.cos - (x-root)*t.sin)
			inside := t.width*min(along/0.35, (1-along)/0.65) - aside
			alpha = max(alpha, geom.Ease(-edge/2, edge, inside)*(1-0.15*along))
		}
		return 1, alpha
	})
}

// muzzleFlash is the flash of the latest shot.
type muzzleFlash struct {
	shot uint64  // how many there have been, which seeds its shape
	left float32 // seconds
}

// draw draws the flash at a muzzle, whose pose is in camera space. It returns the colour that the flash lays over the gun.
func (m muzzleFlash) draw(s *scene.Scene, pictures *sprites, w *plugins.Weapon, muzzle geom.Pose) colour.RGBA {
	const (
		coreSize  = 0.7 // of a flame, for its white core
		endOnSize = 0.5 // of a flame, when the barrel is seen from straight behind
	)
	style, camera := flashOf(w), s.Camera.Pose
	strength := min(1, m.left/style.seconds)
	var rng rand.PCG
	rng.Seed(m.shot, m.shot*0x9e3779b97f4a7c15)
	vary := func(by float32) float32 { return by * (2*float32(rng.Uint64()>>40)/(1<<24) - 1) }

	// Billboards cannot be foreshortened, so the flames lie across the view, along the barrel as it is projected.
	ahead := muzzle.Apply(geom.V(0, 0, -1))
	projected := ahead.Scale(muzzle.At.Z / ahead.Z).Sub(muzzle.At)
	heading := geom.Atan2(projected.Y, projected.X)
	size := geom.Lerp(endOnSize, 1, geom.Ease(0.03, 0.1, projected.Len())) * (0.7 + 0.3*strength)
	sprite := func(picture scene.Sprite, angle, offset, radius float32, tint colour.RGBA, glow float32) {
		// The renderer draws a billboard nearer by its radius, so this moves it back behind the muzzle.
		at := muzzle.At.Along(geom.V(geom.Cos(angle), geom.Sin(angle), 0), offset)
		back := 1 + radius/at.Len()
		s.Particle(scene.Particle{Sprite: picture, At: camera.Apply(at.Scale(back)), Radius: radius * back, Spin: angle, Colour: tint, Glow: glow, Held: true})
	}
	sprite(0, heading, 0.25*style.length*size, 0.5*style.length*size, w.Colour.Fade(0.45*strength), 2)
	for i := -style.sides; i <= style.sides; i++ {
		angle, length := heading+vary(0.08), style.length
		if i != 0 {
			angle += style.spread*float32(i)/float32(style.sides) + vary(0.2)
			length = style.sideLength
		}
		radius := size * length / 2 * (0.85 + vary(0.2))
		flame := pictures.flames[rng.Uint64()%flameVariants]
		sprite(flame, angle, 0.8*radius, radius, w.Colour.Fade(2*strength), 2.2)
		sprite(flame, angle, 0.8*coreSize*radius, coreSize*radius, colour.White.Fade(2*strength), 5)
	}
	if style.ring > 0 {
		sprite(pictures.ring, heading, 0.05*(1-strength), style.ring*(1-0.5*strength), w.Colour.Fade(1.5*strength), 2.5)
	}

	// At the muzzle itself, the light would reach only faces that the player cannot see.
	lamp := camera.Apply(muzzle.Apply(geom.V(-0.08, 0.1, 0.08)))
	s.Light(scene.Light{At: lamp, Colour: w.Colour.Mix(colour.White, 0.25), Strength: 1.6 * strength, Range: 4})
	return w.Colour.Fade(0.015 * strength)
}
