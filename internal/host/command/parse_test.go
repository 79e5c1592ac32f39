package command

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestALineIsSplitAtSpacesAndSemicolonsOutsideQuotes(t *testing.T) {
	for line, want := range map[string]string{
		``:                         `[]`,
		` ; ;`:                     `[]`,
		"  god\t;noclip ;":         `[["god"] ["noclip"]]`,
		`set name "A; B"  ""`:      `[["set" "name" "A; B" ""]]`,
		`say "a ""b"" c" O'Neil`:   `[["say" "a \"b\" c" "O'Neil"]]`,
		`spawn x file="my cat".gl`: `[["spawn" "x" "file=my cat.gl"]]`,
		`map C:\maps\é.toml`:       `[["map" "C:\\maps\\é.toml"]]`,
	} {
		if statements, err := parse(line); err != nil || fmt.Sprintf("%q", statements) != want {
			t.Errorf("%s gives %q and %v, want %s", line, statements, err, want)
		}
	}
	if _, err := parse(`god; say "a`); err == nil {
		t.Error("an open quote is accepted")
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`a "b c";d`, `"""`, `a""b ""`, "\xff; \u00a0é", `x="y`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if start := scan(line).lastStart; start > len(line) {
			t.Fatalf("the last word begins at %d", start)
		}
		alone, err := parse(Quote(line))
		if utf8.ValidString(line) && (err != nil || len(alone) != 1 || !slices.Equal(alone[0], statement{line})) {
			t.Fatalf("quoted, it gives %q and %v", alone, err)
		}
		statements, err := parse(line)
		if (err != nil) != (strings.Count(line, `"`)%2 == 1) {
			t.Fatalf("the error is %v", err)
		}
		var written strings.Builder
		for _, words := range statements {
			for _, word := range words {
				written.WriteString(Quote(word) + " ")
			}
			written.WriteString(";")
		}
		if again, err := parse(written.String()); err != nil || !slices.EqualFunc(again, statements, slices.Equal) {
			t.Fatalf("%q is written as %s, which gives %q and %v", statements, &written, again, err)
		}
	})
}
