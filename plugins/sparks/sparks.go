// Package sparks is the plugin that shows where shots land and robots die. It
// only listens and draws, so it is a small example of a plugin's player side.
package sparks

import (
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	gravity    = 12 // metres a second squared
	mostSparks = 600
)

// burst is a flash, and the sparks that fly from it. Units are metres and seconds.
type burst struct {
	sparks             int
	speed, life, flash float32
	tint               colour.RGBA
}

var (
	bulletOnWall  = burst{sparks: 6, speed: 4, life: 0.3, flash: 0.16, tint: colour.Cyan}
	boltOnWall    = burst{sparks: 14, speed: 5, life: 0.5, flash: 0.5, tint: colour.Danger}
	bulletOnRobot = burst{sparks: 9, speed: 6, life: 0.4, flash: 0.28, tint: colour.Amber}
	robotDying    = burst{sparks: 46, speed: 9, life: 0.9, flash: 1.7, tint: 0xffa030ff}
)

type spark struct {
	at, velocity      geom.Vec3 // a flash has no velocity
	age, life, radius float32
	tint              colour.RGBA
}

type shower []spark

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	return plugins.Plugin{Name: "sparks", About: "flashes and sparks where shots land", Draw: new(shower).draw}
}

func (s *shower) draw(f *plugins.Frame) {
	*s = slices.DeleteFunc(*s, func(p spark) bool { return f.Fresh || p.age >= p.life })
	for _, event := range f.Events {
		s.react(event, f.Scene.Camera.Pose.At)
	}
	for i := range *s {
		p := &(*s)[i]
		left := 1 - p.age/p.life
		f.Scene.Glow(scene.Glow{From: p.at.Along(p.velocity, -0.03), To: p.at, Radius: p.radius, Colour: p.tint.Fade(1.5 * left)})
		if p.velocity != (geom.Vec3{}) {
			p.velocity.Y -= gravity * f.Seconds
		}
		p.at, p.age = p.at.Along(p.velocity, f.Seconds), p.age+f.Seconds
	}
}

func (s *shower) react(event sim.Event, eye geom.Vec3) {
	switch e := event.(type) {
	case sim.Impact:
		if !e.Bolt {
			s.add(bulletOnWall, e.At, e.Normal)
		} else if e.At.Dist(eye) > 1 { // not in the player's face
			s.add(boltOnWall, e.At, e.Normal)
		}
	case sim.Hit:
		if !e.Player {
			s.add(bulletOnRobot, e.At, e.From.Sub(e.At).Unit())
		}
	case sim.Kill:
		s.add(robotDying, e.At, geom.V(0, 0.4, 0))
	}
}

func (s *shower) add(b burst, at, away geom.Vec3) {
	at = at.Along(away, 0.08)
	*s = append(*s, spark{at: at, life: b.life / 3.5, radius: b.flash, tint: b.tint})
	for range min(b.sparks, mostSparks-len(*s)) {
		scatter := geom.V(float32(rand.NormFloat64()), float32(rand.NormFloat64()), float32(rand.NormFloat64())).Unit()
		velocity := away.Add(scatter).Scale(b.speed * (0.3 + 0.5*rand.Float32()))
		*s = append(*s, spark{at: at, velocity: velocity, life: b.life * (0.5 + 0.5*rand.Float32()), radius: 0.03, tint: b.tint})
	}
}
