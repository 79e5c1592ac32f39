// Package effects is the plugin that shows what shots and blasts do: sparks, dust,
// fire and smoke, brief lights, and marks on the map. It only listens and draws, so
// it is also an example of a plugin's player side.
package effects

import (
	"math/rand/v2"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	trailEvery  = 1.0 / 30 // seconds between a bolt's embers
	usualBlast  = 3.5      // metres: the radius that the explosion's sizes are given for
	facesLength = 1        // metres from the eye, within which a bolt ends unseen
)

// effects is all that is in the air or on the walls.
type effects struct {
	sprites atlas
	seed    rand.PCG
	dice    *rand.Rand
	motes   []mote
	flares  []flare
	marks   []mark
	trail   float32 // seconds since the bolts last shed embers
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	e := &effects{motes: make([]mote, 0, mostMotes), flares: make([]flare, 0, mostFlares), marks: make([]mark, 0, mostMarks)}
	e.dice = rand.New(&e.seed)
	return plugins.Plugin{Name: "effects", About: "sparks, smoke, explosions and bullet marks", Present: e.present, Draw: e.draw}
}

func (e *effects) present(c *plugins.Client) error {
	for i, picture := range pictures {
		e.sprites[i] = c.Scene.Sprites.Add(paint(picture))
	}
	return nil
}

func (e *effects) draw(f *plugins.Frame) {
	if f.Fresh {
		e.seed.Seed(1, 1) // so that a fight looks the same each time that it is shown
		e.motes = e.motes[:0]
		e.flares = e.flares[:0]
		e.marks = e.marks[:0]
		e.trail = 0
	}
	e.moveMotes(f.Seconds)
	e.dimFlares(f.Seconds)
	for _, event := range f.Events {
		e.react(f, event)
	}
	e.trailBolts(f)
	e.drawMarks(f)
	e.drawMotes(f)
	e.drawFlares(f)
}

func (e *effects) react(f *plugins.Frame, event sim.Event) {
	up := geom.V(0, 1, 0)
	switch v := event.(type) {
	case sim.Impact:
		e.impact(f, v)
	case sim.Hit:
		if !v.Player {
			e.setOff(f, &bulletOnRobot, v.At, v.From.Sub(v.At).Unit(), 1)
		}
	case sim.Kill:
		e.setOff(f, &robotDying, v.At, up, 1)
	case plugins.Blast:
		e.setOff(f, &explosion, v.At, up, geom.Clamp(v.Radius/usualBlast, 0.2, 3))
	case plugins.Shatter:
		e.setOff(f, &glassBreaking, v.At, geom.Vec3{}, 1)
	}
}

func (e *effects) impact(f *plugins.Frame, hit sim.Impact) {
	burst, blemish := &bulletOnWall, bulletMark
	if hit.Bolt {
		burst, blemish = &boltOnWall, scorchMark
	}
	if hit.On == 0 { // anything else may move or break, and leave the mark in the air
		e.addMark(f.Collision, blemish, hit.At, hit.Normal)
	} else if !hit.Bolt {
		burst = &bulletOnThing
	}
	if !hit.Bolt || hit.At.Dist(f.Scene.Camera.Pose.At) > facesLength {
		e.setOff(f, burst, hit.At, hit.Normal, 1)
	}
}

// setOff starts a burst, which is thrown one way and scaled by a size.
func (e *effects) setOff(f *plugins.Frame, b *burst, at, way geom.Vec3, size float32) {
	for i := range b.sprays {
		e.spray(f, &b.sprays[i], at, way, size)
	}
	e.addFlare(b.light, at.Along(way, 0.3), size)
}

func (e *effects) trailBolts(f *plugins.Frame) {
	e.trail += f.Seconds
	if e.trail < trailEvery {
		return
	}
	e.trail = min(e.trail-trailEvery, trailEvery)
	for entity, bolt := range sim.Bolts.All(f.Now) {
		e.spray(f, &boltEmbers, f.Place(entity).At, bolt.Velocity.Unit(), 1)
	}
}

// between returns a random number in a range.
func (e *effects) between(least, most float32) float32 {
	return geom.Lerp(least, most, e.dice.Float32())
}
