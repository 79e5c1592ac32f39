package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

type sharedMatch struct {
	Outcome, Winner, Hash string
	Ticks, Kills          int
}

// simShared runs flinch sim with the stock plugins, and a mode that ends in a draw.
func simShared(t *testing.T, args ...string) (result sharedMatch) {
	t.Helper()
	truce := plugins.Plugin{Name: "truce", Simulate: func(r *sim.Rules) error {
		r.AddMode(sim.ModeRules{Name: "truce", Versus: true, Tick: func(w *sim.World) { w.EndMatch(sim.Side{}) }})
		return nil
	}}
	var out, errs strings.Builder
	status := app.Run(t.Context(), append([]string{"sim", "--json"}, args...), &out, &errs, append(stock.Plugins(), truce)...)
	if err := json.Unmarshal([]byte(out.String()), &result); err != nil || status != 0 {
		t.Fatalf("%v gave status %d, %q and %q", args, status, &out, &errs)
	}
	return result
}

func TestSimTellsItsBotTheTruthAboutWhoWon(t *testing.T) {
	for args, want := range map[string][2]string{
		"lesson --mode hill --goal 2":                                    {"won", "Blue"},
		"lesson --mode hill --goal 2 --bots 1 --bot idle":                {"lost", "Gold"},
		"lesson --mode deathmatch --goal 1 --bots 1 --bot idle":          {"lost", "Bot Alpha"},
		"lesson --mode teams --bots 3 --ticks 10":                        {"timeout", ""},
		"lesson --mode truce --bots 1":                                   {"drawn", ""},
		"plaza --bots 2":                                                 {"won", ""},
		"plaza --bot idle":                                               {"dead", ""},
		"lesson --mode hill --goal 1 --option hill.radius=20 --ticks 70": {"won", "Blue"},
	} {
		if got := simShared(t, strings.Fields(args)...); [2]string{got.Outcome, got.Winner} != want {
			t.Errorf("%s gave %+v", args, got)
		}
	}
}

func TestASharedMatchHasOneHashWhateverIsWrittenOfIt(t *testing.T) {
	folder := t.TempDir()
	log := filepath.Join(folder, "events.jsonl")
	play := func(more ...string) sharedMatch {
		return simShared(t, append([]string{"../../e2e/testdata/yard.toml", "--mode", "hill", "--bots", "3", "--ticks", "240"}, more...)...)
	}
	plain := play()
	written := play("--events", log, "--record", filepath.Join(folder, "match.replay"), "--profile")
	heard := play("--wav", filepath.Join(folder, "match.wav"))
	if other := play("--seed", "2"); written != plain || heard != plain || other.Hash == plain.Hash {
		t.Errorf("it is %+v, %+v when written, %+v when heard, and %+v with another seed", plain, written, heard, other)
	}
	if events, err := os.ReadFile(log); err != nil || !strings.Contains(string(events), `"Bot Bravo"`) {
		t.Errorf("the log names no bot: %v", err)
	}
}

func TestSimSaysWhatIsWrongWithASharedMatch(t *testing.T) {
	for _, c := range []struct {
		args, want string
		status     int
	}{
		{"campaign --mode deathmatch", "played alone", 2},
		{"campaign --bots 2", "played alone", 2},
		{"plaza --mode deathmach", `did you mean "deathmatch"`, 2},
		{"plaza --bots 2 --goal 5", "--goal needs a --mode", 2},
		{"plaza --bots 65", "from 0 to 64", 2},
		{"plaza --mode deathmatch --ticks 1", "no opponent", 0},
	} {
		_, stderr, status := flinch(t, strings.Fields("sim "+c.args)...)
		if status != c.status || !strings.Contains(stderr, c.want) {
			t.Errorf("%s gave %d and %q", c.args, status, stderr)
		}
	}
}
