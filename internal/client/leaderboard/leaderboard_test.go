package leaderboard

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func turnOf(name string, points int) Turn {
	return Turn{Name: name, Points: points, Map: "quay", Difficulty: "normal", Date: "2026-01-31"}
}

func load(t *testing.T, path string) *Board {
	t.Helper()
	b, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func save(t *testing.T, b *Board) {
	t.Helper()
	if err := b.Save(); err != nil {
		t.Fatal(err)
	}
}

func TestTwoGamesMergeTheirScoresAndNamesStayText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "leaderboard.toml")
	first, second := load(t, path), load(t, path)
	want := []Turn{turnOf("小明", 900), turnOf(`"]] %s \n 'x' # {0}`, 800), turnOf("Зоя", 700), turnOf("007", 600), turnOf("نور", 500)}
	for _, turn := range want[:3] {
		first.AddTurn(turn)
	}
	for _, turn := range append(want[3:5:5], turnOf("зоя", 100), turnOf("Nobody", 0)) {
		second.AddTurn(turn)
	}
	first.AddDay(Day{"2026-01-31", "Quay", 50, 0})
	second.AddDay(Day{"2026-01-31", "quay", 40, 0})
	save(t, first)
	save(t, second)
	save(t, first)

	merged := load(t, path)
	if got := merged.Table("QUAY", "normal"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if len(merged.Table("quay", "hard")) > 0 || merged.DailyBest("2026-01-31", "quay").Points != 50 || merged.DailyBest("2026-02-01", "quay").Points != 0 {
		t.Errorf("got %+v", merged)
	}
}

func TestTheFileIsBoundedAndKeepsTheBestAndTheLatest(t *testing.T) {
	path := filepath.Join(t.TempDir(), "leaderboard.toml")
	b := load(t, path)
	const rides, players = 70, 12
	date := func(day int) string { return Date(time.Date(2026, 1, 1+day, 0, 0, 0, 0, time.UTC)) }
	for ride := range rides {
		for player := range players {
			b.turns = append(b.turns, Turn{fmt.Sprint("P", player), 1 + player, fmt.Sprint("ride", ride), "normal", date(ride), 0})
		}
		b.AddDay(Day{date(ride), "quay", 5, 0})
	}
	save(t, b)

	b = load(t, path)
	latest := b.Table("ride69", "normal")
	if len(b.turns) != maxTurns || len(latest) != TableLength || latest[0].Points != players || len(b.Table("ride0", "normal")) > 0 {
		t.Errorf("%d turns are kept, and the latest table is %v", len(b.turns), latest)
	}
	if len(b.days) != maxDays || b.DailyBest(date(rides-1), "quay").Points != 5 {
		t.Errorf("%d days are kept", len(b.days))
	}
}

func TestABrokenFileIsReportedOnceAndLeftAlone(t *testing.T) {
	const turn = "[[turn]]\nname = 'Ada'\npoints = 5\nmap = 'quay'\n"
	for text, want := range map[string]string{
		"version = 1\nturn = ":                    ":2: not valid TOML",
		"version = 2\n":                           ":1: version 2 needs a newer Flinch",
		turn + "date = '31/01/2026'\n":            ":5: give the date as in",
		turn + "date = '2026-01-31'\nage = 3\n":   ":6: unknown key",
		strings.Repeat("#", maxMegabytes<<20+100): "1 MB",
	} {
		path := filepath.Join(t.TempDir(), "leaderboard.toml")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		b, err := Load(path)
		if message := fmt.Sprint(err); !strings.Contains(message, want) || !strings.Contains(message, path) {
			t.Errorf("got %v, want %s", err, want)
		}
		b.AddTurn(turnOf("Bob", 9))
		save(t, b) // The player has been told already.
		if after, _ := os.ReadFile(path); string(after) != text || len(b.Table("quay", "normal")) != 1 {
			t.Errorf("after %q, the file has changed or the table is %v", want, b.turns)
		}
	}
}

func FuzzWhatIsReadCanBeSavedAndReadAgain(f *testing.F) {
	f.Add("[[turn]]\nname = 'Ann'\npoints = 5\nmap = 'quay'\ndate = '2026-01-31'\n[[daily]]\ndate = '2026-01-31'\nmap = 'quay'\npoints = 9")
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(t.TempDir(), "leaderboard.toml")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		b, err := Load(path)
		if err != nil {
			return
		}
		if err := b.Save(); err != nil {
			t.Fatal(err)
		}
		if again := load(t, path); !slices.Equal(again.turns, b.turns) || !slices.Equal(again.days, b.days) {
			t.Errorf("saved %+v, and read %+v", b, again)
		}
	})
}
