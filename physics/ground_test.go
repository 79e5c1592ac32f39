package physics

import (
	"math"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

// paving is an endless row of slabs along X, each a metre long, with its top at 0.
type paving struct{}

func (paving) Near(pieces []int, box geom.Box) []int {
	for x := math.Floor(float64(box.Min.X)); x <= float64(box.Max.X); x++ {
		pieces = append(pieces, int(x))
	}
	return pieces
}

func (paving) Piece(x int) *geom.Convex { return block(geom.At(float32(x)+0.5, -0.5, 0), 1, 1, 10) }

func TestGroundIsFetchedWhereBodiesGoAndDroppedWhereTheyLeft(t *testing.T) {
	w, cube := NewWorld(geom.V(0, -10, 0)), NewShape(block(geom.Pose{}, 0.4, 0.4, 0.4))
	w.AddGround(paving{})
	stayer, rover := w.Add(Body{Shape: cube, Pose: geom.At(-1510, 1, 0), Friction: 1}), w.Add(Body{Shape: cube, Friction: 1})
	for x := range 3 * maxSparePieces {
		w.Set(rover, geom.At(float32(x-1500), 0.25, 0), geom.Vec3{}, geom.Vec3{})
		w.Step(1.0 / 60)
	}
	for range 120 {
		w.Step(1.0 / 60)
	}
	for _, h := range []Handle{stayer, rover} {
		if b, asleep := w.Get(h); !asleep || geom.Abs(b.Pose.At.Y-0.2) > 0.01 {
			t.Errorf("a cube is at %v; asleep: %v", b.Pose.At, asleep)
		}
	}
	if len(w.bodies) > maxSparePieces+50 {
		t.Errorf("it holds %d bodies and statics", len(w.bodies))
	}
}
