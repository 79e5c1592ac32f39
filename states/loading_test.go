package states

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// fakeWindow keeps the texts of the loading screens that it shows.
type fakeWindow struct {
	devices   *input.Raw
	press     input.Control // It goes down at the next poll, if pressing is set.
	pressing  bool
	closing   bool
	frames    []string
	onShow    func(texts string)
	onPicture func(*scene.Scene)
}

func (w *fakeWindow) Poll(raw *input.Raw) {
	*raw = *w.devices
	raw.NextFrame()
	if w.pressing {
		raw.Press(w.press)
		w.pressing = false
	}
}

func (w *fakeWindow) Show(s *scene.Scene) {
	var texts []string
	for _, mark := range s.Canvas.Marks {
		texts = append(texts, mark.Text)
	}
	w.frames = append(w.frames, strings.Join(texts, " "))
	if w.onShow != nil {
		w.onShow(w.frames[len(w.frames)-1])
	}
}

func (w *fakeWindow) Closing() bool           { return w.closing }
func (*fakeWindow) Size() (width, height int) { return 960, 600 }
func (*fakeWindow) CaptureMouse(bool)         {}

const slowEntity = "[[entity]]\nclass = 'slow'\nat = [0, 0, 0]\n"

// slowLoader is a plugin whose entity holds up a load until the window has shown some frames.
type slowLoader struct {
	armed   atomic.Bool
	release chan struct{}
	calls   int // It is not atomic, so that the race detector sees a plugin that runs on two goroutines at once.
}

func (b *slowLoader) plugin() plugins.Plugin {
	return plugins.Plugin{
		Name: "brake",
		Draw: func(*plugins.Frame) { b.calls++ },
		Simulate: func(rules *sim.Rules) error {
			rules.AddClass(sim.Class{Name: "slow", Spawn: func(*sim.World, maps.Entity) error {
				b.pass()
				return nil
			}})
			return nil
		},
	}
}

func (b *slowLoader) pass() {
	b.calls++
	if b.armed.Swap(false) {
		<-b.release
	}
}

// hold has the next load wait for three frames of the loading screen. It calls a function after the first of them.
func (b *slowLoader) hold(r *rig, meanwhile func()) {
	b.release = make(chan struct{})
	b.armed.Store(true)
	r.window.frames = nil
	r.window.onShow = func(string) {
		switch len(r.window.frames) {
		case 1:
			meanwhile()
		case 3:
			close(b.release)
		}
	}
}

func (r *rig) pressWhileLoading(name string) func() {
	return func() {
		control, err := input.ParseControl(name)
		r.must(err)
		r.window.press = control
		r.window.pressing = true
	}
}

func (r *rig) expectLoadingScreen(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if !slices.ContainsFunc(r.window.frames, func(frame string) bool { return strings.Contains(frame, text) }) {
			r.t.Fatalf("no loading screen showed %q among %q", text, r.window.frames)
		}
	}
}

func writeMaps(t *testing.T, mod string, files map[string]string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Join(mod, "maps"), 0o777); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(mod, "maps", name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return mod
}

// atChapters returns a rig on the list of maps, of which the first is slow to load.
func atChapters(t *testing.T) (*rig, *slowLoader) {
	b := &slowLoader{}
	mod := writeMaps(t, t.TempDir(), map[string]string{"aaa.toml": "title = 'The swamp'\n" + smallGround + slowEntity, "aab.toml": smallGround})
	r := newModdedRig(t, smallGround, []string{mod}, b.plugin())
	r.tap("Escape")
	r.click("Start screen", "Chapters")
	return r, b
}

func TestTheWindowGoesOnDrawingWhileAMapLoadsOrRestarts(t *testing.T) {
	r, b := atChapters(t)
	b.hold(r, r.pressWhileLoading("Space"))
	r.click("The swamp")
	r.expectLoadingScreen("The swamp", "Reading the map", "Cancel")
	if r.state() != "play" || r.MapName != "aaa" || !r.game.Loading() || r.Input.Value("jump") != 0 {
		t.Fatalf("the state is %s on %s", r.state(), r.MapName)
	}
	r.run(0)
	if r.game.Loading() {
		t.Error("the second frame is taken for the first")
	}

	before := r.Match
	r.tap("Escape")
	b.hold(r, r.pressWhileLoading("Escape"))
	r.click("Restart")
	r.expectLoadingScreen("Starting the match", "60%")
	if r.state() != "play" || r.Match == before {
		t.Fatalf("the restart ended in %s", r.state())
	}

	b.hold(r, func() {})
	restarted, err := r.game.Reload(true, r.Warn)
	r.expectLoadingScreen("RELOADING")
	if !restarted || err != nil {
		t.Errorf("the reload gave %v, %v", restarted, err)
	}
}

func TestALoadThatIsCancelledLeavesAllAsItWas(t *testing.T) {
	for _, control := range []string{"Escape", "PadB"} {
		r, b := atChapters(t)
		m := r.Map
		match := r.Match
		b.hold(r, r.pressWhileLoading(control))
		r.click("The swamp")
		r.expectLoadingScreen("Cancelling")
		r.run(0.1)
		if r.state() != "start" || r.Map != m || r.Match != match {
			t.Fatalf("%s led to %s on %s", control, r.state(), r.Map.Name)
		}
		r.click("The swamp")
		if r.state() != "play" {
			t.Errorf("a second try led to %s", r.state())
		}
	}
}

func TestAKeyThatIsPressedWhileGraphicsArePreparedDoesNotActAfterwards(t *testing.T) {
	r, _ := atChapters(t)
	r.click("The swamp")
	r.game.loading.due = time.Now()
	r.pressWhileLoading("Space")()
	if !r.game.ShowUploading(0.5) || r.window.pressing {
		t.Fatal("the screen was not shown, or the window was not polled")
	}
	r.run(0)
	if r.Input.Value("jump") != 0 {
		t.Error("the player jumps")
	}
}

func TestClosingTheWindowDuringALoadQuitsWithoutLightingTheMap(t *testing.T) {
	r, b := atChapters(t)
	b.hold(r, func() { r.window.closing = true })
	r.click("The swamp")
	if !r.Quitting || r.MapName == "aaa" {
		t.Errorf("quitting is %v, on %q", r.Quitting, r.MapName)
	}
}

func TestTheProgressBarFollowsTheStagesAndNeverGoesBack(t *testing.T) {
	screen := newLoadingScreen(card{}, reading, "Cancel")
	var got []string
	for _, share := range []float32{0.5, 0.4, 1, 0.9} {
		screen.lighting(share)
		now, done := screen.progress()
		got = append(got, fmt.Sprintf("%s %.2f %v", now.label, done, screen.canCancel()))
	}
	want := []string{"Lighting 0.35 true", "Lighting 0.35 true", "Starting the match 0.60 false", "Starting the match 0.60 false"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// joinSlowly has a player dial a server whose map is slow to load for them.
func joinSlowly(t *testing.T, meanwhile func(*rig) func()) (*onlineRig, *rig) {
	b := &slowLoader{}
	p := newOnlineRigOn(t, server.Config{}, smallGround+slowEntity, new(slowLoader).plugin())
	r := p.newPlayer("Ada", b.plugin())
	b.hold(r, meanwhile(r))
	p.dial(r)
	p.await("the map to load", func() bool { return len(r.window.frames) >= 3 })
	return p, r
}

func TestTheWindowGoesOnDrawingWhileAServersMapLoads(t *testing.T) {
	p, r := joinSlowly(t, func(*rig) func() { return func() {} })
	r.expectLoadingScreen("MULTIPLAYER", "yard", "Cancel")
	p.await("the loading screen to go", func() bool { return !r.game.Loading() })
	p.awaitText(r, "HEALTH")
}

func TestCancellingAServersMapGivesUpTheSeat(t *testing.T) {
	_, r := joinSlowly(t, func(r *rig) func() { return r.pressWhileLoading("Escape") })
	if r.game.IsOnline() || r.state() != "start" {
		t.Errorf("the joining goes on, in %s", r.state())
	}
	r.expectText("The server's address")
}

func TestTheConnectionOutlastsTheLoadingOfTheNextRound(t *testing.T) {
	b := &slowLoader{}
	p := newOnlineRigOn(t, server.Config{}, smallGround+slowEntity+strings.Replace(rifleman, "-10", "-3", 1), new(slowLoader).plugin())
	r := p.join("Ada", b.plugin())
	first := r.Online.Round.Number
	b.hold(r, r.pressWhileLoading("Escape"))
	for robot := range sim.Enemies.All(p.World()) {
		p.World().Hurt(sim.Hit{Target: robot, By: r.Player(), Damage: 1000})
	}
	p.await("the next round", func() bool { return r.Online.Round.Number != first && r.Player() != 0 })
	r.expectLoadingScreen("MULTIPLAYER", "Starting the match")
	if r.state() != "play" {
		t.Errorf("the state is %s", r.state())
	}
}

func TestTheWindowGoesOnDrawingWhileAReplayChangesItsMap(t *testing.T) {
	r, b := atChapters(t)
	name := filepath.Join(t.TempDir(), "game.replay")
	var err error
	r.Recorder, err = replay.Create(name, r.Host, r.Warn)
	r.must(err)
	for _, on := range []string{"aab", "aaa"} {
		r.game.playMap(on)
		r.run(1)
	}
	r.Recorder.Close()
	file, err := replay.Open(name)
	r.must(err)
	defer file.Close()
	playback, err := file.Play(r.Host, r.Warn)
	r.must(err)
	r.Recorder = nil
	r.game.states = nil
	r.must(r.game.BeginReplay(playback))

	b.hold(r, func() {})
	r.runUntil("the second map", func() bool { return r.Map.Name == "aaa" })
	r.expectLoadingScreen("REPLAY", "The swamp")
}

func TestTheWindowGoesOnDrawingWhileAPluginLooksForASettingsOptions(t *testing.T) {
	b := &slowLoader{}
	camera := "front"
	r := newModdedRig(t, smallGround, nil, plugins.Plugin{Name: "eyes", Title: "Eyes", Settings: []plugins.Setting{plugins.Text{
		Key: "camera", Label: "Camera", Value: &camera,
		Options: func() []string {
			b.pass()
			return []string{"front", "rear"}
		},
	}}})
	r.tap("Escape")
	r.click("Settings", "Eyes")
	b.hold(r, func() {})
	r.tap("Right")
	r.expectLoadingScreen("Looking for choices")
	r.expectText("Rear")
}
