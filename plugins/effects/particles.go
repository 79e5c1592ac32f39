package effects

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const (
	maxParticles = 900
	streakLength = 0.035 // seconds of its flight
	lowPuffScale = 0.7   // of their size, at the lowest quality
	maxCalmGlow  = 1     // at most, with flashes off
)

// particle is one spark, chip or puff in flight.
type particle struct {
	*emitter
	at, velocity geom.Vec3
	size         float32 // scales the emitter's radii
	age, life    float32 // seconds
	spin, turn   float32 // radians, and radians a second
}

func (e *effects) emit(f *plugins.Frame, em *emitter, at, dir geom.Vec3, size float32) {
	if em.flash && !f.Comfort.Flashes {
		return
	}
	count, bulk := em.count, size
	if f.Scene.Quality == scene.Low {
		count = em.lowCount
		if em.look == puff {
			bulk *= lowPuffScale
		}
	}
	for range min(count, maxParticles-len(e.particles)) {
		scatter := e.direction()
		if into := scatter.Dot(dir); into < 0 && em.along > em.out/2 { // it comes off a surface, and must not go into it
			scatter = scatter.Along(dir, -2*into)
		}
		start := scatter
		if em.count == 1 {
			start = dir
		}
		e.particles = append(e.particles, particle{
			emitter: em, at: at.Along(start, em.offset*size),
			velocity: dir.Scale(em.along).Along(scatter, em.out).Scale(size * e.between(0.35, 1)),
			size:     bulk * e.between(0.75, 1.15), life: em.life * e.between(0.6, 1),
			spin: e.between(0, 2*math.Pi), turn: e.between(-1, 1),
		})
	}
}

// direction returns a uniformly distributed random unit vector.
func (e *effects) direction() geom.Vec3 {
	y := e.between(-1, 1)
	return geom.Heading(e.between(0, 2*math.Pi), 0).Scale(geom.Sqrt(1 - y*y)).Raised(y)
}

func (e *effects) moveParticles(seconds float32) {
	for i := range e.particles {
		p := &e.particles[i]
		p.velocity = p.velocity.Raised(p.rise * seconds).Scale(1 / (1 + p.drag*seconds))
		p.at = p.at.Along(p.velocity, seconds)
		p.spin += p.turn * seconds
		p.age += seconds
	}
	e.particles = slices.DeleteFunc(e.particles, func(p particle) bool { return p.age >= p.life })
}

func (e *effects) drawParticles(f *plugins.Frame) {
	for i := range e.particles {
		p := &e.particles[i]
		left := 1 - p.age/p.life
		radius := p.size * geom.Lerp(p.endRadius, p.startRadius, left*left)
		// Close to the eye a particle would hide the fight, and cost a screenful of pixels.
		room := (p.at.Dist(f.Scene.Camera.Pose.At) - 0.3 - 1.5*radius) / (0.4 + radius)
		if room <= 0 {
			continue
		}
		tint := p.endColour.Mix(p.startColour, left).Fade(min(1, room) * min(1, 2*left))
		if p.look == streak {
			f.Scene.Glow(scene.Glow{From: p.at.Along(p.velocity, -min(streakLength, p.age)), To: p.at, Radius: radius, Colour: tint})
			continue
		}
		glow := p.glow * (0.15 + 0.85*left*left)
		if !f.Comfort.Flashes {
			glow = min(glow, maxCalmGlow)
		}
		f.Scene.Particle(scene.Particle{Sprite: e.sprites[p.look], At: p.at, Radius: radius, Spin: p.spin, Colour: tint, Glow: glow})
	}
}
