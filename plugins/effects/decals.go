package effects

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxDecals    = 128
	fadingDecals = 24 // how many of the oldest fade, as the limit nears

	// In metres.
	minDecalRadius = 0.02
	flatTolerance  = 0.012 // how far a surface may fall away under a decal
	wallOffset     = 0.003
	floorOffset    = 0.022 // over the inlays that maps lay on their floors
)

// decalKind is the sprite and the size of a kind of decal.
type decalKind struct {
	look   look
	radius float32 // metres
}

var (
	bulletDecal = decalKind{hole, 0.11}
	scorchDecal = decalKind{scorch, 0.42}
	blastDecal  = decalKind{scorch, 1.2}
)

// decal is a bullet hole or a scorch mark on the map, drawn as a quad that lies just off the surface.
type decal struct {
	decalKind
	at, normal geom.Vec3
	spin       float32
}

// addDecal adds a decal, which it shrinks until it does not overhang its surface.
func (e *effects) addDecal(solid *sim.Collision, b decalKind, at, normal geom.Vec3) {
	b.radius *= e.between(0.8, 1.15)
	for !fitsSurface(solid, at, normal, b.radius) {
		b.radius *= 0.6
		if b.radius < minDecalRadius {
			return
		}
	}
	if len(e.decals) == maxDecals {
		e.decals = slices.Delete(e.decals, 0, 1)
	}
	lift := float32(wallOffset)
	if normal.Y > 0.99 {
		lift = floorOffset
	}
	e.decals = append(e.decals, decal{b, at.Along(normal, lift), normal, e.between(0, 2*math.Pi)})
}

// fitsSurface reports whether the map lies just behind the whole rim of a disc.
func fitsSurface(solid *sim.Collision, at, normal geom.Vec3, radius float32) bool {
	const probes = 8
	reach := radius / geom.Cos(math.Pi/probes) // to the corners of a polygon around the disc
	u, v := normal.Tangents()
	for i := range probes {
		angle := 2 * math.Pi * float32(i) / probes
		rim := at.Along(u, reach*geom.Cos(angle)).Along(v, reach*geom.Sin(angle))
		contact := solid.Sweep(geom.Sweep{From: rim.Along(normal, flatTolerance), To: rim.Along(normal, -flatTolerance)}, sim.Shots)
		if !contact.Hit || contact.Entity != 0 {
			return false
		}
	}
	return true
}

func (e *effects) drawDecals(f *plugins.Frame) {
	for i, d := range e.decals {
		spare := maxDecals - len(e.decals) + i + 1 // how many more decals it takes to evict this one
		f.Scene.Particle(scene.Particle{
			Sprite: e.sprites[d.look], At: d.at, Normal: d.normal, Radius: d.radius, Spin: d.spin,
			Colour: colour.White.Fade(float32(spare) / fadingDecals),
		})
	}
}
