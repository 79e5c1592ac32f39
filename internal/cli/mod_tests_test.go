package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/scripts"
	"github.com/flinch-game/flinch/stock"
)

func stockFlinch(t *testing.T, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs strings.Builder
	status = app.Run(t.Context(), args, &out, &errs, stock.Plugins()...)
	return out.String(), errs.String(), status
}

func writeModFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// scriptedMod returns a folder with some files in its scripts folder, which are given as pairs of a name and a text.
func scriptedMod(t *testing.T, files ...string) string {
	dir := filepath.Join(t.TempDir(), "mine")
	for i := 0; i < len(files); i += 2 {
		writeModFile(t, filepath.Join(dir, "scripts", files[i]), files[i+1])
	}
	return dir
}

const testedScript = `
component("mark", cells = [0, 0], trap = 0)
limit = option("limit", 3, min = 1, max = 9)
command("greet", lambda call: print("hello", call.args[0]), args = "NAME")
def trapped(kind):
    return match_entity().mark and match_entity().mark.trap == kind
def tick():
    while trapped(1):
        pass
    return 1 // (0 if trapped(2) else 1)
def show():
    if trapped(3):
        fail("in a frame")
on_tick(tick)
on_frame(show)
damage_filter("trap", scale = lambda hit: fail("in a filter") if trapped(5) else None)
`

// modTests holds the body of each test, and a part of its error. Those that pass come after others, which must leave no trace.
var modTests = []struct{ name, body, want string }{
	{"unequal", `expect_equal(1 + 1, "two")`, `scripts/main_test.star:3: expect_equal: got 2, want "two"`},
	{"untrue", `expect_true([], "the list")`, `main_test.star:5: expect_true: got [], want a true value: "the list"`},
	{"absent", `expect_in(3, [1, 2])`, `3 is not in [1, 2]`},
	{"too_far", `expect_equal(vec(1, 0, 0), vec(), within = 0.5)`, `got vec(1, 0, 0), want vec(0, 0, 0)`},
	{"not_a_number", `expect_equal(float("nan"), 1)`, `got nan`},
	{"huge", `a = [[0] * 9999] * 9999; expect_true(0, [a] * 9999)`, `budget`},
	{"endless_script", `add(match_entity(), "mark", trap = 1); run(1)`, `mod mine is switched off: scripts/main.star:`},
	{"faulty_script", `add(match_entity(), "mark", trap = 2); run(1)`, `scripts/main.star:10: floored division by zero`},
	{"faulty_again", `add(match_entity(), "mark", trap = 2); run(1)`, `scripts/main.star:10: floored division by zero`},
	{"faulty_frame", `add(match_entity(), "mark", trap = 3); run()`, `in a frame`},
	{"faulty_filter", `add(match_entity(), "mark", trap = 5); hurt(me(), 1)`, `in a filter`},
	{"endless", `[0 for _ in range(1 << 30) if not sees(vec(0, 1, 0), vec(0, 2, 0))]`, `steps`},
	{"too_long", `run(601)`, `600 seconds`},
	{"misspelt_action", `hold("fier")`, `did you mean "fire"`},
	{"misspelt_map", `start(map = "plazza")`, `plaza`},
	{"misspelt_mode", `start(mode = "deathmach")`, `did you mean "deathmatch"`},
	{"bad_option", `start(options = {"limit": 10})`, `mine.limit`},
	{"no_player", `move(forward = 1, player = dummy(vec(5, 0, 0)))`, `not a player`},
	{"fresh", `expect_equal([now(), match_entity().mark, limit(), events("hit")], [0, None, 3, []]); run()`, ""},
	{"options", `start(mode = "coop", options = {"limit": 7}); expect_equal([limit(), current_mode()], [7, "coop"])`, ""},
	{"arrays", `expect_equal(add(me(), "mark", cells = [1, 2]).cells, [1, 2])`, ""},
	{"walking", `move(forward = 1); run(1); expect_true(me().place.at.z < -3)`, ""},
	{"a_wall", `start(toml = "box = [{at = [0, 0, -2], size = [9, 9, 1]}]"); move(1); run(1); expect_true(me().place.at.z > -2)`, ""},
	{"a_rival", `start(mode = "deathmatch"); p = join(vec(4, 0, 0)); run(0.1); hold("jump", 0.2, p); expect_true(p.place.at.y > me().place.at.y + 0.3)`, ""},
	{"respawning", `start(mode = "coop"); join(); hurt(me(), 500); run(1); expect_true(not alive(me())); run(3); expect_true(alive(me()))`, ""},
	{"the_console", `expect_in("hello you", console("greet you"))`, ""},
	{"the_hud", `run(); expect_in("HEALTH", hud_texts())`, ""},
}

type modTestReport struct {
	Passed, Failed int
	Tests          []struct{ Name, Error string }
}

func runModTests(t *testing.T, args ...string) (report modTestReport, status int) {
	t.Helper()
	stdout, stderr, status := stockFlinch(t, append([]string{"test", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		t.Fatalf("it printed %q and %q", stdout, stderr)
	}
	return report, status
}

func TestEachOfAModsTestsPassesOrFailsByItself(t *testing.T) {
	source := `load("main.star", "limit")` + "\n"
	failing := 0
	for _, test := range modTests {
		source += "def test_" + test.name + "():\n    " + test.body + "\n"
		if test.want != "" {
			failing++
		}
	}
	report, status := runModTests(t, scriptedMod(t, "main.star", testedScript, "main_test.star", source))
	if status != 1 || report.Failed != failing || report.Passed != len(modTests)-failing {
		t.Errorf("%d passed and %d failed, with status %d", report.Passed, report.Failed, status)
	}
	for i, got := range report.Tests {
		test := modTests[i]
		if got.Name != "test_"+test.name || !strings.Contains(got.Error, test.want) || test.want == "" && got.Error != "" {
			t.Errorf("%s gave %q, want %q from %s", got.Name, got.Error, test.want, test.name)
		}
	}
}

func TestAModThatCannotBeTestedSaysWhy(t *testing.T) {
	const passing = "def test_it():\n    run()\n"
	for want, args := range map[string][]string{
		"has no test: write a function named test_": {scriptedMod(t, "main.star", "")},
		`has no test with "other"`:                  {scriptedMod(t, "main_test.star", passing), "--run", "other"},
		`scripts/main.star:1: unknown name "dummy"`: {scriptedMod(t, "main.star", "on_tick(lambda: dummy(vec()))", "main_test.star", passing)},
		"a test file cannot add to the game":        {scriptedMod(t, "main_test.star", "on_tick(lambda: 0)\n"+passing)},
		"test_it has 1 parameters":                  {scriptedMod(t, "main_test.star", "def test_it(t):\n    pass")},
		"nowhere":                                   {filepath.Join(t.TempDir(), "nowhere")},
	} {
		if stdout, stderr, status := stockFlinch(t, append([]string{"test"}, args...)...); status != 1 || !strings.Contains(stdout+stderr, want) {
			t.Errorf("got status %d, %q and %q, want %q", status, stdout, stderr, want)
		}
	}
}

func TestAModsTestsLeaveOutHeadTrackingAndFailOnAPluginsWarning(t *testing.T) {
	var head plugins.HeadTracking = struct{ plugins.HeadTracking }{}
	camera := plugins.Plugin{Name: "camera", Provides: []plugins.Offer{plugins.Provide(head)}, Present: func(*plugins.Client) error {
		t.Error("head tracking was started")
		return nil
	}}
	complainer := plugins.Plugin{Name: "complainer", Draw: func(f *plugins.Frame) { f.Warn(os.ErrClosed) }}
	var out strings.Builder
	args := []string{"test", scriptedMod(t, "main_test.star", "def test_it():\n    print('\x1b[2J')\n    run()")}
	status := app.Run(t.Context(), args, &out, t.Output(), scripts.Plugin(), camera, complainer)
	if status != 1 || !strings.Contains(out.String(), os.ErrClosed.Error()) || strings.Contains(out.String(), "\x1b") {
		t.Errorf("got status %d and %q", status, out.String())
	}
}

func TestANewModShowsAtOnceInAnyMatchAndReplacesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "Ann's Mod")
	writeModFile(t, filepath.Join(dir, "README.md"), "mine")
	if stdout, stderr, _ := stockFlinch(t, "new", "mod", dir); !strings.Contains(stdout, "flinch test ") {
		t.Fatalf("it printed %q and %q", stdout, stderr)
	}
	if _, stderr, status := stockFlinch(t, "new", "mod", dir); status != 1 || !strings.Contains(stderr, "already has scripts/main.star") {
		t.Errorf("a second one gave status %d and %q", status, stderr)
	}
	if text, _ := os.ReadFile(filepath.Join(dir, "README.md")); string(text) != "mine" {
		t.Errorf("the read-me is now %q", text)
	}
	writeModFile(t, filepath.Join(dir, "scripts", "more_test.star"), `
def check(**match):
    start(**match)
    run(0.5)
    expect_in("REWARDS OF +15", hud_texts())
    expect_equal(events("announcement")[-1].text, "Each kill gives back 15 health")
def test_a_ride():
    check(map = "first-ride")
def test_a_shared_match():
    check(mode = "deathmatch")
`)
	if report, status := runModTests(t, dir); status != 0 || report.Passed != 4 {
		t.Errorf("got status %d and %+v", status, report)
	}
}
