package sim

import (
	"runtime"
	"testing"
	"weak"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/physics"
)

func pavedWorld(t *testing.T, r *Rules, m *maps.Map) *World {
	t.Helper()
	w, err := NewWorld(r, m, 1)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func unitCube(t *testing.T) *geom.Convex {
	var planes []geom.Plane
	for _, axis := range [...]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		planes = append(planes, geom.Plane{Normal: axis, Dist: 0.5}, geom.Plane{Normal: axis.Scale(-1), Dist: 0.5})
	}
	cube, err := geom.NewConvex(planes)
	if err != nil {
		t.Fatal(err)
	}
	return cube
}

// paving returns a map of stamped cubes, a hundred to a row, whose tops are at a height of 0.5 m.
func paving(t *testing.T, count int) *maps.Map {
	stamp := maps.Stamp{Brushes: []maps.Brush{{Shape: unitCube(t), Solid: true}}}
	for i := range count {
		stamp.Poses = append(stamp.Poses, geom.At(float32(i%100), 0, float32(i/100)))
	}
	return &maps.Map{Stamps: []maps.Stamp{stamp}}
}

func TestMatchesOnOneMapShareItsPlacedStampsWhichGoWithTheLast(t *testing.T) {
	rules, m := NewRules(), paving(t, 3)
	first, second := pavedWorld(t, rules, m), pavedWorld(t, rules, m)
	if first.collision.colliders[2].Shape != second.collision.colliders[2].Shape {
		t.Error("the second match has its own copy")
	}
	other := pavedWorld(t, rules, paving(t, 5))
	if got := other.Collision().Bounds().Max.X; got != 4.5 {
		t.Errorf("another map's cubes end at %g", got)
	}
	placed := weak.Make(other.stamps)
	runtime.GC()
	if placed.Value() != nil {
		t.Error("the stamps outlive their match")
	}
	runtime.KeepAlive(rules)
}

func TestABodyRestsOnAHugeMapWhoseSolidsAreStreamedIn(t *testing.T) {
	w := pavedWorld(t, NewRules(), paving(t, maxStatics+1))
	if allocations := testing.AllocsPerRun(1, func() { NewPhysics(w.Collision(), Movement) }); allocations > 100 {
		t.Errorf("a physics world takes %g allocations", allocations)
	}
	crate := w.Physics().Add(physics.Body{Shape: physics.NewShape(unitCube(t)), Pose: geom.At(40.3, 3, 50.2), Friction: 0.8})
	for range 180 {
		w.Physics().Step(TickSeconds)
	}
	if b, asleep := w.Physics().Get(crate); !asleep || geom.Abs(b.Pose.At.Y-1) > 0.02 {
		t.Errorf("the crate is at %v, and asleep: %v", b.Pose.At, asleep)
	}
}
