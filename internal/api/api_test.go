package api_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/flinch-game/flinch/internal/api"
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

func answer[T any](T) {}
func count()          { answer(report{Kind: "gun"}) }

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

// change records the released package, and returns that file and the lines of the package with some text replaced.
func change(t *testing.T, old, with string) (record string, now []string) {
	t.Helper()
	record = filepath.Join(t.TempDir(), "record.txt")
	before, _ := describe(t, "gun/gun.go", released)
	if err := api.Check(record, before, api.Extend); err != nil || !strings.Contains(released, old) {
		t.Fatalf("replacing %q: %v", old, err)
	}
	now, _ = describe(t, "gun/gun.go", strings.Replace(released, old, with, 1))
	return record, now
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
		func answer(any) {}
		var _ = Subcommand{"play", func(t *tomldoc.Table) { t.Bool("solid"); answer(result(score{})) }}`)
	if diff := cmp.Diff([]string{"command play, answer .n number", "toml key solid"}, slices.Compact(got)); diff != "" {
		t.Error(diff)
	}
}

func TestABreakFailsAndIsRecordedOnlyByForce(t *testing.T) {
	for name, edit := range map[string][2]string{
		"a removal":                 {"func Pick", "func pick"},
		"a changed type":            {"Grains int", "Grains float32"},
		"a changed parameter":       {"func(hits int)", "func(hits uint)"},
		"a changed constant":        {"= 6", "= 7"},
		"a promoted field":          {"Zoom", "zoom"},
		"a grown interface":         {"Hit(damage int)", "Hit(damage int); Heal()"},
		"a newly sealed interface":  {"Hit(damage int)", "Hit(damage int); own()"},
		"a struct that loses ==":    {"Grains int", "Grains int; Marks []int"},
		"a renamed event":           {`"shot"`, `"bang"`},
		"a renamed key of an event": {`"by,`, `"from,`},
		"a key gone from an answer": {`"tally"`, `"-"`},
	} {
		record, now := change(t, edit[0], edit[1])
		before, _ := os.ReadFile(record)
		for _, mode := range []api.Mode{api.Verify, api.Extend} {
			if err := api.Check(record, now, mode); !strings.Contains(fmt.Sprint(err), "this is a break") {
				t.Errorf("%s gave %v", name, err)
			}
		}
		if after, _ := os.ReadFile(record); string(after) != string(before) {
			t.Errorf("%s changed the record", name)
		}
		if api.Check(record, now, api.Replace) != nil || api.Check(record, now, api.Verify) != nil {
			t.Errorf("%s cannot be forced", name)
		}
	}
}

func TestAnAdditionFailsUntilItIsRecorded(t *testing.T) {
	for name, edit := range map[string][2]string{
		"a field":                                {"Grains int", "Grains, Calibre int"},
		"an interface":                           {"type Round", "type Sling interface{ Hang() }\ntype Round"},
		"a method of an interface that may grow": {"Open()", "Open(); Shut()"},
	} {
		record, now := change(t, edit[0], edit[1])
		if got := fmt.Sprint(api.Check(record, now, api.Verify)); !strings.Contains(got, "make api") || strings.Contains(got, "a break") {
			t.Errorf("%s gave %s", name, got)
		}
		if api.Check(record, now, api.Extend) != nil || api.Check(record, now, api.Verify) != nil {
			t.Errorf("%s cannot be recorded", name)
		}
	}
}

func TestParameterNamesAndLineEndsDoNotMatter(t *testing.T) {
	record, now := change(t, "then func(hits int)", "after func(n int)")
	text, _ := os.ReadFile(record)
	if err := os.WriteFile(record, []byte(strings.ReplaceAll(string(text), "\n", "\r\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := api.Check(record, now, api.Verify); err != nil {
		t.Error(err)
	}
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
