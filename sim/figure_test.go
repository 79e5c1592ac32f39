package sim

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func TestLeanAndDuckMoveTheEyeAndWhatCanBeHit(t *testing.T) {
	for name, c := range map[string]struct {
		Command
		eye geom.Vec3
	}{
		"left":              {Command{Lean: -full}, geom.V(-0.5, 1.6, 0)},
		"right":             {Command{Lean: full}, geom.V(0.5, 1.6, 0)},
		"right, facing aft": {Command{Lean: full, Yaw: 180 * geom.Degree}, geom.V(-0.5, 1.6, 0)},
		"down":              {Command{Duck: full}, geom.V(0, 1, 0)},
		"half of both":      {Command{Lean: 64, Duck: 64}, geom.V(0.25, 1.3, 0)},
	} {
		a := newArena(t, "")
		upright := a.eye()
		shoot := func(at geom.Vec3) Contact { return a.collision.Shot(a, 0, at.Add(geom.V(0, 0, -9)), at, 0) }
		a.run(0.2, c.Command)
		wantAbout(t, name+": the eye's error", a.eye().Dist(c.eye), 0, 0.01)
		wantAbout(t, name+": the feet's move", a.At.Len(), 0, 0.01)
		if old, now := shoot(upright), shoot(c.eye); old.Hit || now.Entity != a.player || !now.Head {
			t.Errorf("%s: a shot at the old head gives %+v, and at the new %+v", name, old, now)
		}
	}
}

func TestALeanStopsShortOfAWall(t *testing.T) {
	a := newArena(t, box(0.95, 0, 0, 1, 3, 9))
	a.run(0.2, Command{Lean: full})
	wantAbout(t, "the eye's x, by a wall at 0.45", a.eye().X, 0.3, 0.02)
}

func TestADuckedBodyFitsUnderABeamAndStaysDownThere(t *testing.T) {
	a := newArena(t, box(0, 1.2, -6, 9, 1, 10))
	a.run(1, Command{Forward: full})
	wantAbout(t, "z, upright", a.At.Z, -0.6, 0.01)
	a.run(1, Command{Forward: full, Duck: full})
	a.run(1, Command{})
	wantAbout(t, "the eye under the beam", a.eye().Y, 1.05, 0.01)
	a.run(3, Command{Forward: full})
	wantAbout(t, "the eye beyond it", a.eye().Y, EyeHeight, 0.01)
}

func TestAShotEndsOnTheNearestThingButTheShooter(t *testing.T) {
	a := newArena(t, box(0, 0, -10, 9, 3, 1))
	behind := a.enemy(geom.V(0, 0, -12))
	far := a.enemy(geom.V(0, 0, -8))
	near := a.enemy(geom.V(0, 0, -4))
	for _, want := range []Entity{near, far, 0} {
		got := a.collision.Shot(a, a.player, geom.V(0, 1.1, 0), geom.V(0, 1.1, -99), 0)
		if !got.Hit || got.Entity != want || got.Head {
			t.Errorf("got %+v, want entity %d and never %d", got, want, behind)
		}
		a.Despawn(want)
	}
}
