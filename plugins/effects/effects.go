// Package effects is the plugin that shows what shots and blasts do: particles (sparks, dust, fire and smoke), brief
// dynamic lights, and decals (bullet holes and scorch marks). It only listens and draws, so it is also an example of a
// plugin's player side.
package effects

import (
	"math/rand/v2"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	trailEvery           = 1.0 / 30 // seconds between a bolt's embers
	referenceBlastRadius = 3.5      // metres: the radius that the explosion's sizes are given for
	nearImpactRange      = 1        // metres from the eye, within which a bolt's impact has no burst
)

// effects holds the live particles, lights and decals.
type effects struct {
	sprites   atlas
	solids    [solidCount]scene.Object
	seed      rand.PCG
	rng       *rand.Rand
	particles []particle
	lights    []dynamicLight
	decals    []decal
	trail     float32 // seconds since the bolts last shed embers
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	e := &effects{particles: make([]particle, 0, maxParticles), lights: make([]dynamicLight, 0, maxLights), decals: make([]decal, 0, maxDecals)}
	e.rng = rand.New(&e.seed)
	return plugins.Plugin{Name: "effects", New: Plugin, About: "sparks, smoke, explosions and bullet marks", Present: e.present, Draw: e.draw}
}

func (e *effects) present(c *plugins.Client) error {
	for i, picture := range spriteFuncs {
		e.sprites[i] = c.Scene.Sprites.Add(paint(picture))
	}
	e.solids = addSolids(c.Scene)
	return nil
}

func (e *effects) draw(f *plugins.Frame) {
	if f.Fresh {
		e.seed.Seed(1, 1) // so that a fight looks the same each time that it is shown
		e.particles = e.particles[:0]
		e.lights = e.lights[:0]
		e.decals = e.decals[:0]
		e.trail = 0
	}
	e.moveParticles(f.Seconds)
	e.ageLights(f.Seconds)
	for _, event := range f.Events {
		e.react(f, event)
	}
	e.trailBolts(f)
	e.drawDecals(f)
	e.drawParticles(f)
	e.drawLights(f)
}

func (e *effects) react(f *plugins.Frame, event sim.Event) {
	up := geom.V(0, 1, 0)
	switch v := event.(type) {
	case sim.Impact:
		e.impact(f, v)
	case sim.Hit:
		if !v.Player {
			e.startBurst(f, &bulletOnRobot, v.At, v.From.Sub(v.At).Unit(), 1)
		}
	case sim.Kill:
		e.startBurst(f, &robotDying, v.At, up, 1)
	case plugins.Blast:
		if !v.Flameless {
			e.explode(f, v)
		}
	}
}

// explode shows a blast, and its shock wave and scorch mark if the ground is near.
func (e *effects) explode(f *plugins.Frame, b plugins.Blast) {
	const groundRange = 1.2 // metres, at the reference radius
	size := geom.Clamp(b.Radius/referenceBlastRadius, 0.2, 3)
	e.startBurst(f, &explosion, b.At, geom.V(0, 1, 0), size)
	ground := f.Collision.Sweep(geom.Sweep{From: b.At, To: b.At.Raised(-groundRange * size)}, sim.Shots)
	if ground.Hit && ground.Entity == 0 && ground.Normal.Y > 0 {
		e.emit(f, &groundBlast, ground.At.Along(ground.Normal, ringHeight*size), ground.Normal, size)
		e.addDecal(f.Collision, blastDecal, ground.At, ground.Normal)
	}
}

func (e *effects) impact(f *plugins.Frame, hit sim.Impact) {
	burst, decalKind := &bulletOnWall, bulletDecal
	if hit.Bolt {
		burst, decalKind = &boltOnWall, scorchDecal
	}
	if hit.On == 0 { // anything else may move or break, and leave the decal in the air
		e.addDecal(f.Collision, decalKind, hit.At, hit.Normal)
	} else if !hit.Bolt {
		burst = &bulletOnThing
	}
	if !hit.Bolt || hit.At.Dist(f.Scene.Camera.Pose.At) > nearImpactRange {
		e.startBurst(f, burst, hit.At, hit.Normal, 1)
	}
}

// startBurst starts a burst in a direction, scaled by a size.
func (e *effects) startBurst(f *plugins.Frame, b *burst, at, dir geom.Vec3, size float32) {
	for i := range b.emitters {
		e.emit(f, &b.emitters[i], at, dir, size)
	}
	e.addLight(b.light, at.Along(dir, 0.3), size)
}

func (e *effects) trailBolts(f *plugins.Frame) {
	e.trail += f.Seconds
	if e.trail < trailEvery {
		return
	}
	e.trail = min(e.trail-trailEvery, trailEvery)
	for entity, bolt := range sim.Bolts.All(f.Now) {
		// Embers would hide the target of the player's own bolt, and blur the shape of a marked one.
		if !bolt.Marked && (bolt.Shooter != f.Player || f.Player == 0) {
			e.emit(f, &boltEmbers, f.Place(entity).At, bolt.Velocity.Unit(), 1)
		}
	}
}

// between returns a random number in a range.
func (e *effects) between(least, most float32) float32 {
	return geom.Lerp(least, most, e.rng.Float32())
}
