package states

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// maxRoll plays for some seconds, and returns the view's largest roll, in degrees. The crosshair must stay true throughout.
func (r *rig) maxRoll(seconds float32) (roll float32) {
	r.t.Helper()
	for range int(seconds / frameSeconds) {
		r.run(0)
		eye := sim.Figures.Get(r.Match.Now, r.Match.Player).Eye()
		if off := r.offCrosshair(eye.Along(geom.V(0, 0, -1), 200)); off > 0.04 {
			r.t.Fatalf("at 200 m the crosshair is %v m off", off)
		}
		roll = max(roll, geom.Abs(r.Scene.Camera.Pose.Turn.Rotate(geom.V(1, 0, 0)).Y)/geom.Degree)
	}
	return roll
}

func (r *rig) awaitHit() {
	r.t.Helper()
	r.runUntil("a hit", func() bool { return len(eventsOf[sim.Hit](r)) > 0 })
}

func TestBobAndShakeLeaveTheCrosshairTrueAndCanBeTurnedOff(t *testing.T) {
	for _, on := range []bool{true, false} {
		r := newRig(t, rifleman)
		r.Settings.Comfort = plugins.Comfort{Shake: on}
		r.awaitHit()
		if r.maxRoll(0.5) > 0.5 != on {
			t.Errorf("shake is not %v", on)
		}
		r = newRig(t, "")
		r.Settings.Comfort = plugins.Comfort{Bob: on}
		r.set("W", 1)
		if r.maxRoll(2) > 0.01 != on {
			t.Errorf("bob is not %v", on)
		}
	}
}

func TestALeanNeedNotRoll(t *testing.T) {
	r := newRig(t, "")
	r.tap("Escape")
	r.click("Settings", "Comfort", "Roll with a lean")
	r.tap("Escape", "Escape", "Escape")
	r.set("E", 1)
	r.run(0.5)
	if pose := r.Scene.Camera.Pose; pose.At.X < 0.4 || geom.Abs(pose.Turn.Rotate(geom.V(1, 0, 0)).Y) > 1e-4 {
		t.Errorf("got %+v", pose)
	}
}

func TestAWoundPointsToWhereItCameFrom(t *testing.T) {
	r := newRig(t, "[[entity]]\nclass = 'rifleman'\nat = [10, 0, 0]\nyaw = 90\nhold = true\n")
	r.awaitHit()
	r.run(0.3)
	ring := scene.Rect{X: 480 + 70, Y: 300 - 20, W: 60, H: 40}
	points := func(in scene.Rect) bool {
		return slices.ContainsFunc(r.Scene.Canvas.Marks, func(m scene.Mark) bool { return in.Contains(m.Corners[0]) })
	}
	if right := points(ring); !right || points(scene.Rect{X: 960 - ring.X - ring.W, Y: ring.Y, W: ring.W, H: ring.H}) {
		t.Errorf("the sign is on the wrong side; on the right: %v", right)
	}
}

func TestAPadTakesAScreenshotFromTheMenuWithoutTheMenuInIt(t *testing.T) {
	r := newRig(t, "")
	r.tap("PadStart", "PadDown", "PadDown", "PadA")
	if _, shown := r.find("Resume"); shown || !r.TakingScreenshot {
		t.Errorf("menu shown: %v; photographing: %v", shown, r.TakingScreenshot)
	}
	r.run(0)
	if r.TakingScreenshot || r.state() != "menu" {
		t.Errorf("a frame later: %v, in %s", r.TakingScreenshot, r.state())
	}
}

func TestFrameTimesShowTheRateTheSlowestFramesAndTheDrawCalls(t *testing.T) {
	r := newRig(t, "")
	for frame := range 300 {
		r.FrameTimes.Add([...]float32{0.01, 0.03}[frame%2], 42)
	}
	r.tap("F2")
	r.expectText("50 fps", "p99 30.0 ms", "42 draws")
	r.tap("F2")
	if _, shown := r.find("fps"); shown {
		t.Error("they stay")
	}
}
