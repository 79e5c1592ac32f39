package replay

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const yard = "[[box]]\nat = [0, -1, 0]\nsize = [199, 1, 199]\nmaterial = 'chrome'\n[[entity]]\nclass = 'player'\nat = [0, 0, 0]\n"

// rig is a host that records and plays back replays in a folder of its own.
type rig struct {
	*host.Host
	t        testing.TB
	folder   string
	warnings []error
}

func newRig(t testing.TB, list ...plugins.Plugin) *rig {
	h, err := host.Load(list, nil)
	must(t, err)
	return &rig{Host: h, t: t, folder: t.TempDir()}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s *rig) warn(err error) { s.warnings = append(s.warnings, err) }

func (s *rig) write(name, text string) string {
	name = filepath.Join(s.folder, name)
	must(s.t, os.MkdirAll(filepath.Dir(name), 0o777))
	must(s.t, os.WriteFile(name, []byte(text), 0o666))
	return name
}

func (s *rig) create() (*Recorder, string) {
	name := filepath.Join(s.folder, "a game.replay")
	r, err := Create(name, s.Host, s.warn)
	must(s.t, err)
	return r, name
}

// recordPlayer records a player who runs in a circle, leaning and firing. It returns where they were at each tick.
func (s *rig) recordPlayer(r *Recorder, mapName string, ticks int, each ...func(*match.Match, []sim.Event)) (path []sim.Place) {
	on, err := s.LoadMap(mapName, func(error) {})
	must(s.t, err)
	m, err := match.New(s.Rules, on, 7, match.Setup{}, nil)
	must(s.t, err)
	m.Join()
	r.Begin(on, mapName, 7)
	viewer := Viewer{Player: m.Player, Names: map[sim.Entity]string{m.Player: "Ada"}}
	var events []sim.Event
	for tick := 0; ; tick++ {
		r.Tick(m.Now, events, viewer)
		for _, do := range each {
			do(m, events)
		}
		path = append(path, *sim.Places.Get(m.Now, m.Player))
		if tick == ticks {
			return path
		}
		events = m.Step(sim.Command{Yaw: float32(tick) / 100, Forward: 127, Lean: sim.Axis(tick % 100), Buttons: s.Rules.Button("fire")})
	}
}

// record returns the bytes of a replay in the yard.
func (s *rig) record(ticks int) ([]byte, []sim.Place) {
	r, name := s.create()
	path := s.recordPlayer(r, s.write("yard.toml", yard), ticks)
	r.Close()
	data, err := os.ReadFile(name)
	must(s.t, err)
	return data, path
}

func (s *rig) play(name string) *Playback {
	s.t.Helper()
	f, err := Open(name)
	must(s.t, err)
	s.t.Cleanup(f.Close)
	p, err := f.Play(s.Host, s.warn)
	must(s.t, err)
	return p
}

func readBytes(data []byte) (*File, error) { return read("x.replay", bytes.NewReader(data)) }

// expectOn checks that the recorded player is where they were at the playback's tick.
func expectOn(t *testing.T, p *Playback, path []sim.Place) {
	t.Helper()
	place := sim.Places.Get(p.Now, p.Viewer.Player)
	want := path[p.At()-p.Match.Start]
	slack := float32(0.04)
	if p.At()+2 >= p.Match.end() { // the last ticks are drawn out to a whole snapshot
		slack = 0.15
	}
	if place == nil || place.At.Dist(want.At) > slack {
		t.Fatalf("at tick %d the player is at %v, and was at %v", p.At(), place, want)
	}
}
