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
	mostMarks   = 128
	fadingMarks = 24 // the oldest, when there are so many

	// In metres.
	smallestMark = 0.02
	flatEnough   = 0.012 // how far a surface may fall away under a mark
	wallLift     = 0.003
	floorLift    = 0.022 // over the inlays that maps lay on their floors
)

// blemish is a kind of mark.
type blemish struct {
	look   look
	radius float32 // metres
}

var (
	bulletMark = blemish{hole, 0.11}
	scorchMark = blemish{scorch, 0.42}
)

type mark struct {
	blemish
	at, normal geom.Vec3
	spin       float32
}

// addMark makes a mark as large as its surface has room for.
func (e *effects) addMark(solid *sim.Collision, b blemish, at, normal geom.Vec3) {
	b.radius *= e.between(0.8, 1.15)
	for !backed(solid, at, normal, b.radius) {
		b.radius *= 0.6
		if b.radius < smallestMark {
			return
		}
	}
	if len(e.marks) == mostMarks {
		e.marks = slices.Delete(e.marks, 0, 1)
	}
	lift := float32(wallLift)
	if normal.Y > 0.99 {
		lift = floorLift
	}
	e.marks = append(e.marks, mark{b, at.Along(normal, lift), normal, e.between(0, 2*math.Pi)})
}

// backed reports whether the map lies just behind the whole rim of a disc.
func backed(solid *sim.Collision, at, normal geom.Vec3, radius float32) bool {
	const probes = 8
	reach := radius / geom.Cos(math.Pi/probes) // to the corners of a polygon around the disc
	u, v := normal.Tangents()
	for i := range probes {
		angle := 2 * math.Pi * float32(i) / probes
		rim := at.Along(u, reach*geom.Cos(angle)).Along(v, reach*geom.Sin(angle))
		contact := solid.Sweep(geom.Sweep{From: rim.Along(normal, flatEnough), To: rim.Along(normal, -flatEnough)}, sim.Shots)
		if !contact.Hit || contact.Entity != 0 {
			return false
		}
	}
	return true
}

func (e *effects) drawMarks(f *plugins.Frame) {
	for i, m := range e.marks {
		spare := mostMarks - len(e.marks) + i + 1 // more marks, until this one makes way
		f.Scene.Particle(scene.Particle{
			Sprite: e.sprites[m.look], At: m.at, Normal: m.normal, Radius: m.radius, Spin: m.spin,
			Colour: colour.White.Fade(float32(spare) / fadingMarks),
		})
	}
}
