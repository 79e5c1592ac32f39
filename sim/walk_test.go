package sim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func TestARunTakesAMomentToStartAndToStop(t *testing.T) {
	a := newArena(t, "")
	a.tick(Command{Forward: full})
	wantAbout(t, "the speed after a tick", a.Velocity.Len(), 1, 0.5)
	a.run(0.3, Command{Forward: full})
	wantAbout(t, "the speed ahead after 0.3 s", -a.Velocity.Z, runSpeed, 0.01)
	a.tick(Command{})
	wantAbout(t, "the speed a tick after letting go", a.Velocity.Len(), 5, 0.5)
	a.run(0.4, Command{})
	wantAbout(t, "the speed at rest", a.Velocity.Len(), 0, 0)
}

func TestEachGaitHasItsSpeed(t *testing.T) {
	for name, c := range map[string]struct {
		Command
		speed float32
	}{
		"diagonal":    {Command{Forward: full, Right: full}, runSpeed},
		"sprint":      {Command{Forward: full, Buttons: Sprint}, runSpeed * sprintFactor},
		"ducked":      {Command{Forward: full, Duck: full}, runSpeed * duckFactor},
		"gentle push": {Command{Forward: AxisOf(0.1)}, runSpeed * 0.1},
	} {
		a := newArena(t, "")
		a.run(1, c.Command)
		wantAbout(t, name, a.Velocity.Len(), c.speed, 0.05)
	}
}

func TestASidestepIsAQuickHopThatNeedsARest(t *testing.T) {
	for button, side := range map[Buttons]float32{SidestepLeft: -1, SidestepRight: 1} {
		a := newArena(t, "")
		for range 20 { // the presses after the first come too soon
			a.tick(Command{Buttons: button})
			a.tick(Command{})
		}
		wantAbout(t, "x after one sidestep", a.At.X, 1.7*side, 0.2)
		a.run(0.2, Command{})
		a.run(2, Command{Buttons: button})
		wantAbout(t, "x after a second, held", a.At.X, 3.4*side, 0.4)
	}
}

func TestABodySlidesAlongAWallOfManyBrushes(t *testing.T) {
	for _, yaw := range []float32{0, 17, 45, 200} {
		for _, offset := range []float32{0, 150, 3900} { // float32 grows coarse far from the origin
			frame := geom.At(offset, 0, offset).Turned(yaw*geom.Degree, 0, 0)
			at, ahead := frame.Apply(geom.V(1.2, 0, 0)), geom.Heading(yaw*geom.Degree, 0)
			a := newArena(t, box(offset, -1, offset, 90, 1, 90)+box(at.X, 0, at.Z, 1, 3, 1)+
				fmt.Sprintf("yaw = %g\ncopies = 30\nstep = [%g, 0, %g]\n", yaw, ahead.X, ahead.Z))
			a.At = frame.At
			a.run(3, Command{Yaw: (yaw - 30) * geom.Degree, Forward: full})
			if end := frame.Inverse().Apply(a.At); end.X > 0.31 || end.Z > -14 {
				t.Errorf("a wall turned by %g°, %g m out: ended at %v in its frame", yaw, offset, end)
			}
		}
	}
}

func TestABodyStepsUp57CentimetresAndJumpsUp140(t *testing.T) {
	for _, c := range []struct {
		height      float32
		jump, climb bool
	}{{0.1, false, true}, {0.57, false, true}, {0.6, false, false}, {1.4, true, true}, {1.45, true, false}} {
		a := newArena(t, box(0, 0, -21, 10, c.height, 40))
		in := Command{Forward: full}
		a.run(0.3, in)
		if c.jump {
			in.Buttons = Jump
		}
		a.run(1.5, in)
		if climbed := a.At.Z < -2 && geom.Abs(a.At.Y-c.height) < 0.01; climbed != c.climb {
			t.Errorf("%+v: ended at %v", c, a.At)
		}
	}
}

func TestHoldingJumpJumpsOnce(t *testing.T) {
	a, peak := newArena(t, ""), float32(0)
	for range Ticks(1) {
		a.tick(Command{Buttons: Jump})
		peak = max(peak, a.At.Y)
	}
	wantAbout(t, "the peak", peak, 1.4, 0.02)
	wantAbout(t, "the height after a second", a.At.Y, 0, 0.005)
}

func TestFeetKeepToRampsAndStairsUpAndDown(t *testing.T) {
	for name, way := range map[string]string{
		"a gentle ramp": ramp(0, 0, -6, 4, 3, 10),
		"a 45° ramp":    ramp(0, 0, -9.5, 4, 3, 3),
		"stairs":        box(0, 0, -6.75, 4, 0.3, 0.5) + "copies = 9\nstep = [0, 0.3, -0.5]\n",
	} {
		a := newArena(t, way+box(0, 0, -21, 4, 3, 20))
		for _, leg := range []struct {
			forward Axis
			z, y    float32
		}{{full, -14.7, 3}, {-full, -0.6, 0}} {
			for range Ticks(2.5) {
				a.tick(Command{Forward: leg.forward})
				if !a.Grounded {
					t.Fatalf("%s: left the ground at %v", name, a.At)
				}
			}
			wantAbout(t, name+": z", a.At.Z, leg.z, 0.4)
			wantAbout(t, name+": y", a.At.Y, leg.y, 0.01)
		}
	}
}

func TestARampHoldsAStandingBodyButASteepSlopeCannotBeClimbed(t *testing.T) {
	a := newArena(t, ramp(0, 0, -6, 4, 6, 10))
	a.run(1, Command{Forward: full})
	a.run(0.5, Command{})
	stood := a.At
	a.run(2, Command{})
	wantAbout(t, "the drift on a ramp", a.At.Dist(stood), 0, 0.001)

	a = newArena(t, ramp(0, 0, -6, 4, 14, 10))
	a.run(3, Command{Forward: full, Buttons: Sprint})
	wantAbout(t, "the height on a steep slope", a.At.Y, 0, 0.01)
}

func TestABodyWedgedBetweenSteepSlopesCanJumpOut(t *testing.T) {
	a := newArena(t, ramp(0, 0, -0.5, 9, 1.3, 1)+ramp(0, 0, 0.5, 9, 1.3, 1)+"yaw = 180\n")
	a.At = geom.V(0, 2, 0)
	a.run(1, Command{})
	a.run(2, Command{Forward: full, Buttons: Jump})
	if a.At.Z > -2 {
		t.Errorf("still at %v", a.At)
	}
}

func TestNoSpeedCarriesABodyThroughAThinWallOrFloor(t *testing.T) {
	for _, speed := range []float32{10, 100, 1e4, 1e6} {
		for _, way := range []geom.Vec3{{Z: -1}, {X: 0.001, Z: -1}, {Y: -1}, {Y: -1, Z: -1}} {
			a := newArena(t, box(0, 0, -2, 8000, 4000, 0.01)+box(0, 1, 0, 400, 0.01, 400))
			a.At.Y = 1.02
			a.run(0.1, Command{})
			a.Velocity, a.Grounded = way.Scale(speed), way.Y == 0
			a.run(0.5, Command{})
			if a.At.Z < -1.6 || a.At.Y < 1 {
				t.Errorf("%g m/s along %v ended at %v", speed, way, a.At)
			}
		}
	}
}

func TestBodiesBlockEachOtherButCanPartIfTheyOverlap(t *testing.T) {
	a := newArena(t, "")
	a.enemy(geom.V(0, 0, 0))
	a.enemy(geom.V(0, 0, -3))
	a.run(2, Command{Forward: full})
	wantAbout(t, "z", a.At.Z, -3+bodyWidth, 0.01)
}

func TestRandomCommandsNeverLeaveARoomOrStickInIt(t *testing.T) {
	walls := box(0, 4, 0, 13, 0.05, 13) +
		box(-6, 0, 0, 0.05, 4, 13) + box(6, 0, 0, 0.05, 4, 13) + box(0, 0, -6, 13, 4, 0.05) + box(0, 0, 6, 13, 4, 0.05)
	for seed := range uint64(40) {
		rng, room := rand.New(rand.NewPCG(seed, 0)), walls
		between := func(lo, hi float32) float32 { return geom.Lerp(lo, hi, rng.Float32()) }
		for i := range 9 {
			at, shape := geom.Heading(float32(i)*40*geom.Degree, 0).Scale(between(3.5, 5)), box
			if i%2 == 0 {
				shape = ramp
			}
			room += shape(at.X, between(-0.5, 0.5), at.Z, between(0.1, 2), between(0.2, 2), between(0.1, 2)) +
				fmt.Sprintf("yaw = %g\npitch = %g\n", between(0, 360), between(-30, 30)*float32(i%3))
		}
		a := newArena(t, room)
		for range 60 {
			in := randomCommand(rng)
			for range 1 + rng.IntN(40) {
				a.tick(in)
				if !(max(geom.Abs(a.At.X), geom.Abs(a.At.Z)) < 5.6 && a.At.Y > -0.01 && a.At.Y < 3) || a.embedded() {
					t.Fatalf("seed %d, tick %d: at %v", seed, a.Tick(), a.At)
				}
			}
			if !a.canGetAway() {
				t.Fatalf("seed %d, tick %d: stuck at %v", seed, a.Tick(), a.At)
			}
		}
	}
}

// embedded reports whether the player is inside a solid, where no way but out is free.
func (a *arena) embedded() bool {
	h := hull(a.At, a.Stance)
	for _, c := range a.collision.colliders {
		for _, way := range []geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
			// The smaller box is well clear of whatever the hull only touches.
			s := geom.Sweep{From: h.Centre(), To: h.Centre().Add(way), Half: h.Grown(geom.V(-0.003, -0.003, -0.003)).Size().Scale(0.5)}
			if hit, ok := c.Shape.Sweep(s); ok && hit.Fraction == 0 {
				return true
			}
		}
	}
	return false
}

// canGetAway reports whether running some way moves the player, and undoes the tries.
func (a *arena) canGetAway() bool {
	var before Snapshot
	a.Save(&before)
	defer a.Restore(&before)
	start := a.At
	for i := range 16 {
		a.Restore(&before)
		a.run(0.5, Command{Yaw: float32(i) * math.Pi / 8, Forward: full, Duck: full})
		if a.At.Dist(start) > 0.2 {
			return true
		}
	}
	return false
}

func TestNonsenseInACommandIsPutRight(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, in := range []Command{{Yaw: nan}, {Pitch: inf}, {Yaw: 1e30, Pitch: -9}, {Forward: -128, Lean: -128, Duck: -128}} {
		a := newArena(t, "")
		a.run(0.5, in)
		wantAbout(t, "yaw", a.Yaw, 0, math.Pi)
		wantAbout(t, "pitch", a.Pitch, 0, MaxPitch)
		wantAbout(t, "lean", a.Stance.Lean, 0, 1)
		wantAbout(t, "the eye's height", a.eye().Y, EyeHeight, 0.01)
	}
	if AxisOf(nan) != 0 || AxisOf(-inf) != -full {
		t.Errorf("AxisOf gives %d for NaN and %d for -∞", AxisOf(nan), AxisOf(-inf))
	}
}
