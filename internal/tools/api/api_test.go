package api_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/flinch-game/flinch/internal/tools/api"
)

const released = `package gun

const Rounds = 6

// Recoil may be tuned.
const Recoil = 0.5

type Gun struct {
	Name string
	sight
}

type sight struct{ Zoom float32 }

func (g *Gun) Fire(at [3]float32, then func(hits int)) (spent bool, err error) { return }

func Pick[T any](first T, rest ...T) T { return first }

type Target interface{ Hit(damage int) }

// Range is implemented here alone, so it may
// gain methods.
type Range interface{ Open() }

type Round struct{ Grains int }

type Shot struct {
	By   []Round ` + "`json:\"by,omitempty\"`" + `
	Seed int     ` + "`json:\"-\"`" + `
}

func (Shot) EventName() string { return "shot" }

type Subcommand struct {
	Name string
	Run  func()
}

type report struct {
	Kind  string         ` + "`json:\"kind\"`" + `
	Tally map[string]int ` + "`json:\"tally\"`" + `
}

func printResult[T any](T) {}
func count()          { printResult(report{Kind: "gun"}) }

var _ = Subcommand{Name: "count", Run: count}
`

func describe(t *testing.T, namesAndTexts ...string) ([]string, error) {
	t.Helper()
	files := fstest.MapFS{}
	for file := range slices.Chunk(namesAndTexts, 2) {
		files[file[0]] = &fstest.MapFile{Data: []byte(file[1])}
	}
	tree, err := api.Load(files, "example.com/m")
	if err != nil {
		t.Fatal(err)
	}
	names, err := tree.Names()
	return slices.Sorted(slices.Values(slices.Concat(names, tree.Output(), tree.Input()))), err
}

// change returns the lines of the released package, and those of the package with some text replaced.
func change(t *testing.T, old, with string) (before, now []string) {
	t.Helper()
	if !strings.Contains(released, old) {
		t.Fatalf("the package has no %q", old)
	}
	before, _ = describe(t, "gun/gun.go", released)
	now, _ = describe(t, "gun/gun.go", strings.ReplaceAll(released, old, with))
	return before, now
}

// upgrading returns a changelog with one step, for those who use something.
func upgrading(used string) string {
	return "# Changes\n\n### Upgrading\n\n| If you | Then |\n|---|---|\n| Use " + used + " | Do otherwise |\n"
}

func TestEachPromiseIsALine(t *testing.T) {
	got, err := describe(t, "gun/gun.go", released, "gun/internal/oil/oil.go", "package oil; func Drip() {}")
	want := []string{
		"command count, gun answer .kind string",
		"command count, gun answer .tally.* number",
		"event shot",
		"event shot, key .by[].Grains number",
		"pkg gun, const Recoil untyped float",
		"pkg gun, const Rounds untyped int = 6",
		"pkg gun, func Pick[$0 any]($0, ...$0) $0",
		"pkg gun, method (*Gun) Fire([3]float32, func(int)) (bool, error)",
		"pkg gun, method (Shot) EventName() string",
		"pkg gun, type Gun struct",
		"pkg gun, type Gun struct, Name string",
		"pkg gun, type Gun struct, Zoom float32",
		"pkg gun, type Range interface",
		"pkg gun, type Range interface, Open()",
		"pkg gun, type Range interface, may gain methods",
		"pkg gun, type Round struct",
		"pkg gun, type Round struct, Grains int",
		"pkg gun, type Round struct, comparable",
		"pkg gun, type Shot struct",
		"pkg gun, type Shot struct, By []Round",
		"pkg gun, type Shot struct, Seed int",
		"pkg gun, type Subcommand struct",
		"pkg gun, type Subcommand struct, Name string",
		"pkg gun, type Subcommand struct, Run func()",
		"pkg gun, type Target interface",
		"pkg gun, type Target interface, Hit(int)",
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestAnswersBehindAnInterfaceAndKeysOfFilesAreFound(t *testing.T) {
	got, _ := describe(t, "internal/tomldoc/t.go", "package tomldoc; type Table struct{}; func (*Table) Bool(key string) {}", "internal/a/a.go", `package a
		import "example.com/m/internal/tomldoc"
		type Subcommand struct{ Name string; Run func(*tomldoc.Table) }
		type result interface{ text() }
		type score struct{ N int "json:\"n\"" }
		func (score) text() {}
		func printResult(any) {}
		var _ = Subcommand{"play", func(t *tomldoc.Table) { t.Bool("solid"); printResult(result(score{})) }}`)
	if diff := cmp.Diff([]string{"command play, answer .n number", "toml key solid"}, slices.Compact(got)); diff != "" {
		t.Error(diff)
	}
}

func TestABreakFailsUntilAnUpgradeStepNamesIt(t *testing.T) {
	for name, c := range map[string]struct{ old, with, step string }{
		"a removal":                 {"func Pick", "func pick", "`gun.Pick(a, b)`"},
		"a struct that loses ==":    {"Grains int", "Grains int; Marks []int", "`gun.Round` with `==`"},
		"a changed field":           {"Seed int ", "Seed uint ", "`gun.Shot.Seed`"},
		"a changed key":             {"Grains int", "Grains string", "`Round.Grains`, or `Grains` of the event `shot`"},
		"a changed parameter":       {"func(hits int)", "func(hits uint)", "`Gun.Fire`"},
		"a changed constant":        {"= 6", "= 7", "`gun.Rounds`"},
		"a promoted field":          {"Zoom", "zoom", "`Gun.Zoom`"},
		"a renamed type":            {"Gun", "Rifle", "`gun.Gun`"},
		"a grown interface":         {"Hit(damage int)", "Hit(damage int); Heal()", "a type without `Target.Heal`"},
		"a newly sealed interface":  {"Hit(damage int)", "Hit(damage int); own()", "`gun.Target`"},
		"a renamed event":           {`"shot"`, `"bang"`, "the event `shot`"},
		"a renamed key of an event": {`"by,`, `"from,`, "`by[].Grains` of `shot`"},
		"a key gone from an answer": {`"tally"`, `"-"`, "`tally` from `flinch count --json`"},
	} {
		before, now := change(t, c.old, c.with)
		for _, changelog := range []string{
			"",
			upgrading("`gun.Shot`, `gun.Picket` or `count`"),
			upgrading(strings.ReplaceAll(c.step, "`", "")),
			strings.Replace(upgrading(c.step), "Upgrading", "New", 1),
			strings.Replace(upgrading(c.step), "Do otherwise", "", 1),
		} {
			if err := api.CheckRelease(before, now, changelog); !strings.Contains(fmt.Sprint(err), "this is a break") {
				t.Errorf("%s gave %v with:\n%s", name, err, changelog)
			}
		}
		if err := api.CheckRelease(before, now, upgrading(c.step)); err != nil {
			t.Errorf("%s, with its step: %v", name, err)
		}
	}
}

func TestTheErrorSaysWhatAStepMustName(t *testing.T) {
	now := []string{"pkg ai/path, func New()", "command sim", "command sim, flag --bot VALUE", "class pane", "setting game.lean string"}
	for line, want := range map[string]string{
		"pkg ai/steer, method (*Vehicle) Flee()":     "`ai/steer`",
		"pkg ai/path, type Field struct, Limit int":  "`path.Field`",
		"command shot, flag --out VALUE":             "`shot`",
		"command sim, flag --wav VALUE":              "`--wav`",
		"command sim, flag --bot VALUE, choice idle": "`--bot` and `idle`",
		"command sim, answer .chapters[].map string": "`sim` and `map`",
		"class pane, key height":                     "`pane` and `height`",
		"setting game.lean, choice hold":             "`lean` and `hold`",
		"setting plugins.audio.effects float32":      "`effects`",
		"server log stopped, key .ticks":             "`stopped`",
	} {
		if err := api.CheckRelease([]string{line}, now, ""); !strings.Contains(fmt.Sprint(err), "must name "+want+")") {
			t.Errorf("%s gave %v", line, err)
		}
		if err := api.CheckRelease([]string{line}, now, upgrading(want)); err != nil {
			t.Error(err)
		}
	}
}

func TestWhatTheReleaseDidNotShowChangesFreely(t *testing.T) {
	for name, edit := range map[string][2]string{
		"a new field":                            {"Grains int", "Grains, Calibre int"},
		"a new interface":                        {"type Round ", "type Sling interface{ Hang() }\ntype Round "},
		"a method of an interface that may grow": {"Open()", "Open(); Shut()"},
		"a removal":                              {"func Pick", "func pick"},
		"a grown interface":                      {"Hit(damage int)", "Hit(damage int); Heal()"},
	} {
		before, now := change(t, edit[0], edit[1])
		shown := slices.DeleteFunc(slices.Clone(before), func(line string) bool {
			return strings.Contains(line, "Pick") || strings.Contains(line, "Target")
		})
		if err := api.CheckRelease(shown, now, ""); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		listing := filepath.Join(t.TempDir(), "listing.txt")
		if err := errors.Join(api.WriteListing(listing, before), api.CheckListing(listing, now)); !strings.Contains(fmt.Sprint(err), "make api") {
			t.Errorf("after %s, the old listing gave %v", name, err)
		}
		if err := errors.Join(api.WriteListing(listing, now), api.CheckListing(listing, now)); err != nil {
			t.Errorf("%s cannot be listed: %v", name, err)
		}
	}
}

func TestParameterNamesAndLineEndsDoNotMatter(t *testing.T) {
	before, now := change(t, "then func(hits int)", "after func(n int)")
	listing := filepath.Join(t.TempDir(), "listing.txt")
	if err := os.WriteFile(listing, []byte(strings.Join(before, "\r\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(api.CheckListing(listing, now), api.CheckRelease(before, now, "")); err != nil {
		t.Error(err)
	}
}

func FuzzALineThatHoldsIsNeverABreakAndOneThatIsGoneNeedsAStep(f *testing.F) {
	f.Add("pkg gun, type Gun struct, Name string", upgrading("`gun.Gun`"))
	f.Add("command sim, answer .[] string", "# Upgrading\n|`|")
	f.Fuzz(func(t *testing.T, line, changelog string) {
		lines := []string{line}
		if err := api.CheckRelease(lines, lines, changelog); err != nil {
			t.Error(err)
		}
		if api.CheckRelease(lines, nil, strings.ReplaceAll(changelog, "`", "")) == nil {
			t.Error("a changelog that names nothing excused a break")
		}
	})
}

func TestWhatCannotBeKeptIsRefused(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"a.go", "package a; var Speed = 1", "a.Speed is a variable"},
		{"a.go", "package a; type t int; func F(func([]t)) {}", "a.F mentions t"},
		{"a.go", `package a; import "example.com/m/internal/b"; type A struct{ M map[int]*b.B }`, "a.A mentions b.B"},
		{"a_windows.go", "package a; func F() {}", "a.F is in a file that only some builds have"},
		{"a.go", "//go:build !nocv\n\npackage a; const C = 1", "a.C is in a file that only some builds have"},
	} {
		_, err := describe(t, "a/"+c.file, c.text, "a/doc.go", "package a", "internal/b/b.go", "package b; type B int")
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s gave %v", c.text, err)
		}
	}
}
