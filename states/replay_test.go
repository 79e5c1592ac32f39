package states

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// replayRig is a rig that has played two matches, of twelve seconds and of one, and shows their recording.
type replayRig struct {
	*rig
	*replay.Playback
	fresh int // frames
}

func newReplayRig(t *testing.T) *replayRig {
	w := &replayRig{}
	folder := t.TempDir()
	w.rig = newRig(t, "", plugins.Plugin{Name: "counter", Draw: func(f *plugins.Frame) {
		if f.Fresh && f.Cut {
			w.fresh++
		}
	}})
	r := w.rig
	name := filepath.Join(folder, "game.replay")
	r.MapName = filepath.Join(folder, "yard.toml")
	r.must(os.WriteFile(r.MapName, []byte(strings.ReplaceAll(ground, "99", "4")), 0o666))
	var err error
	r.Map, err = r.Host.LoadMap(r.MapName, r.Warn)
	r.must(err)
	r.Recorder, err = replay.Create(name, r.Host, r.Warn)
	r.must(err)
	r.game.start()
	r.run(1)
	r.game.playFreely()
	r.set("E", 1)
	r.set("MouseRight", 1)
	r.run(12)
	r.Devices.ReleaseAll()
	r.game.playFreely()
	r.run(1)
	r.Recorder.Close()

	file, err := replay.Open(name)
	r.must(err)
	t.Cleanup(file.Close)
	w.Playback, err = file.Play(r.Host, r.Warn)
	r.must(err)
	r.Recorder = nil
	r.game.states = nil
	r.must(r.game.BeginReplay(w.Playback))
	r.run(0)
	return w
}

func (w *replayRig) expectAt(seconds float32) {
	w.t.Helper()
	if at := w.At().Seconds(); at < seconds-0.1 || at > seconds+0.1 {
		w.t.Fatalf("the replay is at %.2f s, and not at %.2f", at, seconds)
	}
}

func TestAReplayIsSeenAsItsPlayerSawItAndHoldsAtTheEnd(t *testing.T) {
	w := newReplayRig(t)
	wide := w.Scene.Camera.FOV
	w.run(2)
	if camera := w.Scene.Camera; w.state() != "replay" || camera.Pose.At.X < 0.4 || camera.FOV > 0.7*wide || len(w.Matches) != 2 {
		t.Errorf("%d matches show as %s, from %+v", len(w.Matches), w.state(), camera)
	}
	w.expectText("HEALTH", "0:02 / 0:1", "Pause")
	w.tap("Up", "Up", "Up")
	w.run(1)
	w.expectAt(6.1)
	w.run(3)
	w.expectAt(13)
	w.expectText("Again")
	w.tap("Space")
	w.expectAt(0)
	w.tap("H", "H")
	if slices.ContainsFunc(w.Scene.Canvas.Marks, func(m scene.Mark) bool { return m.Text != "" }) {
		t.Error("something is still written over the picture")
	}
}

func TestKeysAndPadPauseSeekAndSlowAReplay(t *testing.T) {
	for _, c := range [][]string{{"Space", "Right", "Left", "Down", "Home", "C", "E"}, {"PadA", "PadRight", "PadLeft", "PadDown", "PadBack", "PadX", "PadRB"}} {
		w := newReplayRig(t)
		pause := c[0]
		on := c[1]
		back := c[2]
		slower := c[3]
		start := c[4]
		camera := c[5]
		rise := c[6]
		w.fresh = 0
		w.tap(pause, on, on, back)
		w.run(1)
		w.expectAt(5)
		if w.fresh != 3 {
			t.Errorf("three seeks made %d fresh frames", w.fresh)
		}
		w.tap(camera)
		w.set(rise, 1)
		w.run(1)
		w.expectAt(5)
		if w.Scene.Camera.Pose.At.Y < 5 {
			t.Errorf("the free camera is at %v", w.Scene.Camera.Pose.At)
		}
		w.tap(start, slower, slower, slower, slower, pause)
		w.run(2)
		w.expectAt(0.25)
		w.expectText("1/8×", "Free camera")
	}
}

func TestTheTimelineCanBeClickedAndTheMenuStopsAReplay(t *testing.T) {
	w := newReplayRig(t)
	track := new(timeline).track(&w.Scene.Canvas)
	w.Devices.PointerX, w.Devices.PointerY = track.X+track.W/2, track.Y
	w.tap("MouseLeft", "Escape")
	w.run(1)
	w.expectAt(6.5)
	w.click("From the start")
	w.expectAt(0)
	if w.state() != "replay" || sim.Players.Count(w.Now) != 1 {
		t.Errorf("the state is %s", w.state())
	}
}

func TestEveryControlOfAReplayExists(t *testing.T) {
	for _, own := range replayControls {
		for _, name := range own.controls {
			if _, err := input.ParseControl(name); err != nil {
				t.Error(err)
			}
		}
	}
}
