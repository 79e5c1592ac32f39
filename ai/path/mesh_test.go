package path_test

import (
	"math"
	"testing"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
)

// blocks is a solid of boxes.
type blocks []geom.Box

func (b *blocks) Sweep(s geom.Sweep) (first geom.Hit, stopped bool) {
	for _, box := range *b {
		if hit, ok := box.Sweep(s); ok && (!stopped || hit.Fraction < first.Fraction) {
			first, stopped = hit, true
		}
	}
	return first, stopped
}

func (b *blocks) SweepAll(hits []geom.Hit, s geom.Sweep) []geom.Hit {
	for _, box := range *b {
		if hit, ok := box.Sweep(s); ok {
			hits = append(hits, hit)
		}
	}
	return hits
}

func box(x0, y0, z0, x1, y1, z1 float32) geom.Box {
	return geom.BoxAround(geom.V(x0, y0, z0), geom.V(x1, y1, z1))
}

var floor = box(-10, -1, -10, 10, 0, 10)

func meshOf(b *blocks) *path.Mesh {
	return path.NewMesh(b, path.Walker{Width: 0.8, Height: 1.75, Step: 0.57, Drop: 2, Steepest: 0.7})
}

// route returns the corners from one place to another, and the length of the way through them.
func route(m *path.Mesh, from, to geom.Vec3) (corners []geom.Vec3, length float32) {
	var f path.Field
	f.Begin(m, m.Nearest(to), math.MaxInt)
	corners = m.Route(nil, &f, from)
	for _, corner := range corners {
		length, from = length+corner.Dist(from), corner
	}
	return corners, length
}

func wallWithDoor(middle, width, z, thickness float32) *blocks {
	return &blocks{floor, box(-10, 0, z, middle-width/2, 3, z+thickness), box(middle+width/2, 0, z, 10, 3, z+thickness)}
}

func TestADoorIsFoundWhereverItLiesOnTheGridUnlessItIsTooNarrow(t *testing.T) {
	for _, thickness := range []float32{0.05, 0.3, 2} {
		for offset := float32(0); offset < 1; offset += 0.13 {
			for width, passable := range map[float32]bool{0.75: false, 1.1: true, 1.6: true} {
				corners, _ := route(meshOf(wallWithDoor(4+offset, width, 2*offset, thickness)), geom.V(-5, 0, 8), geom.V(-5, 0, -8))
				if (len(corners) > 0) != passable {
					t.Errorf("a door of %v at %v in a wall of %v gave %v", width, offset, thickness, corners)
				}
			}
		}
	}
}

func TestASmoothedPathIsNearlyAsShortAsAString(t *testing.T) {
	from, to := geom.V(-7, 0, 8), geom.V(-3, 0, -8)
	corners, length := route(meshOf(wallWithDoor(5, 2, 0, 0.2)), from, to)
	if taut := from.Dist(geom.V(4.4, 0, 0.6)) + 1 + to.Dist(geom.V(4.4, 0, -0.4)); length > 1.08*taut || len(corners) > 7 {
		t.Errorf("%v m against %v m, by %v", length, taut, corners)
	}
}

func TestStairsJoinFloorsThatLieOverEachOther(t *testing.T) {
	house := blocks{floor, box(-10, 2.8, -10, 10, 3, -2)}
	for i := float32(0); i < 10; i++ {
		house = append(house, box(6, 0, 2-0.4*i, 8, 0.3*(i+1), -2))
	}
	m := meshOf(&house)
	below, above := geom.V(-6, 0, -6), geom.V(-6, 3, -6)
	for _, ends := range [][2]geom.Vec3{{below, above}, {above, below}} {
		if corners, length := route(m, ends[0], ends[1]); len(corners) == 0 || corners[len(corners)-1].Dist(ends[1]) > 0.1 || length < 25 {
			t.Errorf("from %v: %v m by %v", ends[0], length, corners)
		}
	}
}

func TestALowLedgeIsOneWayAndAHighOneOrAGapIsNone(t *testing.T) {
	for height, down := range map[float32]bool{1.5: true, 3: false} {
		m, top := meshOf(&blocks{floor, box(-3, 0, -3, 3, height, 3)}), geom.V(0, height, 0)
		up, _ := route(m, geom.V(8, 0, 0), top)
		if corners, _ := route(m, top, geom.V(8, 0, 0)); (len(corners) > 0) != down || len(up) > 0 {
			t.Errorf("a ledge of %v m: down by %v, up by %v", height, corners, up)
		}
	}
	if corners, _ := route(meshOf(&blocks{floor, box(11.5, -1, -10, 20, 0, 10)}), geom.V(0, 0, 0), geom.V(15, 0, 0)); len(corners) > 0 {
		t.Errorf("it crosses the gap by %v", corners)
	}
}

func TestThePathFollowsAPaneThatBreaksAndIsMended(t *testing.T) {
	pane, world := box(-6, 0, 0, -4, 3, 0.05), blocks{floor, box(-10, 0, 0, -6, 3, 0.2), box(-4, 0, 0, 7, 3, 0.2)}
	whole := append(blocks{pane}, world...)
	solid := whole
	m := meshOf(&solid)
	for _, step := range []struct {
		solid blocks
		short bool
	}{{whole, false}, {world, true}, {whole, false}} {
		solid = step.solid
		m.Changed(pane)
		if corners, length := route(m, geom.V(-5, 0, 3), geom.V(-5, 0, -3)); len(corners) == 0 || (length < 7) != step.short {
			t.Errorf("%v m by %v", length, corners)
		}
	}
}

func TestWaypointsOpenAWayThatIsTooTightToBeFound(t *testing.T) {
	m := meshOf(wallWithDoor(4.31, 0.83, -1.5, 3))
	from := geom.V(0, 0, 8)
	to := geom.V(0, 0, -8)
	without, _ := route(m, from, to)
	m.AddWaypoint(geom.V(4.31, 0, 2.2))
	m.AddWaypoint(geom.V(4.31, 0.3, -2.2))
	if with, _ := route(m, from, to); len(without) > 0 || len(with) == 0 {
		t.Errorf("without them %v, and with them %v", without, with)
	}
}
