package states

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/base/textedit"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// hostWith returns what opens a host with the rig's plugins and some more, and with some mods.
func (r *rig) hostWith(mods []string, more ...plugins.Plugin) func() (*host.Host, error) {
	list := slices.Clone(r.Host.Plugins)
	for i, p := range list {
		if p.New != nil {
			list[i] = p.New()
		}
	}
	return func() (*host.Host, error) { return host.Load(append(list, more...), nil, mods...) }
}

// restart replaces the game as the main loop does, with its own mods and some more plugins.
func (r *rig) restart(more ...plugins.Plugin) {
	r.t.Helper()
	r.restartWith(r.hostWith(r.Host.Content.Folders(), more...))
}

func (r *rig) restartWith(open func() (*host.Host, error)) {
	r.t.Helper()
	next, err := r.game.Successor(open)
	r.must(err)
	at := r.game.Bookmark()
	r.game.Close()
	next.Client().TakeOver(r.Client)
	r.game = next
	r.Client = next.Client()
	r.window.devices = &r.Devices
	closePlugins, err := r.Present(next)
	r.must(err)
	r.t.Cleanup(closePlugins)
	r.must(next.Resume(at))
	r.run(0)
}

func writeFiles(t *testing.T, folder string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestARestartKeepsTheChapterThePlaceTheSettingsAndTheMenu(t *testing.T) {
	j := newCampaignRig(t)
	j.choose("Enter")
	j.set("W", 1)
	j.run(0.2)
	j.set("W", 0)
	j.command("set game_speed 0.5")
	j.tap("Escape")
	j.click("Settings", "Controls")
	before := *sim.Places.Get(j.Match.Now, j.Match.Player)

	j.restart(plugins.Plugin{Name: "new", Actions: []plugins.Action{{Name: "wave", Label: "Wave", Keys: []string{"L"}}}})
	j.expectText("Choose an action")
	after := *sim.Places.Get(j.Match.Now, j.Match.Player)
	if before.At.Z > -0.1 || after.At.Dist(before.At) > 0.01 || j.Settings.GameSpeed != 0.5 || j.Settings.Binding("wave") == nil {
		t.Errorf("the player went from %v to %v, at a speed of %v", before.At, after.At, j.Settings.GameSpeed)
	}
	j.tap("Escape", "Escape")
	j.expectText("CHAPTER 1 OF 2")
	j.tap("Escape")
	j.expectPlay("school")
}

func TestARestartDoesNotAnswerAQuestion(t *testing.T) {
	j := newCampaignRig(t)
	j.choose("Enter")
	j.score.Kills = 1
	j.run(0.1)
	j.tap("Escape")
	j.click("Quit")
	j.expectText("Are you sure?")
	j.restart()
	j.expectText("Paused")
	if j.Quitting {
		t.Error("it has quit")
	}
}

func TestARestartKeepsTheConsoleOpenWithWhatWasTyped(t *testing.T) {
	j := newCampaignRig(t)
	j.Notify("an earlier line")
	j.tap("Grave")
	j.Devices.Typed = "gr"
	j.run(0)
	greeted := false
	j.restart(plugins.Plugin{Name: "new", Commands: []plugins.Command{{Name: "greet", About: "greets", Run: func(plugins.CommandCall) error {
		greeted = true
		return nil
	}}}})
	j.Devices.Typed = "eet" + string(textedit.Submit)
	j.tap("Enter")
	if log := j.Scrollback.String(); !greeted || !strings.Contains(log, "an earlier line") {
		t.Errorf("the console has %q", log)
	}
}

func TestARestartKeepsADailyRideAndAPartysTurns(t *testing.T) {
	r := newRideRig(t)
	r.click("Daily ride")
	seed := r.Match.Seed
	r.restart()
	r.finish(sim.Won, 100)
	r.expectText("DAILY RIDE")
	if r.Match.Seed != seed {
		t.Errorf("the seed went from %d to %d", seed, r.Match.Seed)
	}

	r.game.start()
	r.game.beginParty(partyPlan{[]string{"Ada", "Bo"}, maps.Summary{Name: "quay"}})
	for _, after := range []string{"TURN 2 OF 2", "Another round"} {
		r.outcome = sim.Won
		r.until("Ride complete")
		r.outcome = sim.Undecided
		r.restart()
		r.expectText(after, "Ada")
	}
}

func TestARestartThatFailsLeavesTheGameAsItWas(t *testing.T) {
	j := newCampaignRig(t)
	j.choose("Enter")
	mods := j.Host.Content.Folders()
	match := j.Match
	for want, open := range map[string]func() (*host.Host, error){
		"no good": j.hostWith(mods, plugins.Plugin{Name: "new", Simulate: func(*sim.Rules) error { return errors.New("no good") }}),
		"school":  j.hostWith(nil),
		"jump":    j.hostWith(mods, plugins.Plugin{Name: "new", Actions: []plugins.Action{{Name: "jump"}}}),
		"quit":    j.hostWith(mods, plugins.Plugin{Name: "new", Commands: []plugins.Command{{Name: "quit"}}}),
	} {
		if next, err := j.game.Successor(open); next != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		before := match.Now.Tick()
		j.run(0.1)
		j.expectPlay("school")
		if j.Match != match || match.Now.Tick() == before {
			t.Fatal("the match does not go on")
		}
	}
}

func TestTheStartScreenGetsAnotherMapIfItsOwnHasGoneWithAMod(t *testing.T) {
	j := newCampaignRig(t)
	j.choose("Enter")
	j.reopen()
	j.restartWith(j.hostWith([]string{writeFiles(t, t.TempDir(), map[string]string{"maps/a.toml": raft})}))
	if j.state() != "start" || j.MapName != "a" {
		t.Errorf("the state is %s on %s", j.state(), j.MapName)
	}
}

func TestARestartDropsTheValueOfAnOptionThatHasGone(t *testing.T) {
	j := newCampaignRig(t)
	j.Setup.Options = map[string]string{"gone.size": "3"}
	j.restart()
	if len(j.Setup.Options) > 0 || len(j.warnings) != 1 || !strings.Contains(j.warnings[0], "gone.size") {
		t.Errorf("the options are %v, and it said %q", j.Setup.Options, j.warnings)
	}
	j.warnings = nil
}

func TestAWarningOfSeveralLinesIsWholeOnlyInTheConsole(t *testing.T) {
	r := newRig(t, "")
	r.Warn(errors.New("a.star:2: it broke\n  in spin"))
	r.warnings = nil
	r.run(0)
	r.expectText("a.star:2: it broke")
	if _, shown := r.find("in spin"); shown || !strings.Contains(r.Scrollback.String(), "in spin") {
		t.Errorf("the console has %q", r.Scrollback.String())
	}
}

func TestAModThatChangesTheRulesHasRecordsOnlyOnItsOwnMapsButPassesChapters(t *testing.T) {
	for _, c := range []struct {
		name        string
		files       map[string]string
		changesRule bool
		ranked      bool
	}{
		{"rules", map[string]string{"maps/other.toml": raft}, true, false},
		{"looks", map[string]string{"maps/other.toml": raft}, false, true},
		{"owner", map[string]string{"maps/school.toml": raft}, true, true},
	} {
		j := newCampaignRig(t)
		j.choose("Enter")
		mod := writeFiles(t, filepath.Join(t.TempDir(), c.name), c.files)
		maker := plugins.Plugin{Name: "maker", FromMod: func(m plugins.Mod) (made *plugins.Plugin, err error) {
			if m.Name == c.name {
				made = &plugins.Plugin{}
			}
			if made != nil && c.changesRule {
				made.Simulate = func(r *sim.Rules) error {
					r.AddSystem(func(*sim.World) {})
					return nil
				}
			}
			return made, nil
		}}
		j.restartWith(j.hostWith(append(j.Host.Content.Folders(), mod), maker))
		j.end(sim.Won, 1)
		j.expectText("Next: The dock")
		_, warned := j.find(`The mod "` + c.name + `" changes the rules`)
		saved, err := campaign.LoadProgress(j.file)
		j.must(err)
		if best := saved.Best("school", "normal"); best.Points > 0 != c.ranked || warned == c.ranked || saved.Due(j.game.Campaign) != 1 {
			t.Errorf("%s: the best is %+v, and chapter %d is due", c.name, best, saved.Due(j.game.Campaign))
		}
	}
}
