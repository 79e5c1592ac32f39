package bot

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	cellSize  = 4
	stride    = 0.8
	lookAhead = 20 // strides
	lureLife  = 4
)

// explorer is what a bot remembers of where it has been.
type explorer struct {
	visits   map[cell]float32 // seconds spent
	yaw      float32
	rethinks sim.Tick
	lure     geom.Vec3 // where an enemy was last seen
	lured    sim.Tick  // until when that draws it
}

type cell [2]int

func cellOf(p geom.Vec3) cell {
	return cell{int(math.Floor(float64(p.X / cellSize))), int(math.Floor(float64(p.Z / cellSize)))}
}

// explore walks toward open ground that it has not trodden.
func (b *Bot) explore() {
	const ways = 16
	x, tick, feet := &b.legs, b.now.Tick(), sim.Places.Get(b.now, b.self).At
	x.visits[cellOf(feet)] += sim.TickSeconds
	if tick >= x.rethinks {
		best, first := float32(-1), b.dice.Float32()
		for i := range ways {
			yaw := 2 * math.Pi * (first + float32(i)) / ways
			if worth := b.worth(feet, geom.Heading(yaw, 0)); worth > best {
				best, x.yaw = worth, yaw
			}
		}
		x.rethinks = tick + sim.Ticks(0.5)
	}
	if b.turn(x.yaw, 0) < 0.5 {
		b.command.Forward = sim.AxisOf(1)
	}
}

// worth scores a direction by how much new ground can be walked along it.
func (b *Bot) worth(feet, way geom.Vec3) (worth float32) {
	const waist, deepestDrop = 1.15, 3 // the box passes over steps
	half, start := geom.V(0.4, 0.55, 0.4), feet
	for range lookAhead {
		from := feet.Raised(waist)
		ahead := b.solid.Sweep(geom.Sweep{From: from, To: from.Along(way, stride), Half: half}, sim.Movement)
		ground := b.solid.Sweep(geom.Sweep{From: ahead.At, To: ahead.At.Raised(-deepestDrop), Half: half}, sim.Movement)
		if ahead.Hit && ahead.Normal.Y < 0.7 || !ground.Hit {
			break
		}
		feet = ground.At.Raised(-half.Y)
		worth += 1 / (1 + 3*b.legs.visits[cellOf(feet)])
	}
	worth *= 1.5 + 0.5*way.Dot(geom.Heading(b.command.Yaw, 0))
	if b.now.Tick() < b.legs.lured {
		worth += 4 * max(0, start.Dist(b.legs.lure)-feet.Dist(b.legs.lure))
	}
	return worth
}
