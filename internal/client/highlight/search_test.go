package highlight

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// record plays two matches of 20 s, with dodges of some margins at some ticks of the second. The player leans just before
// tick 900. It returns the recording, and the dodge that was picked as it was played.
func record(t *testing.T, margins map[sim.Tick]float32) (*replay.Playback, Moment) {
	h, err := host.Load(stock.Plugins(), nil)
	must(t, err)
	level, err := h.LoadMap("gallery", func(error) {})
	must(t, err)
	name := filepath.Join(t.TempDir(), "game.replay")
	recorder, err := replay.Create(name, h, func(err error) { t.Error(err) })
	must(t, err)
	var live Live
	for _, dodges := range []map[sim.Tick]float32{nil, margins} {
		m, err := match.New(h.Rules, level, 1, match.Setup{}, nil)
		must(t, err)
		m.Join()
		recorder.Begin(level, "gallery", 1)
		for tick := sim.Tick(1); tick <= 1200; tick++ {
			var command sim.Command
			if tick > 880 && tick < 920 {
				command.Lean = sim.AxisOf(1)
			}
			events := m.Step(command)
			if margin, ok := dodges[tick]; ok {
				events = append(events, sim.Dodge{Player: m.Player, Margin: margin})
			}
			recorder.Tick(m.Now, events, replay.Viewer{Player: m.Player})
			live.Tick(m.Now, events, m.Player, nil)
		}
	}
	recorder.Close()
	file, err := replay.Open(name)
	must(t, err)
	t.Cleanup(file.Close)
	p, err := file.Play(h, func(err error) { t.Error(err) })
	must(t, err)
	return p, live.best
}

func near(a, b sim.Tick) bool { return max(a-b, b-a) <= markSlack }

func TestTheBestDodgeIsTheClosestOrElseTheMostDramatic(t *testing.T) {
	for want, margins := range map[sim.Tick]map[sim.Tick]float32{
		330: {60: 0.2, 305: 0.1, 330: 0.005, 900: 0.3}, // The closest has no mark of its own.
		900: {60: 0, 330: 0, 900: 0, 1190: 0},          // The release stored no margins.
	} {
		p, live := record(t, margins)
		best, err := Best(t.Context(), p)
		must(t, err)
		if !near(best.Tick, want) || live.Tick != want || p.Match != p.Matches[1] {
			t.Errorf("the replay's best is at tick %d and the match's at %d, and not at %d", best.Tick, live.Tick, want)
		}
	}
}

func TestAChosenTimeSnapsToADodgeNearIt(t *testing.T) {
	p, _ := record(t, map[sim.Tick]float32{300: 0.05})
	for at, want := range map[sim.Tick]sim.Tick{280: 300, 500: 500} {
		moment, err := At(p, p.Matches[1].Start+at)
		must(t, err)
		if !near(moment.Tick, want) || moment.Player == 0 || (moment.Dodge.Margin > 0) != (want == 300) {
			t.Errorf("tick %d gives %+v", at, moment)
		}
	}
}

func TestAReplayWithoutADodgeSaysSo(t *testing.T) {
	p, _ := record(t, nil)
	if _, err := Best(t.Context(), p); !errors.Is(err, ErrNoDodge) {
		t.Error(err)
	}
}
