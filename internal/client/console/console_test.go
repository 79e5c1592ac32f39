package console

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flinch-game/flinch/internal/base/textedit"
	"github.com/flinch-game/flinch/internal/host/command"
)

// editingKeys lets a test write the editing keys as characters.
var editingKeys = strings.NewReplacer(
	"←", string(textedit.CursorLeft), "→", string(textedit.CursorRight), "«", string(textedit.WordLeft), "»", string(textedit.WordRight),
	"⇱", string(textedit.LineStart), "⇲", string(textedit.LineEnd), "⌦", string(textedit.EraseNext), "⌫", string(textedit.EraseWord),
	"⌧", string(textedit.EraseRest),
)

func TestTheLineIsEditedAtItsCursor(t *testing.T) {
	for typed, want := range map[string]string{
		"mp←a→ é\bx":          "map x",
		"ap⇱m⇲ 1":             "map 1",
		"set a b««⌦c»»!":      "set c b!",
		"give all  ⌫ammo":     "give ammo",
		"one two«\x15":        "two",
		"one two«⌧\b":         "one",
		"\b⌦←⌫a\nb\x00\u202e": "a b",
		"^ñap ñ^":             "nap ñ^",
	} {
		var l line
		for _, r := range editingKeys.Replace(typed) {
			l.edit(r)
		}
		if string(l.text) != want {
			t.Errorf("%q gives %q, want %q", typed, string(l.text), want)
		}
	}
}

func TestALongPasteStopsAtTheLimit(t *testing.T) {
	var l line
	for range 4096 {
		l.edit('é')
	}
	if len(l.text) != command.MaxLineLength {
		t.Errorf("the line has %d characters", len(l.text))
	}
}

func TestWrappingKeepsEveryCharacterWithinTheWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("ab é")), 0, 300, -1).Draw(t, "text")
		columns := rapid.IntRange(8, 60).Draw(t, "columns")
		rows := wrap([]rune(text), columns)
		tooWide := slices.ContainsFunc(rows, func(row string) bool { return len([]rune(row)) > columns })
		if tooWide || strings.ReplaceAll(strings.Join(rows, ""), " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Fatalf("the rows are %q", rows)
		}
	})
}

func TestTheScrollbackKeepsItsLatestLinesAndJoinsTheirParts(t *testing.T) {
	var log Log
	out := &lineWriter{log: &log}
	for i := range 3 * maxLogLines {
		fmt.Fprint(out, "line ")
		fmt.Fprintln(out, i)
	}
	if text := log.String(); len(log.lines) != maxLogLines || !strings.HasSuffix(text, "line 2998\nline 2999\n") {
		t.Errorf("it has %d lines, and ends in %q", len(log.lines), text[len(text)-30:])
	}
}

func TestTwoGamesShareAHistoryThatOutlastsThem(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "console.toml")
	var first, second, third history
	tricky := `set name "a\b'''" é`
	for _, err := range []error{first.load(path), second.load(path), first.add("god"), second.add(tricky), first.add("god"), third.load(path)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	got := []string{third.step(1, "draft"), third.step(1, ""), third.step(1, ""), third.step(-1, ""), third.step(-1, "")}
	if want := []string{"god", tricky, tricky, "god", "draft"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestABrokenOrLaterHistoryIsReportedAndLeftAlone(t *testing.T) {
	for _, text := range []string{"version = 2\nhistory = ['god']", "history = [", "history = 3"} {
		path := filepath.Join(t.TempDir(), "console.toml")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		var h history
		broken := h.load(path)
		err := h.add("noclip")
		if after, _ := os.ReadFile(path); broken == nil || err != nil || string(after) != text || h.step(1, "") != "noclip" {
			t.Errorf("%s: loading gives %v, adding %v, and the file is %s", text, broken, err, after)
		}
	}
}
