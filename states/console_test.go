package states

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/base/textedit"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// command opens the console, enters a line, and closes it again. It fails unless each of some texts is printed.
func (r *rig) command(line string, wanted ...string) {
	r.t.Helper()
	r.tap("Grave")
	r.Scrollback.Clear()
	r.Devices.Typed = line + string(textedit.Submit)
	r.tap("Enter")
	if r.game.console.Open {
		r.tap("Grave")
	}
	_, printed, _ := strings.Cut(r.Scrollback.String(), "\n")
	for _, want := range wanted {
		if !strings.Contains(printed, want) {
			r.t.Fatalf("%s prints %q, want %q", line, printed, want)
		}
	}
}

func TestTheConsoleHoldsASoloMatchAndTakesEveryKey(t *testing.T) {
	acted := false
	r := newRig(t, "", plugins.Plugin{
		Name: "listener", Actions: []plugins.Action{{Name: "listen", Keys: []string{"G", "Tab", "Up", "Enter", "MouseLeft"}}},
		Draw: func(f *plugins.Frame) {
			acted = acted || f.Pressed("listen") || f.Value("listen") > 0 || f.Navigation().Confirm
		},
	})
	r.Warn(errors.New("an earlier warning"))
	r.warnings = nil
	r.tap("Grave")
	opened := r.Now().Tick()
	r.tap("G", "Tab", "Up", "Enter", "MouseLeft", "W")
	r.run(0.3)
	r.expectText("an earlier warning", "CONSOLE")
	if acted || r.Now().Tick() != opened || r.game.Playing() {
		t.Fatalf("a key acted (%v), or the match went on to tick %d", acted, r.Now().Tick())
	}
	r.tap("Escape")
	r.run(0.3)
	if _, shown := r.find("CONSOLE"); shown || r.state() != "play" || r.Now().Tick() == opened || r.Cheated() {
		t.Errorf("after Escape, the state is %s at tick %d", r.state(), r.Now().Tick())
	}
}

func TestAPadOpensTheConsoleFromTheMenuAndTypesInIt(t *testing.T) {
	r := newRig(t, "")
	r.tap("Escape")
	r.click("Settings")
	r.tap("PadUp", "PadUp", "PadUp", "PadA")
	r.tap("PadDown", "PadRight", "PadRight", "PadRight", "PadRight", "PadRight", "PadRight", "PadA", "PadA", "PadX") // g, g, erase
	r.tap("PadDown", "PadLeft", "PadLeft", "PadLeft", "PadLeft", "PadA", "PadY", "PadStart", "PadB")                 // o, complete
	if printed := r.Scrollback.String(); !strings.Contains(printed, "God mode is on") || r.game.console.Open || r.state() != "menu" {
		t.Errorf("the state is %s, and the console has %q", r.state(), printed)
	}
}

func TestAPausedMatchMovesOnlyByItsSteps(t *testing.T) {
	r := newRig(t, "")
	r.command("step 0", "from 1 to 600")
	if r.Cheated() {
		t.Error("a mistyped cheat counts")
	}
	r.command("pause", "is paused", "out of the records")
	paused := r.Now().Tick()
	r.command("step; step 9")
	r.run(0.5)
	r.expectText("Paused")
	if r.Now().Tick() != paused+10 {
		t.Fatalf("%d ticks were played", r.Now().Tick()-paused)
	}
	r.command("pause", "goes on")
	r.run(0.5)
	if r.Now().Tick() < paused+39 {
		t.Errorf("only %d ticks were played", r.Now().Tick()-paused)
	}
}

func TestSettingsAreCheckedSteppedAndSavedAsInTheMenu(t *testing.T) {
	var hat string
	r := newRig(t, "", plugins.Plugin{Name: "hats", Settings: []plugins.Setting{plugins.Text{Key: "name", Value: &hat}}})
	file := filepath.Join(t.TempDir(), "settings.toml")
	r.must(r.Settings.Load(file))
	r.command("set game_speed 0.1", "it takes 0.5 to 1")
	r.command("set game_speed NaN", "it takes 0.5 to 1")
	r.command("set difficulty brutal", "easy, normal, hard")
	r.command("set vsnc off", `did you mean "vsync"`)
	r.command("set name x", "online.name or plugins.hats.name")
	r.command(`set game_speed 0.72; set Difficulty HARD; set vsync 0; set vsync yes; set vsync no; set hats.name "a ""top"" hat"`, "game_speed is 0.7.")
	r.command("get hats", `plugins.hats.name  "a ""top"" hat"`)
	r.run(0.1)
	r.must(r.Settings.Save())
	saved, err := os.ReadFile(file)
	r.must(err)
	for _, want := range []string{"\ngame_speed = 0.7\n", "\ndifficulty = \"hard\"\n", "\nvsync = false\n", `name = "a \"top\" hat"`} {
		if !strings.Contains(string(saved), want) {
			t.Errorf("the file lacks %q:\n%s", want, saved)
		}
	}
	if r.SlowedTo() != 70 || r.Now().Match().Difficulty != sim.Normal || r.Cheated() {
		t.Errorf("the match is at %d%% speed and difficulty %d", r.SlowedTo(), r.Now().Match().Difficulty)
	}
}

func TestACheatKeepsAChapterOutOfTheRecordsUntilARestart(t *testing.T) {
	j := newCampaignRig(t)
	j.command("god", "cheats need a match")
	j.command("map nowhere; god", "unknown map", "no match was started")
	j.warnings = nil
	j.command("map SCHOOL; give all")
	j.expectPlay("school")
	j.end(sim.Won, 9)
	j.expectText("NOT RANKED", "A cheat was used")
	_, badge := j.find("NEW BEST")
	_, onward := j.find("Next:")
	if _, err := os.Stat(j.file); err == nil || badge || onward || j.game.Progress.Best("school", "normal") != (campaign.Score{}) {
		t.Fatal("the match was recorded")
	}
	j.command("restart")
	j.end(sim.Won, 1)
	j.expectText("NEW BEST", "Next: The dock")
}

func TestACheatKeepsAnEndlessRunThatIsLeftOutOfTheRecords(t *testing.T) {
	j := newCampaignRig(t)
	j.wave = 7
	j.command("map pit; step 5; map dock")
	j.expectPlay("dock")
	if best := j.game.Progress.Best("pit", "normal"); best != (campaign.Score{}) {
		t.Errorf("the best is %+v", best)
	}
}

func TestACheatKeepsARideOutOfTheDailyAndThePartyTables(t *testing.T) {
	r := newRideRig(t)
	r.points = 500
	r.click("Daily ride")
	r.command("god")
	r.outcome = sim.Won
	r.until("NOT RANKED")
	r.outcome = sim.Undecided

	r.game.beginParty(partyPlan{[]string{"Ann"}, r.game.rides()[0]})
	r.command("noclip")
	r.outcome = sim.Won
	r.until("points, not ranked")
	r.until("Ann wins")
	r.expectText("not ranked")
	if _, err := os.Stat(r.boardFile); err == nil || len(r.game.Board.Names()) > 0 {
		t.Error("the board was written")
	}
}

func TestAChangedOptionHoldsFromTheNextMatchAndKeepsItOutOfTheRecords(t *testing.T) {
	var depth func(sim.State) int
	r := newRig(t, "", plugins.Plugin{Name: "mud", Simulate: func(rules *sim.Rules) error {
		depth = sim.AddOption(rules, sim.Option[int]{Name: "mud.depth", Default: 2, Max: 9})
		return nil
	}})
	r.command("option mud.depth 10", "from 0 to 9")
	r.command("option mud.depth 5; option", "2, next 5")
	for _, step := range []struct {
		line     string
		depth    int
		unranked bool
	}{{"help", 2, false}, {"restart", 5, true}, {"option mud.depth 2", 5, true}, {"restart", 2, false}} {
		r.command(step.line)
		if why := r.game.whyUnranked(); depth(r.Now()) != step.depth || strings.Contains(why, "option") != step.unranked {
			t.Errorf("after %s, the depth is %d, and the records say %q", step.line, depth(r.Now()), why)
		}
	}
}

func TestAServerRefusesCheatsAndGoesOnUnderTheConsole(t *testing.T) {
	p := newOnlineRig(t, server.Config{Mode: sim.Coop})
	r := p.join("Ann")
	for _, cheat := range []string{"god", "noclip", "give all", "spawn rifleman", "pause", "step"} {
		r.command(cheat, "cheats are refused on a server")
	}
	r.command("map plaza", "leave the server first")
	r.command("option hill.radius 9", "on the Host page")
	r.command("inspect me health", "Now=100")
	r.tap("Grave")
	opened := r.Now().Tick()
	p.await("the match to go on", func() bool { return r.Now().Tick() > opened+10 })
}

func TestACheatedMatchIsRecordedAndItsReplayRefusesCheats(t *testing.T) {
	r := newRig(t, "")
	file := filepath.Join(t.TempDir(), "game.replay")
	r.MapName = filepath.Join(t.TempDir(), "yard.toml")
	r.must(os.WriteFile(r.MapName, []byte(smallGround), 0o666))
	var err error
	r.Map, err = r.Host.LoadMap(r.MapName, r.Warn)
	r.must(err)
	r.Recorder, err = replay.Create(file, r.Host, r.Warn)
	r.must(err)
	r.game.playFreely()
	r.command("god; noclip; step 30; spawn rifleman hold=1; give shotgun; step 30")
	r.Recorder.Close()
	r.Recorder = nil

	recording, err := replay.Open(file)
	r.must(err)
	t.Cleanup(recording.Close)
	playback, err := recording.Play(r.Host, r.Warn)
	r.must(err)
	r.game.replay(playback)
	r.run(0.3)
	before := sim.Enemies.Count(r.Now())
	r.run(0.6)
	if after := sim.Enemies.Count(r.Now()); before != 0 || after != 1 {
		t.Errorf("the replay has %d enemies, and then %d", before, after)
	}
	r.command("god", "cheats are refused in a replay")
	r.command("inspect me weapons.holster", "InHand=shotgun")
}

func TestACommandThatPanicsSwitchesOffItsPluginAlone(t *testing.T) {
	r := newRig(t, "", plugins.Plugin{Name: "faulty", Draw: func(*plugins.Frame) {}, Commands: []plugins.Command{
		{Name: "crash", Run: func(plugins.CommandCall) error { panic("oops") }},
	}})
	r.command("crash", `plugin "faulty" panicked`, "oops")
	r.warnings = nil
	r.command("crash", `crash: plugin "faulty" is switched off`)
	r.command("give health", "100")
}

// nameScreen is a plugin's state that takes text.
type nameScreen struct {
	shell   plugins.Shell
	text    string
	entered bool
}

func (*nameScreen) Name() string       { return "name" }
func (*nameScreen) Draw(*scene.Canvas) {}
func (s *nameScreen) Update(float32)   { s.text, s.entered = s.shell.EditText(s.text, 4) }

func TestACommandOpensAScreenThatTakesText(t *testing.T) {
	screen := &nameScreen{}
	r := newRig(t, "", plugins.Plugin{
		Name: "names",
		Present: func(c *plugins.Client) error {
			screen.shell = c.Shell
			return nil
		},
		Commands: []plugins.Command{{Name: "ask", Run: func(plugins.CommandCall) error {
			screen.shell.Push(screen)
			return nil
		}}},
	})
	r.command("ask")
	r.run(0)
	r.Devices.Typed = "`ax\bbcd"
	r.tap("Grave", "Enter")
	if r.state() != "name" || r.game.console.Open || screen.text != "`abc" || !screen.entered {
		t.Errorf("the state is %s, with %+v", r.state(), screen)
	}
}

func TestTheProfileChargesEachPluginForItsTicksOrItsFrames(t *testing.T) {
	r := newRig(t, "",
		plugins.Plugin{Name: "painter", Draw: func(*plugins.Frame) {}},
		plugins.Plugin{Name: "thinker", Simulate: func(rules *sim.Rules) error {
			rules.AddSystem(func(*sim.World) {})
			return nil
		}})
	r.command("profile; restart")
	r.run(1.1)
	r.expectText("CPU, in ms")
	r.command("profile", "Profiling is off")
	measured := map[string][2]bool{}
	for line := range strings.Lines(r.Scrollback.String()) {
		if cells := strings.Fields(line); len(cells) == 5 {
			measured[cells[0]] = [2]bool{cells[1] != "-", cells[3] != "-"}
		}
	}
	if measured["painter"] != [2]bool{false, true} || measured["thinker"] != [2]bool{true, false} || r.Cheated() {
		t.Errorf("the console has:\n%s", &r.Scrollback)
	}
}

// faultyScreen is a plugin's state that panics.
type faultyScreen struct{ nameScreen }

func (*faultyScreen) Update(float32) { panic("oops") }

func TestAScreenThatPanicsSwitchesOffItsOwnPluginAndNotAnotherOfItsPackage(t *testing.T) {
	frames := 0
	var shell plugins.Shell
	r := newRig(t, "", plugins.Plugin{Name: "sound", Draw: func(*plugins.Frame) { frames++ }}, plugins.Plugin{
		Name: "faulty",
		Draw: func(f *plugins.Frame) { shell = f.Shell },
		Commands: []plugins.Command{{Name: "ask", Run: func(plugins.CommandCall) error {
			shell.Push(&faultyScreen{})
			return nil
		}}},
	})
	r.command("ask")
	r.run(0)
	frames = 0
	r.run(0.1)
	if log := r.Scrollback.String(); !strings.Contains(log, `plugin "faulty" panicked at console_test.go`) || frames == 0 || r.state() == "name" {
		t.Errorf("the state is %s, the other plugin drew %d frames, and the console has:\n%s", r.state(), frames, log)
	}
	r.warnings = nil
}

func TestTheTableOfCostsGoesUnderAPluginsWidget(t *testing.T) {
	var room scene.Rect
	r := newRig(t, "", plugins.Plugin{Name: "tall", Widgets: []plugins.Widget{
		{Corner: plugins.TopLeft, W: 200, H: 150, Draw: func(_ *plugins.Frame, in scene.Rect) { room = in }},
	}})
	r.command("profile; restart")
	r.run(1.1)
	if at, shown := r.find("CPU, in ms"); !shown || room.H == 0 || at.Y < room.Y+room.H {
		t.Errorf("the table begins at %v, and the widget is at %v", at, room)
	}
}
