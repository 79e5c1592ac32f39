package states

import (
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

func TestTheMenuPausesPlayAndIsDrawnOverIt(t *testing.T) {
	r := newRig(t, rifleman)
	r.tap("Escape")
	paused := r.Match.Now.Tick()
	r.run(1)
	r.expectText("Resume")
	if r.Match.Now.Tick() != paused || len(r.Scene.Objects) == 0 {
		t.Errorf("%d ticks passed, with %d objects drawn", r.Match.Now.Tick()-paused, len(r.Scene.Objects))
	}
	r.tap("Enter")
	r.run(0.1)
	if r.Match.Now.Tick() <= paused {
		t.Error("play did not go on")
	}
}

func TestWinningShowsTimeAccuracyAndDodges(t *testing.T) {
	r := newRig(t, rifleman)
	r.set("MouseLeft", 1)
	r.runUntil("a win", func() bool { return r.state() == "won" })
	r.expectText("0:0", "TIME", "100%", "ACCURACY", "DODGES")
	r.set("MouseLeft", 0)
	r.click("Start screen", "Play")
	if r.state() != "play" || r.Match.Score().Kills != 0 {
		t.Errorf("a new match began in %s with %+v", r.state(), r.Match.Score())
	}
}

func TestHammeringJumpOrDuckDoesNotSkipTheEnding(t *testing.T) {
	for _, control := range []string{"Space", "PadB"} {
		r := newRig(t, rifleman)
		r.runUntil("death", func() bool { return r.Match.Now.Match().Outcome == sim.Lost })
		for range 10 {
			r.tap(control)
			r.run(0.2)
		}
		r.run(1)
		if r.state() != "dead" {
			t.Errorf("after %s the state is %s", control, r.state())
		}
	}
}

func TestAnActionIsReboundInTheMenuOnEitherDevice(t *testing.T) {
	r := newRig(t, "")
	r.tap("PadStart", "PadDown", "PadA", "PadDown", "PadA", "PadA", "PadY") // the first action is to lean left
	r.tap("Enter", "G", "Enter", "Escape")                                  // and Escape cancels
	r.expectText("Use is now F, LB")
	r.tap("PadB", "PadB", "PadB")
	for control, want := range map[string]float32{"G": -1, "PadY": -1, "Q": 0, "PadLB": 0} {
		r.set(control, 1)
		r.run(0.4)
		if r.stance().Lean != want {
			t.Errorf("%s leans %v, want %v", control, r.stance().Lean, want)
		}
		r.set(control, 0)
		r.run(0.4)
	}
}

func TestALongListScrollsToItsLastEntry(t *testing.T) {
	r := newRig(t, "")
	r.tap("Escape")
	r.click("Settings", "Controls")
	if _, shown := r.find("Reset all"); shown {
		t.Fatal("the list is too short to scroll")
	}
	r.tap("Up")
	r.expectText("Reset all", "Menu")
}

func TestASliderFollowsKeysAndThePointer(t *testing.T) {
	r := newRig(t, "")
	r.tap("Escape")
	r.click("Settings", "Aim", "Aim assist")
	r.tap("Left", "Left", "Left")
	if r.Settings.AimAssist != 0.3 {
		t.Errorf("three steps down from 0.6 gave %v", r.Settings.AimAssist)
	}
	r.Devices.PointerX = 500
	r.set("MouseLeft", 1)
	r.run(0)
	r.Devices.PointerX = 900
	r.Devices.PointerY = 0
	r.Devices.PointerMoved = true
	r.run(0)
	if r.Settings.AimAssist != 1 {
		t.Errorf("dragging to the right gave %v", r.Settings.AimAssist)
	}
}

type chart struct{ shell plugins.Shell }

func (chart) Name() string         { return "chart" }
func (chart) Draw(c *scene.Canvas) { c.Text("You are here", 0, 0, scene.Style{}) }

func (c chart) Update(float32) {
	if c.shell.Pressed("chart") {
		c.shell.Dismiss(c.Name())
	}
}

func TestAPluginBringsItsOwnStateActionAndSetting(t *testing.T) {
	var north bool
	r := newRig(t, "", plugins.Plugin{
		Name: "chart", Title: "Chart",
		Actions:  []plugins.Action{{Name: "chart", Keys: []string{"M"}}},
		Settings: []plugins.Setting{plugins.Switch{Key: "north", Label: "North up", Value: &north}},
		Draw: func(f *plugins.Frame) {
			if f.Playing && f.Pressed("chart") {
				f.Push(chart{f})
			}
		},
	})
	r.tap("M")
	r.expectText("You are here")
	r.tap("M", "Escape")
	r.click("Settings", "Chart", "North up")
	if !north {
		t.Error("the menu did not change the plugin's setting")
	}
}
