package archive

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flinch-game/flinch/internal/base/cputime"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/match/bot"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

const yard = "[[box]]\nat = [0, -1, 0]\nsize = [199, 1, 199]\nmaterial = 'chrome'\n[[entity]]\nclass = 'player'\nat = [0, 0, 0]\n"

// game is one running game, which records to a folder that holds three matches.
type game struct {
	*Recorder
	t        *testing.T
	warnings []string
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newGame(t *testing.T, path string) *game {
	h, err := host.Load(nil, nil)
	must(t, err)
	g := &game{t: t}
	folder := Folder{Path: path, MaxFiles: 3, MaxBytes: 1 << 30, MaxMatchBytes: 1 << 20}
	g.Recorder = NewRecorder(folder, h, func(err error) { g.warnings = append(g.warnings, err.Error()) })
	t.Cleanup(g.Close)
	return g
}

// begin plays a match, and leaves it running.
func (g *game) begin(seed uint64, seconds float32) {
	level, err := maps.Parse("yard", []byte(yard))
	must(g.t, err)
	m, err := match.New(g.host.Rules, level, seed, match.Setup{}, nil)
	must(g.t, err)
	m.Join()
	g.Begin(level, "yard", seed)
	for tick := range sim.Ticks(seconds) {
		events := m.Step(sim.Command{Yaw: float32(tick) / 50, Forward: 127, Lean: sim.Axis(tick % 97)})
		g.Tick(m.Now, events, replay.Viewer{Player: m.Player})
	}
}

// play records a match for each seed, and returns the last one's path.
func (g *game) play(seeds ...uint64) (path string) {
	for _, seed := range seeds {
		g.begin(seed, 7)
		path = g.Wait()
	}
	return path
}

func (g *game) list() []Entry {
	entries, err := g.Folder.List(g.t.Context())
	must(g.t, err)
	return entries
}

func (g *game) expectSeeds(want ...uint64) {
	g.t.Helper()
	var seeds []uint64
	for _, e := range g.list() {
		seeds = append(seeds, e.Seed)
	}
	slices.Sort(seeds)
	if !slices.Equal(seeds, want) {
		g.t.Errorf("the folder holds the matches %v, and not %v", seeds, want)
	}
}

func TestAShortMatchLeavesNothingAndALongerOneAWholeFile(t *testing.T) {
	g := newGame(t, filepath.Join(t.TempDir(), "replays"))
	g.begin(1, 4)
	g.Close()
	g.expectSeeds()
	if _, err := os.Stat(g.Folder.Path); !os.IsNotExist(err) {
		t.Errorf("the folder was made: %v", err)
	}
	file, err := replay.Open(g.play(2))
	must(t, err)
	defer file.Close()
	if e := g.list()[0]; file.CutOff || file.Ticks() != sim.Ticks(7) || e.Ticks != file.Ticks() || e.Points == nil || e.Writing {
		t.Errorf("a file of %d ticks, cut off: %t, is listed as %+v", file.Ticks(), file.CutOff, e)
	}
}

func TestEvictionTakesOnlyTheOldestOfWhatTheGameWroteAndNobodyWants(t *testing.T) {
	g := newGame(t, t.TempDir())
	must(t, g.Folder.Keep(filepath.Base(g.play(1)), true))
	watched, err := replay.Open(g.play(2))
	must(t, err)
	data, err := os.ReadFile(g.play(3))
	must(t, err)
	must(t, os.WriteFile(g.Folder.PathOf("2020-01-01_00-00-00_yard.replay"), data, 0o666)) // a copy, named as the game would
	must(t, os.WriteFile(g.Folder.PathOf("notes.txt"), nil, 0o666))
	must(t, os.WriteFile(g.play(4), append(data, 0), 0o666)) // the user's file, in place of the game's
	g.play(5, 6, 7, 8)
	g.expectSeeds(1, 2, 3, 3, 7, 8)

	watched.Close()
	g.play(9)
	g.expectSeeds(1, 3, 3, 7, 8, 9)
	if _, err := os.Stat(g.Folder.PathOf("notes.txt")); err != nil || len(g.warnings) > 0 {
		t.Error(err, g.warnings)
	}
}

func TestAnotherGamesRecordingIsSparedUntilThatGameCrashes(t *testing.T) {
	folder := t.TempDir()
	g, other := newGame(t, folder), newGame(t, folder)
	other.begin(1, 7)
	for !slices.ContainsFunc(g.list(), func(e Entry) bool { return e.Writing }) {
		runtime.Gosched()
	}
	g.play(2, 3, 4)
	g.expectSeeds(1, 3, 4)
	if g.Folder.Delete(g.list()[2].Name) == nil {
		t.Error("it could be deleted")
	}

	other.Close()
	must(t, g.Folder.update(func(x *index) error { // A crash leaves the entry as it was first written.
		e := &x.Entries[0]
		*e = Entry{Name: e.Name, Title: e.Title, Seed: e.Seed, Played: e.Played, Own: true, Writing: true}
		return nil
	}))
	if e := g.list()[2]; e.Writing || !e.Own || e.Ticks != sim.Ticks(7) {
		t.Errorf("after the crash it is listed as %+v", e)
	}
	g.play(5)
	g.expectSeeds(3, 4, 5)
}

func TestTheFolderAndOneLongMatchStayWithinTheirBytes(t *testing.T) {
	g := newGame(t, t.TempDir())
	g.Folder.MaxFiles = 99
	g.Folder.MaxMatchBytes = 10_000
	g.Folder.MaxBytes = 25_000
	for seed := range uint64(4) {
		g.begin(seed, 120)
		file, err := replay.Open(g.Wait())
		must(t, err)
		file.Close()
		var total int64
		for _, e := range g.list() {
			total += e.Size
			if e.Size > g.Folder.MaxMatchBytes || e.Size < g.Folder.MaxMatchBytes/2 {
				t.Errorf("a long match takes %d bytes", e.Size)
			}
		}
		if total > g.Folder.MaxBytes {
			t.Errorf("the folder takes %d bytes", total)
		}
	}
	g.expectSeeds(2, 3)
	if len(g.warnings) == 0 {
		t.Error("the player was not told")
	}
}

func TestAFolderThatCannotBeWrittenWarnsOnceAndIsTriedAgain(t *testing.T) {
	obstacle := filepath.Join(t.TempDir(), "flinch")
	must(t, os.WriteFile(obstacle, nil, 0o666))
	g := newGame(t, filepath.Join(obstacle, "replays"))
	if path := g.play(1, 2); path != "" || g.Saved() || len(g.warnings) != 1 || !strings.Contains(g.warnings[0], obstacle) {
		t.Errorf("it recorded to %q, and warned %q", path, g.warnings)
	}
	must(t, os.Remove(obstacle))
	g.play(3)
	g.expectSeeds(3)
}

func TestADamagedIndexIsSetAsideAndCostsNoFileAndNoRecording(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"version\": 1,\n\"replays\": 7}": "index.json:3: the index is damaged",
		"":                                    "index.json:1: the index is damaged",
	} {
		g := newGame(t, t.TempDir())
		g.play(1, 2, 3)
		must(t, os.WriteFile(g.Folder.PathOf(indexName), []byte(text), 0o666))
		entries, err := g.Folder.List(t.Context())
		if len(entries) != 3 || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q lists %d replays with the error %v", text, len(entries), err)
		}
		g.expectSeeds(1, 2, 3)

		must(t, os.WriteFile(g.Folder.PathOf(indexName), []byte(text), 0o666))
		g.play(5, 6, 7, 8)
		g.expectSeeds(1, 2, 3, 6, 7, 8)
		if aside, err := os.ReadFile(g.Folder.PathOf(damagedName)); err != nil || string(aside) != text || len(g.warnings) > 0 {
			t.Errorf("%q is set aside as %q with the error %v, and warns %q", text, aside, err, g.warnings)
		}
	}
}

func TestANewerIndexIsExplainedAndCostsNoFile(t *testing.T) {
	g := newGame(t, t.TempDir())
	g.play(1, 2, 3)
	must(t, os.WriteFile(g.Folder.PathOf(indexName), []byte(`{"version": 2, "replays": 7}`), 0o666))
	g.play(4)
	entries, err := g.Folder.List(t.Context())
	if len(entries) != 3 || err == nil || !strings.Contains(err.Error(), "get a newer Flinch") || len(g.warnings) != 1 {
		t.Errorf("it lists %d replays with the error %v, and warns %q", len(entries), err, g.warnings)
	}
	must(t, os.Remove(g.Folder.PathOf(indexName)))
	g.play(5, 6, 7, 8)
	g.expectSeeds(1, 2, 3, 6, 7, 8)
}

// BenchmarkTick measures the CPU time that recording adds to each tick of a bot's fight, on the game's thread.
func BenchmarkTick(b *testing.B) {
	h, err := host.Load(stock.Plugins(), nil)
	must(b, err)
	for _, name := range []string{"plaza", "valley", "city"} {
		b.Run(name, func(b *testing.B) {
			level, err := h.LoadMap(name, func(error) {})
			must(b, err)
			start := func() *match.Match {
				m, err := match.New(h.Rules, level, 1, match.Setup{}, nil)
				must(b, err)
				m.Join()
				return m
			}
			commands := bot.Record(start(), h.Rules, 1, 60*sim.TicksPerSecond)
			folder := UserFolder()
			folder.Path = b.TempDir()
			r := NewRecorder(folder, h, func(err error) { b.Error(err) })
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			var times []time.Duration
			var total, loading time.Duration
			for b.Loop() {
				m := start()
				began := cputime.Thread()
				r.Begin(level, name, 1)
				r.Tick(m.Now, nil, replay.Viewer{Player: m.Player})
				loading = cputime.Thread() - began
				for _, command := range commands {
					events := m.Step(command)
					began = cputime.Thread()
					r.Tick(m.Now, events, replay.Viewer{Player: m.Player})
					times = append(times, cputime.Thread()-began)
					total += times[len(times)-1]
				}
				r.Close()
			}
			slices.Sort(times)
			b.ReportMetric(float64(total.Microseconds())/float64(len(times)), "µs-mean")
			b.ReportMetric(float64(times[len(times)*99/100].Microseconds()), "µs-p99")
			b.ReportMetric(float64(times[len(times)-1].Microseconds()), "µs-max")
			b.ReportMetric(float64(loading.Microseconds()), "µs-loading")
		})
	}
}

// BenchmarkList lists a folder of 2,000 replays that the index knows.
func BenchmarkList(b *testing.B) {
	folder := Folder{Path: b.TempDir()}
	for i := range 2000 {
		must(b, os.WriteFile(folder.PathOf(fmt.Sprint(i, extension)), nil, 0o666))
	}
	_, err := folder.List(b.Context())
	must(b, err)
	for b.Loop() {
		_, err = folder.List(b.Context())
		must(b, err)
	}
}

func TestOnlyTheWinnerOfARoundGetsTheBonusForWinning(t *testing.T) {
	points := func(wins bool) int {
		g := newGame(t, t.TempDir())
		level, err := maps.Parse("yard", []byte(yard))
		must(t, err)
		w, err := sim.NewWorld(g.host.Rules, level, 1)
		must(t, err)
		must(t, match.Setup{Mode: sim.Deathmatch}.Apply(w))
		player, rival := w.Join(), w.Join()
		sim.Players.Get(w, player).Score.Kills = 3
		g.Begin(level, "yard", 1)
		for tick := range sim.Ticks(7) {
			if tick == sim.Ticks(6) {
				w.EndMatch(sim.Side{Player: map[bool]sim.Entity{true: player, false: rival}[wins]})
			}
			events := w.Step()
			g.Tick(&w.Snapshot, events, replay.Viewer{Player: player})
		}
		g.Wait()
		return *g.list()[0].Points
	}
	if won, lost := points(true), points(false); lost >= won {
		t.Errorf("a win is listed with %d points, and a loss with %d", won, lost)
	}
}

func TestACheatedMatchIsListedWithoutPoints(t *testing.T) {
	g := newGame(t, t.TempDir())
	g.begin(1, 7)
	g.NoteCheat()
	g.Wait()
	g.play(2)
	entries := g.list()
	if len(entries) != 2 || (entries[0].Points == nil) == (entries[1].Points == nil) {
		t.Errorf("the list is %+v", entries)
	}
}
