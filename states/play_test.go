package states

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/counter"
	"github.com/flinch-game/flinch/sim"
)

type head struct {
	plugins.HeadTracking
	stance sim.Stance
	yaw    float32
}

func (h *head) Head() plugins.Head { return plugins.Head{Stance: h.stance, Yaw: h.yaw, Tracked: true} }

func (*head) AddGesture(plugins.Gesture) error { return nil }

func (h *head) plugin() plugins.Plugin {
	return plugins.Plugin{Name: "head", Provides: []plugins.Offer{plugins.Provide[plugins.HeadTracking](h)}}
}

// offCrosshair returns by how many metres the middle of the screen misses a point.
func (r *rig) offCrosshair(point geom.Vec3) float32 {
	seen := r.Scene.Camera.Pose.Inverse().Apply(point)
	return geom.V(seen.X, seen.Y, 0).Len()
}

func TestTheCrosshairStaysOnItsTargetInAnyStanceAndShotsLandUnderIt(t *testing.T) {
	h := &head{}
	r := newRig(t, "[[box]]\nat = [0, 0, -6.5]\nsize = [20, 5, 1]\nmaterial = 'chrome'\n", h.plugin())
	target := geom.V(0, sim.EyeHeight, -6)
	for _, h.stance = range []sim.Stance{{Lean: 1}, {Lean: -0.6, Duck: 1}, {Duck: 0.5}, {}} {
		for range 100 {
			r.run(0)
			if r.offCrosshair(target) > 0.01 {
				t.Fatalf("on the way to %+v, the crosshair is %v m off", h.stance, r.offCrosshair(target))
			}
		}
		r.tap("MouseLeft")
		r.run(1.5)
		impacts := eventsOf[sim.Impact](r)
		r.events = nil
		if len(impacts) != 1 || impacts[0].At.Dist(target) > 0.02 {
			t.Errorf("in %+v, the shots landed at %v", h.stance, impacts)
		}
	}
}

func TestLeaningOutOfCoverLooksPastItAndNotAtIt(t *testing.T) {
	r := newRig(t, "[[box]]\nat = [-0.75, 0, -1]\nsize = [2, 3, 0.4]\nmaterial = 'chrome'\n")
	r.set("E", 1)
	r.run(0.5)
	if r.offCrosshair(geom.V(0.5, sim.EyeHeight, -20)) > 0.1 {
		t.Errorf("the view turned to %+v", r.Scene.Camera.Pose)
	}
}

func TestFreeLookTurnsTheViewButNotTheWalk(t *testing.T) {
	h := &head{yaw: 1}
	r := newRig(t, "", h.plugin())
	r.set("W", 1)
	r.run(1)
	if p := sim.Places.Get(r.Match.Now, r.Match.Player); geom.Abs(p.Yaw-1) > 0.01 || geom.Abs(p.At.X) > 0.1 || p.At.Z > -4 {
		t.Errorf("got %+v", p)
	}
}

func TestLeanAndDuckCanToggle(t *testing.T) {
	r := newRig(t, "")
	r.Settings.Lean, r.Settings.Duck = settings.Toggle, settings.Toggle
	r.run(0)
	for _, step := range []struct {
		key  string
		want sim.Stance
	}{{"Q", sim.Stance{Lean: -1}}, {"E", sim.Stance{Lean: 1}}, {"C", sim.Stance{Lean: 1, Duck: 1}}, {"E", sim.Stance{Duck: 1}}, {"C", sim.Stance{}}} {
		r.tap(step.key, "Escape", "C", "Escape") // a pause changes nothing
		r.run(0.5)
		if r.stance() != step.want {
			t.Errorf("after %s the stance is %+v, want %+v", step.key, r.stance(), step.want)
		}
	}
}

func TestTheViewStaysDownUnderALowCeiling(t *testing.T) {
	r := newRig(t, "[[box]]\nat = [0, 1.3, -12]\nsize = [9, 1, 20]\nmaterial = 'chrome'\n")
	r.set("C", 1)
	r.set("W", 1)
	r.run(1.5)
	r.set("C", 0)
	r.run(0.5)
	if view, body := r.Scene.Camera.Pose.At, sim.Figures.Get(r.Match.Now, r.Match.Player).Eye(); view.Z > -3 || geom.Abs(view.Y-body.Y) > 0.02 {
		t.Errorf("the view is at %v, and the head at %v", view, body)
	}
}

func TestTheViewMovesEvenlyBetweenTicksAndUpAStep(t *testing.T) {
	r := newRig(t, "[[box]]\nat = [0, 0, -16]\nsize = [9, 0.5, 20]\nmaterial = 'chrome'\n")
	r.set("W", 1)
	r.run(0.5)
	for range 100 {
		before := r.Scene.Camera.Pose.At
		r.run(0)
		if moved := r.Scene.Camera.Pose.At.Sub(before); geom.Abs(moved.Z/frameSeconds+6) > 0.3 || moved.Y > 0.1 {
			t.Fatalf("the view moved %v in a frame", moved)
		}
	}
	if height := r.Scene.Camera.Pose.At.Y; geom.Abs(height-0.5-sim.EyeHeight) > 0.02 {
		t.Errorf("the view ended at a height of %v", height)
	}
}

func TestADodgeSlowsTimeOnceInAWhileUnlessThatIsSwitchedOff(t *testing.T) {
	for _, wanted := range []bool{true, false} {
		h := &head{stance: sim.Stance{Lean: 1}}
		r := newRig(t, rifleman, h.plugin(), counter.Plugin())
		r.Settings.SlowMotion = wanted
		for dodges, slow := range []bool{wanted, false} {
			r.runUntil("a bolt", func() bool { return len(eventsOf[sim.Launch](r)) > dodges })
			h.stance.Lean *= -1
			r.runUntil("a dodge", func() bool { return len(eventsOf[sim.Dodge](r)) > dodges })
			r.expectText("DODGE")
			before := r.Match.Now.Tick()
			r.run(0.3)
			if (r.Match.Now.Tick()-before < sim.Ticks(0.2)) != slow {
				t.Errorf("with slow motion %v, %d ticks followed dodge %d", wanted, r.Match.Now.Tick()-before, dodges+1)
			}
		}
	}
}

func TestPromptsFollowTheDeviceInUse(t *testing.T) {
	r := newRig(t, rifleman)
	onKeys := r.Prompt("lean_left")
	r.tap("PadY")
	if onKeys != "Q" || r.Prompt("lean_left") != "LB" {
		t.Errorf("the prompts are %s, and then %s", onKeys, r.Prompt("lean_left"))
	}
}

func TestAimAssistSlowsTheStickOverAnEnemy(t *testing.T) {
	turned := func(mapTOML string) float32 {
		r := newRig(t, mapTOML)
		r.set("PadRightStickLeft", 0.6)
		r.run(0.1)
		return sim.Places.Get(r.Match.Now, r.Match.Player).Yaw
	}
	if free, assisted := turned(""), turned(rifleman); assisted <= 0 || assisted > 0.9*free {
		t.Errorf("the stick turned %v over an enemy, and %v without", assisted, free)
	}
}
