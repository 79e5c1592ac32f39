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

func (e *effects) emit(f *plugins.Frame, s *emitter, at, way geom.Vec3, size float32) {
	if s.flash && !f.Comfort.Flashes {
		return
	}
	count, bulk := s.count, size
	if f.Scene.Quality == scene.Low {
		count = s.lowCount
		if s.look == puff {
			bulk *= lowPuffScale
		}
	}
	for range min(count, maxParticles-len(e.particles)) {
		scatter := e.direction()
		if into := scatter.Dot(way); into < 0 && s.along > s.out/2 { // it comes off a surface, and must not go into it
			scatter = scatter.Along(way, -2*into)
		}
		start := scatter
		if s.count == 1 {
			start = way
		}
		e.particles = append(e.particles, particle{
			emitter: s, at: at.Along(start, s.offset*size),
			velocity: way.Scale(s.along).Along(scatter, s.out).Scale(size * e.between(0.35, 1)),
			size:     bulk * e.between(0.75, 1.15), life: s.life * e.between(0.6, 1),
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
		m := &e.particles[i]
		m.velocity = m.velocity.Raised(m.rise * seconds).Scale(1 / (1 + m.drag*seconds))
		m.at = m.at.Along(m.velocity, seconds)
		m.spin = m.spin + m.turn*seconds
		m.age = m.age + seconds
	}
	e.particles = slices.DeleteFunc(e.particles, func(m particle) bool { return m.age >= m.life })
}

func (e *effects) drawParticles(f *plugins.Frame) {
	for i := range e.particles {
		m := &e.particles[i]
		left := 1 - m.age/m.life
		radius := m.size * geom.Lerp(m.endRadius, m.startRadius, left*left)
		// Close to the eye a particle would hide the fight, and cost a screenful of pixels.
		room := (m.at.Dist(f.Scene.Camera.Pose.At) - 0.3 - 1.5*radius) / (0.4 + radius)
		if room <= 0 {
			continue
		}
		tint := m.endColour.Mix(m.startColour, left).Fade(min(1, room) * min(1, 2*left))
		if m.look == streak {
			f.Scene.Glow(scene.Glow{From: m.at.Along(m.velocity, -min(streakLength, m.age)), To: m.at, Radius: radius, Colour: tint})
			continue
		}
		glow := m.glow * (0.15 + 0.85*left*left)
		if !f.Comfort.Flashes {
			glow = min(glow, maxCalmGlow)
		}
		f.Scene.Particle(scene.Particle{Sprite: e.sprites[m.look], At: m.at, Radius: radius, Spin: m.spin, Colour: tint, Glow: glow})
	}
}
