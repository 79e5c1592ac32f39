package display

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

// maxParticles is the particle limit for each quality. Smoke and dust leave a quarter of it to sparks and blasts.
var maxParticles = [...]int{scene.Low: 140, scene.Medium: 320, scene.High: 520}

// particleType describes a kind of particle. Units are metres and seconds.
type particleType struct {
	life                   float32
	scatter                float32 // speed in any direction
	drag, rise             float32
	startRadius, endRadius float32 // radius
	startColour, endColour colour.RGBA
	glow                   float32
	streak                 bool
}

var (
	tyreSmoke  = particleType{life: 1.1, scatter: 0.8, drag: 3, rise: 1.2, startRadius: 0.35, endRadius: 1, startColour: 0xf0f2f4c0, endColour: 0xe0e4e830}
	dust       = particleType{life: 1.3, scatter: 1, drag: 2.5, rise: 1, startRadius: 0.4, endRadius: 1.1, startColour: 0xb8a88880, endColour: 0xc8bca428}
	spray      = particleType{life: 0.8, scatter: 2, drag: 1, rise: -9, startRadius: 0.35, endRadius: 0.9, startColour: 0xffffffe0, endColour: 0xd8ecf450}
	steam      = particleType{life: 1.3, scatter: 0.4, drag: 2, rise: 3, startRadius: 0.15, endRadius: 0.6, startColour: 0x9a9ca4a0, endColour: 0xb4b8c030}
	soot       = particleType{life: 2.2, scatter: 0.6, drag: 1.6, rise: 4, startRadius: 0.25, endRadius: 1.1, startColour: 0x1e1c20d8, endColour: 0x55555c50}
	flames     = particleType{life: 0.5, scatter: 0.7, drag: 2, rise: 8, startRadius: 0.4, endRadius: 0.16, startColour: 0xffb048ff, endColour: 0xd8480cc0, glow: 6}
	fireball   = particleType{life: 0.9, scatter: 7, drag: 4.5, rise: 6, startRadius: 0.7, endRadius: 1.4, startColour: 0xffb450ff, endColour: 0x8c2808d0, glow: 7}
	blastSmoke = particleType{life: 3, scatter: 4.5, drag: 2.2, rise: 4, startRadius: 0.6, endRadius: 1.9, startColour: 0x1e1c20e0, endColour: 0x55555c60}
	spark      = particleType{life: 0.7, scatter: 8, drag: 1.2, rise: -11, startRadius: 0.035, endRadius: 0.015, startColour: 0xffc060ff, endColour: 0xff8a24ff, streak: true}
)

// particleSystem holds the smoke, dust, fire and sparks of all vehicles.
type particleSystem struct {
	cloud scene.Sprite
	seed  rand.PCG
	rng   *rand.Rand
	live  []particle
}

type particle struct {
	*particleType
	at, velocity geom.Vec3
	size, spin   float32
	left         float32 // the share of its life that remains
}

func (a *particleSystem) init(s *scene.Scene) {
	a.rng = rand.New(&a.seed)
	a.live = make([]particle, 0, maxParticles[scene.High])
	a.clear()
	a.cloud = s.Sprites.Add(a.paintCloud())
}

// clear removes all particles and reseeds the random numbers, so that a fight looks the same each time that it is
// shown.
func (a *particleSystem) clear() {
	a.live = a.live[:0]
	a.seed.Seed(1, 1)
}

// paintCloud generates the smoke sprite from overlapping soft blobs.
func (a *particleSystem) paintCloud() *image.NRGBA {
	const size, lumpRadius = scene.SpriteSize / 2, 0.42
	var lumps [18]geom.Vec3
	for i := range lumps {
		lumps[i] = geom.Heading(2.4*float32(i), 0).Scale(0.54 * geom.Sqrt(a.rng.Float32()))
	}
	img := image.NewNRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		at := geom.V(float32(i%size)+0.5, 0, float32(i/size)+0.5).Scale(2.0 / size).Sub(geom.V(1, 0, 1))
		depth := float32(0)
		for _, lump := range lumps {
			depth += geom.Ease(lumpRadius, 0, at.Dist(lump))
		}
		grey := uint8(170 + 85*min(depth/3, 1))
		img.SetNRGBA(i%size, i/size, color.NRGBA{R: grey, G: grey, B: grey, A: uint8(255 * depth / (depth + 0.5))})
	}
	return img
}

// randomVector returns a random vector, no longer than 1.
func (a *particleSystem) randomVector() geom.Vec3 {
	return geom.Heading(2*math.Pi*a.rng.Float32(), 2.6*(a.rng.Float32()-0.5)).Scale(0.3 + 0.7*a.rng.Float32())
}

// burst throws out some particles at once; half as many at the lowest quality.
func (a *particleSystem) burst(f *plugins.Frame, s *particleType, count int, at, velocity geom.Vec3, size float32) {
	if f.Scene.Quality == scene.Low {
		count = (count + 1) / 2
	}
	for range min(count, maxParticles[f.Scene.Quality]-len(a.live)) {
		a.live = append(a.live, particle{s, at, velocity.Along(a.randomVector(), s.scatter*size), size * (0.8 + 0.4*a.rng.Float32()), 2 * math.Pi * a.rng.Float32(), 1})
	}
}

// emit adds one particle of a steady stream, if there is room.
func (a *particleSystem) emit(f *plugins.Frame, s *particleType, at, velocity geom.Vec3, size float32) {
	if 4*len(a.live) < 3*maxParticles[f.Scene.Quality] {
		a.burst(f, s, 1, at, velocity, size)
	}
}

func (a *particleSystem) draw(f *plugins.Frame) {
	const calmGlow, streakSeconds = 1, 0.035
	for i := range a.live {
		m := &a.live[i]
		m.velocity = m.velocity.Raised(m.rise * f.Seconds).Scale(1 / (1 + m.drag*f.Seconds))
		m.at = m.at.Along(m.velocity, f.Seconds)
		m.left -= f.Seconds / m.life
		radius := m.size * geom.Lerp(m.endRadius, m.startRadius, m.left*m.left)
		// Near the eye a particle would hide the road, and cost a screenful of pixels.
		room := min((m.at.Dist(f.Scene.Camera.Pose.At)-0.5-2.5*radius)/(0.5+2*radius), 1)
		if room <= 0 || m.left <= 0 {
			continue
		}
		tint := m.endColour.Mix(m.startColour, m.left).Fade(room * min(1, 2*m.left))
		glow := m.glow * (0.1 + 0.9*m.left*m.left)
		if !f.Comfort.Flashes {
			glow = min(glow, calmGlow)
		}
		if m.streak {
			f.Scene.Glow(scene.Glow{From: m.at.Along(m.velocity, -streakSeconds), To: m.at, Radius: radius, Colour: tint})
		} else {
			f.Scene.Particle(scene.Particle{Sprite: a.cloud, At: m.at, Radius: radius, Spin: m.spin + m.left, Colour: tint, Glow: glow})
		}
	}
	a.live = slices.DeleteFunc(a.live, func(m particle) bool { return m.left <= 0 })
}
