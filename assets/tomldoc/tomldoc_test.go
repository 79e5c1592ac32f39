package tomldoc

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flinch-game/flinch/geom"
)

func parse(t *testing.T, toml string) *Table {
	t.Helper()
	table, err := Parse("f", []byte(toml))
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestValuesAreReadInAnyLetterCaseOrFallBack(t *testing.T) {
	read := func(f *Table) []any {
		values := []any{
			f.Bool("on", false), f.String("name", "none"), f.Choice("size", "small", []string{"small", "big"}),
			f.Strings("keys", nil), f.Table("view").Number("fov", 70, 1, 99), f.Vector("at", geom.Vec3{}, -9, 9),
		}
		f.RejectUnread()
		return append(values, f.Err())
	}
	for toml, want := range map[string][]any{
		"": {false, "none", "small", []string(nil), float32(70), geom.Vec3{}, nil},
		"ON = true\nName = 'Al'\nsize = ' BIG'\nkeys = 'W'\nat = [1, 2.5, -3]\n[View]\nFOV = 90": {
			true, "Al", "big", []string{"W"}, float32(90), geom.V(1, 2.5, -3), nil,
		},
	} {
		if diff := cmp.Diff(want, read(parse(t, toml))); diff != "" {
			t.Errorf("%q (-want +got):\n%s", toml, diff)
		}
	}
}

func TestTheFirstProblemIsKeptWithItsLine(t *testing.T) {
	for toml, want := range map[string]string{
		"on = 1\nn = 'x'":                       `f:1: "on" must be true or false`,
		"# note\r\n\r\nn = 10":                  `f:3: "n" must be a number from 0 to 9`,
		"n = '1'":                               `f:1: "n" must be a number from 0 to 9, without quotes`,
		"n = nan":                               `f:1: "n" must be a number from 0 to 9`,
		"keys = ['W', 2]":                       `f:1: "keys" must be a list of texts in quotes`,
		"n = 1\nN = 2":                          `f:2: "n" is given twice`,
		"view = 3":                              `f:1: "view" must be a table, written [view]`,
		"\nview.n = -1":                         `f:2: "n" must be a number from 0 to 9`,
		"row = [1]":                             `f:1: "row" must be a list of tables, each written [[row]]`,
		"row = [\n{n = 1},\n{n = 11},\n]":       `f:3: "n" must be a number from 0 to 9`,
		"[[row]]\nn = 1\n[[row]]\n[[row]]\n":    `f:3: "n" is missing`,
		"row = [\n{n = 1},\n{},\n]":             `f:3: "n" is missing`,
		"\n[row]\n":                             `f:2: "n" is missing`,
		"[[row]]\nn = 11\n[[ROW]]\nn = 1\n":     `f:2: "n" must be a number from 0 to 9`,
		"text = '''\n\n'''\nn = 1\nversion = 3": `f:5: version 3 needs a newer Flinch; this one reads version 2`,
	} {
		f := parse(t, toml)
		f.Version(2)
		f.Bool("on", false)
		f.Number("n", 0, 0, 9)
		f.Strings("keys", nil)
		f.Table("view").Number("n", 0, 0, 9)
		for _, row := range f.Tables("row") {
			row.Require("n")
			row.Number("n", 0, 0, 9)
		}
		if got := fmt.Sprint(f.Err()); got != want {
			t.Errorf("%q:\n got %s\nwant %s", toml, got, want)
		}
	}
}

func TestAListKeepsItsOrderWhateverTheLetterCase(t *testing.T) {
	var got []string
	for _, row := range parse(t, "[[row]]\nn = 1\n[[ROW]]\nn = 2\n[[row]]\nn = 3").Tables("row") {
		got = append(got, row.Scalar("n")+" at "+row.Where("n"))
	}
	if want := []string{"1 at f:2", "2 at f:4", "3 at f:6"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// Decoding each of these takes time or memory by the square of its size.
func TestAbsurdlyLongOrManyKeysAreRefused(t *testing.T) {
	var keys, tables strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&keys, "k%d = 1\n", i)
		fmt.Fprintf(&tables, "[t%d]\n", i)
	}
	for toml, want := range map[string]string{
		keys.String():   "f:1001: more than 1000 keys",
		tables.String(): "f:1001: more than 1000 keys",
		"\n" + strings.Repeat("a.", 2000) + "a = 1":                    "f:2: a key is too long",
		strings.Repeat("a", 2000) + " = 1":                             "f:1: a key is too long",
		"a = " + strings.Repeat("[", 2000) + strings.Repeat("]", 2000): "f:1: a key is too long",
	} {
		if _, err := Parse("f", []byte(toml)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", toml, err, want)
		}
	}
}

func FuzzEveryComplaintIsOneLineThatNamesTheFile(f *testing.F) {
	for _, seed := range []string{"a = 1\nA = [2]", "[[a]]\n[A.'a']\na = [{b = [1, 2, 3]}, [2]]\n[[A]]", "\xff\xfea\x00=\x001\x00", "\"a\\n\" = 1979-05-27"} {
		f.Add(seed)
	}
	var readAll func(*Table)
	readAll = func(table *Table) {
		for _, inner := range table.Tables("a") {
			readAll(inner)
		}
		table.Vector("b", geom.Vec3{}, 0, 9)
		table.RejectUnread()
	}
	f.Fuzz(func(t *testing.T, toml string) {
		table, err := Parse("f", []byte(toml))
		if err == nil {
			readAll(table)
			err = table.Err()
		}
		if err != nil && (!strings.HasPrefix(err.Error(), "f:") || strings.Contains(err.Error(), "\n")) {
			t.Fatalf("got %q", err)
		}
	})
}
