package show

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// mostMotes is how many there can be at once, by quality. Smoke and dust leave a quarter of them to sparks and blasts.
var mostMotes = [...]int{scene.Low: 140, scene.Medium: 320, scene.High: 520}

// stuff is a kind of mote. Units are metres and seconds.
type stuff struct {
	life        float32
	scatter     float32 // speed in any direction
	drag, rise  float32
	born, grown float32 // radius
	young, old  colour.RGBA
	glow        float32
	streak      bool
}

var (
	tyreSmoke = stuff{life: 1.1, scatter: 0.8, drag: 3, rise: 1.2, born: 0.35, grown: 1, young: 0xf0f2f4c0, old: 0xe0e4e830}
	dust      = stuff{life: 1.3, scatter: 1, drag: 2.5, rise: 1, born: 0.4, grown: 1.1, young: 0xb8a88880, old: 0xc8bca428}
	spray     = stuff{life: 0.8, scatter: 2, drag: 1, rise: -9, born: 0.35, grown: 0.9, young: 0xffffffe0, old: 0xd8ecf450}
	steam     = stuff{life: 1.3, scatter: 0.4, drag: 2, rise: 3, born: 0.15, grown: 0.6, young: 0x9a9ca4a0, old: 0xb4b8c030}
	soot      = stuff{life: 2.2, scatter: 0.6, drag: 1.6, rise: 4, born: 0.25, grown: 1.1, young: 0x1e1c20d8, old: 0x55555c50}
	flames    = stuff{life: 0.5, scatter: 0.7, drag: 2, rise: 8, born: 0.4, grown: 0.16, young: 0xffb048ff, old: 0xd8480cc0, glow: 6}
	fireball  = stuff{life: 0.9, scatter: 7, drag: 4.5, rise: 6, born: 0.7, grown: 1.4, young: 0xffb450ff, old: 0x8c2808d0, glow: 7}
	pall      = stuff{life: 3, scatter: 4.5, drag: 2.2, rise: 4, born: 0.6, grown: 1.9, young: 0x1e1c20e0, old: 0x55555c60}
	spark     = stuff{life: 0.7, scatter: 8, drag: 1.2, rise: -11, born: 0.035, grown: 0.015, young: 0xffc060ff, old: 0xff8a24ff, streak: true}
)

// air is the smoke, dust, fire and sparks of all vehicles.
type air struct {
	cloud scene.Sprite
	seed  rand.PCG
	dice  *rand.Rand
	motes []mote
}

type mote struct {
	*stuff
	at, velocity geom.Vec3
	size, spin   float32
	left         float32 // the share of its life
}

func (a *air) open(s *scene.Scene) {
	a.dice, a.motes = rand.New(&a.seed), make([]mote, 0, mostMotes[scene.High])
	a.clear()
	a.cloud = s.Sprites.Add(a.paintCloud())
}

// clear also starts the dice again, so that a fight looks the same each time that it is shown.
func (a *air) clear() {
	a.motes = a.motes[:0]
	a.seed.Seed(1, 1)
}

// paintCloud heaps soft lumps on each other.
func (a *air) paintCloud() *image.NRGBA {
	const size, lumpRadius = scene.SpriteSize / 2, 0.42
	var lumps [18]geom.Vec3
	for i := range lumps {
		lumps[i] = geom.Heading(2.4*float32(i), 0).Scale(0.54 * geom.Sqrt(a.dice.Float32()))
	}
	img := image.NewNRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		at, depth := geom.V(float32(i%size)+0.5, 0, float32(i/size)+0.5).Scale(2.0/size).Sub(geom.V(1, 0, 1)), float32(0)
		for _, lump := range lumps {
			depth += geom.Ease(lumpRadius, 0, at.Dist(lump))
		}
		grey := uint8(170 + 85*min(depth/3, 1))
		img.SetNRGBA(i%size, i/size, color.NRGBA{R: grey, G: grey, B: grey, A: uint8(255 * depth / (depth + 0.5))})
	}
	return img
}

// scattered returns a random vector, no longer than 1.
func (a *air) scattered() geom.Vec3 {
	return geom.Heading(2*math.Pi*a.dice.Float32(), 2.6*(a.dice.Float32()-0.5)).Scale(0.3 + 0.7*a.dice.Float32())
}

// burst throws out some motes at once; half as many at the lowest quality.
func (a *air) burst(f *plugins.Frame, s *stuff, count int, at, velocity geom.Vec3, size float32) {
	if f.Scene.Quality == scene.Low {
		count = (count + 1) / 2
	}
	for range min(count, mostMotes[f.Scene.Quality]-len(a.motes)) {
		a.motes = append(a.motes, mote{s, at, velocity.Along(a.scattered(), s.scatter*size), size * (0.8 + 0.4*a.dice.Float32()), 2 * math.Pi * a.dice.Float32(), 1})
	}
}

// puff adds one mote of a steady stream, if there is room.
func (a *air) puff(f *plugins.Frame, s *stuff, at, velocity geom.Vec3, size float32) {
	if 4*len(a.motes) < 3*mostMotes[f.Scene.Quality] {
		a.burst(f, s, 1, at, velocity, size)
	}
}

func (a *air) draw(f *plugins.Frame) {
	const calmGlow, streakSeconds = 1, 0.035
	for i := range a.motes {
		m := &a.motes[i]
		m.velocity = m.velocity.Raised(m.rise * f.Seconds).Scale(1 / (1 + m.drag*f.Seconds))
		m.at, m.left = m.at.Along(m.velocity, f.Seconds), m.left-f.Seconds/m.life
		radius := m.size * geom.Lerp(m.grown, m.born, m.left*m.left)
		// Near the eye a mote would hide the road, and cost a screenful of pixels.
		room := min((m.at.Dist(f.Scene.Camera.Pose.At)-0.5-2.5*radius)/(0.5+2*radius), 1)
		if room <= 0 || m.left <= 0 {
			continue
		}
		tint, glow := m.old.Mix(m.young, m.left).Fade(room*min(1, 2*m.left)), m.glow*(0.1+0.9*m.left*m.left)
		if !f.Comfort.Flashes {
			glow = min(glow, calmGlow)
		}
		if m.streak {
			f.Scene.Glow(scene.Glow{From: m.at.Along(m.velocity, -streakSeconds), To: m.at, Radius: radius, Colour: tint})
		} else {
			f.Scene.Particle(scene.Particle{Sprite: a.cloud, At: m.at, Radius: radius, Spin: m.spin + m.left, Colour: tint, Glow: glow})
		}
	}
	a.motes = slices.DeleteFunc(a.motes, func(m mote) bool { return m.left <= 0 })
}
