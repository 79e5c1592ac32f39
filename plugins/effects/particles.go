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
	lowPuffScale = 0.8   // of their size, at the lowest quality
	maxCalmGlow  = 1     // at most, with flashes off
)

// particle is one spark, chip or puff in flight.
type particle struct {
	*emitter
	at, velocity geom.Vec3
	axis         geom.Vec3    // the direction in which it started from the burst's centre
	size         float32      // scales the emitter's radii
	age, life    float32      // seconds
	spin, turn   float32      // radians, and radians a second
	scale        [1]geom.Mat4 // a solid's joint, which the scene refers to
}

func (e *effects) emit(f *plugins.Frame, em *emitter, at, dir geom.Vec3, size float32) {
	if em.flash && !f.Comfort.Flashes {
		return
	}
	count, bulk := em.count, size
	if f.Scene.Quality == scene.Low {
		count = em.lowCount
		if em.solid == noSolid && em.look == puff {
			bulk *= lowPuffScale
		}
	}
	phase := e.between(0, 2*math.Pi)
	for i := range min(count, maxParticles-len(e.particles)) {
		scatter := e.direction(phase, i, count)
		if into := scatter.Dot(dir); into < 0 && em.along > em.out/2 { // it comes off a surface, and must not go into it
			scatter = scatter.Along(dir, -2*into)
		}
		start := scatter
		if em.count == 1 {
			start = dir
		}
		e.particles = append(e.particles, particle{
			emitter: em, axis: start, at: at.Along(start, em.offset*size),
			velocity: dir.Scale(em.along).Along(scatter, em.out).Scale(size * e.between(0.35, 1)),
			size:     bulk * e.between(0.7, 1.15), age: -em.delay, life: em.life * e.between(0.6, 1),
			spin: e.between(0, 2*math.Pi), turn: em.tumble * e.between(-1, 1),
		})
	}
}

// direction returns the unit vector of one of several particles. They follow a jittered Fibonacci spiral, so that even a
// few of them leave no side bare.
func (e *effects) direction(phase float32, i, count int) geom.Vec3 {
	const goldenAngle = 2.39996
	y := 2*(float32(i)+e.between(0.1, 0.9))/float32(count) - 1
	return geom.Heading(phase+goldenAngle*float32(i), 0).Scale(geom.Sqrt(1 - y*y)).Raised(y)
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
		radius := p.size * geom.Lerp(p.endRadius, p.startRadius, left*left*left*left)
		// Close to the eye a particle would hide the fight, and cost a screenful of pixels.
		room := (p.at.Dist(f.Scene.Camera.Pose.At) - 0.3 - 1.5*radius) / (0.4 + radius)
		if p.solid == ring { // It is hollow and lies low, so it hides nothing.
			room = 1
		}
		if room <= 0 || p.age < 0 {
			continue
		}
		if p.solid != noSolid {
			e.drawSolid(f, p, radius, min(1, room))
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
