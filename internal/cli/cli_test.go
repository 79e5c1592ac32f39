package cli_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/city"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/glass"
	"github.com/flinch-game/flinch/plugins/lesson"
	"github.com/flinch-game/flinch/plugins/pickups"
	"github.com/flinch-game/flinch/plugins/props"
	"github.com/flinch-game/flinch/plugins/reflections"
	"github.com/flinch-game/flinch/plugins/terrain"
	"github.com/flinch-game/flinch/plugins/vehicles"
	"github.com/flinch-game/flinch/plugins/waves"
	"github.com/flinch-game/flinch/plugins/weapons"
)

func flinch(t *testing.T, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs strings.Builder
	status = app.Run(t.Context(), args, &out, &errs, pickups.Plugin(), weapons.Plugin(), enemies.Plugin(), glass.Plugin(), props.Plugin(), reflections.Plugin(),
		terrain.Plugin(), city.Plugin(), vehicles.Plugin(), lesson.Plugin(), waves.Plugin())
	return out.String(), errs.String(), status
}

func flinchJSON[T any](t *testing.T, args ...string) (result T) {
	t.Helper()
	stdout, stderr, status := flinch(t, append(args, "--json")...)
	if err := json.Unmarshal([]byte(stdout), &result); err != nil || status != 0 {
		t.Fatalf("%v gave status %d, %q and %q", args, status, stdout, stderr)
	}
	return result
}

type match struct {
	Outcome, Hash string
	Ticks, Dodges int
	HitsTaken     int `json:"hits_taken"`
}

func TestOneSeedGivesOneHash(t *testing.T) {
	first := flinchJSON[match](t, "sim", "plaza", "--seed", "7")
	again := flinchJSON[match](t, "--seed", "7", "sim", "PLAZA")
	if other := flinchJSON[match](t, "sim", "plaza", "--seed", "8"); first != again || first.Hash == other.Hash || first.Dodges == 0 {
		t.Errorf("seed 7 gave %+v and %+v, and seed 8 %+v", first, again, other)
	}
}

func TestAMatchWithoutEnemiesRunsUntilItsTicksAreUp(t *testing.T) {
	if m := flinchJSON[match](t, "sim", "plaza", "--without", "enemies", "--ticks", "90"); m.Outcome != "timeout" || m.Ticks != 90 {
		t.Errorf("got %+v", m)
	}
}

func TestEventsAreAppendedAsLinesOfJSON(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game events.jsonl")
	m := flinchJSON[match](t, "sim", "plaza", "--events", path)
	flinchJSON[match](t, "sim", "plaza", "--events", path)
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for line := range strings.Lines(string(text)) {
		var e struct {
			Tick  int
			Event string
		}
		if err := json.Unmarshal([]byte(line), &e); err != nil || e.Tick == 0 {
			t.Fatalf("%q: %v", line, err)
		}
		counts[e.Event]++
	}
	if counts["player"] != 2*(m.Ticks/6) || counts["dodge"] != 2*m.Dodges || min(counts["fire"], counts["hit"], counts["kill"]) == 0 {
		t.Errorf("two matches of %+v gave %v", m, counts)
	}
}

func TestNumbersOutOfRangeAreWrongUsage(t *testing.T) {
	const outOfRange = "number from"
	for line, want := range map[string]string{
		"timedemo plaza --frames 0": outOfRange, "timedemo plaza --hour 25": outOfRange, "play --hour NaN": outOfRange,
		"shot plaza --scale 0.1": outOfRange, "play --scale auto:5": outOfRange, "play --scale auto:": outOfRange, "shot plaza --ticks -1": outOfRange,
		"shot plaza --out x.png --every 2": "needs --frames", "shot plaza --out x.png --frames 9999 --every 9999": "a million ticks",
	} {
		if _, stderr, status := flinch(t, strings.Fields(line)...); status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%s gave status %d and %q", line, status, stderr)
		}
	}
}

func TestPluginsAreListedWithProvidersFirst(t *testing.T) {
	if got := fmt.Sprint(flinchJSON[[]struct{ Name string }](t, "plugins")); got != "[{weapons} {pickups} {enemies} {reflections} {glass} {props} {terrain} {city} {vehicles} {lesson} {waves}]" {
		t.Errorf("got %s", got)
	}
}

func TestEveryListedMapPassesInspection(t *testing.T) {
	list, _, _ := flinch(t, "maps")
	if !strings.Contains(list, "plaza ") {
		t.Errorf("got %q", list)
	}
	for line := range strings.Lines(list) {
		// By its file, as a built-in map is forgiven classes that no plugin knows.
		file := "../../maps/" + strings.Fields(line)[0] + ".toml"
		if r := flinchJSON[struct{ Brushes, Entities int }](t, "inspect", file); r.Brushes == 0 || r.Entities == 0 {
			t.Errorf("%s has %+v", file, r)
		}
	}
}

func TestAMisplacedEntityIsPointedOutByLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "slips.toml")
	text := `box = [{at = [0, -1, 0], size = [9, 1, 9]}, {at = [0, 0, 0], size = [2, 3, 2]}]
entity = [
	{class = "player", at = [0, 0, 0]},
	{class = "rifleman", at = [3, 0, 0]},
	{class = "rifleman", at = [30, 0, 0]},
]`
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	_, stderr, status := flinch(t, "inspect", path)
	if status != 0 || strings.Count(stderr, "\n") != 2 || !strings.Contains(stderr, ":3: the player is inside") || !strings.Contains(stderr, ":5: the rifleman has no ground") {
		t.Errorf("got status %d and %q", status, stderr)
	}
}

func TestMistakesAreOneLineThatSaysWhatToDo(t *testing.T) {
	for _, c := range []struct {
		args, want string
		status     int
	}{
		{"simm plaza", `did you mean "sim"`, 2},
		{"doctr", `did you mean "doctor"`, 2},
		{"sim plaza --sead 1", `did you mean "--seed"`, 2},
		{"sim plaza --seed", "--seed needs a value", 2},
		{"sim plaza --ticks -1", "whole number", 2},
		{"sim plaza --bot runner", "dodger, keys, strafer, swayer, stander, idle", 2},
		{"sim plaza plaza", "too many", 2},
		{"shot plaza", "--out", 2},
		{"shot plaza --out x.png --at 1,2,NaN,4,5", "five numbers", 2},
		{"sim plazza", `did you mean "plaza"`, 1},
		{"sim plaza --without weapon", `did you mean "weapons"`, 2},
		{"sim plaza --events absent/events", "absent/events", 1},
		{"inspect absent.toml", "absent.toml", 1},
	} {
		stdout, stderr, status := flinch(t, strings.Fields(c.args)...)
		if status != c.status || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, c.want) {
			t.Errorf("flinch %s gave status %d, %q and %q", c.args, status, stdout, stderr)
		}
	}
}

func TestHelpAndVersionAreFoundHoweverTheyAreAskedFor(t *testing.T) {
	for args, want := range map[string]string{
		"--help": "doctor", "help": "doctor", "help sim": "--bot", "sim -h": "--bot", "--version": "flinch ", "--json version": `"version"`,
	} {
		if stdout, _, status := flinch(t, strings.Fields(args)...); status != 0 || !strings.Contains(stdout, want) {
			t.Errorf("flinch %s gave status %d and %q", args, status, stdout)
		}
	}
}

func ExampleRun() {
	var greeting string
	greeter := plugins.Plugin{Name: "greeter", Subcommands: []plugins.Subcommand{{
		Name: "greet", Args: "NAME",
		Flags: func(flags *flag.FlagSet) { flags.StringVar(&greeting, "with", "Hello", "the `WORD` to use") },
		Run: func(_ context.Context, call plugins.Call) error {
			_, err := fmt.Fprintf(call.Out, "%s, %s!\n", greeting, call.Args[0])
			return err
		},
	}}}
	app.Run(context.Background(), []string{"greet", "robot", "--with", "Duck"}, os.Stdout, os.Stderr, greeter)
	// Output: Duck, robot!
}
