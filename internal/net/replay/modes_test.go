package replay

import (
	"testing"

	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/hill"
	"github.com/flinch-game/flinch/plugins/teams"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

// weather is a plugin with a choice, a number, and as many more switches as it is given.
type weather struct {
	sky      func(sim.State) string
	wind     func(sim.State) float32
	switches []func(sim.State) bool
}

func (w *weather) plugin(skies []string, switches ...string) plugins.Plugin {
	return plugins.Plugin{Name: "weather", Simulate: func(r *sim.Rules) error {
		for _, name := range switches {
			w.switches = append(w.switches, sim.AddOption(r, sim.Option[bool]{Name: name, Default: true}))
		}
		w.sky = sim.AddOption(r, sim.Option[string]{Name: "weather.sky", Default: "clear", Choices: skies})
		w.wind = sim.AddOption(r, sim.Option[float32]{Name: "weather.wind", Max: 10})
		return nil
	}}
}

func TestAReplayKeepsItsModeAndOptionsWhenPluginsAndChoicesAreReordered(t *testing.T) {
	var was, is weather
	then := newRig(t, hill.Plugin(), teams.Plugin(), was.plugin([]string{"clear", "rain", "snow"}))
	on, err := then.LoadMap(then.write("yard.toml", yard), func(error) {})
	must(t, err)
	mode, err := match.SharedMode(then.Rules, "hill")
	must(t, err)
	m, err := match.New(then.Rules, on, 7, match.Setup{Mode: mode, Goal: 9, Options: match.Options{"weather.sky": "rain", "weather.wind": "2.3"}}, nil)
	must(t, err)
	m.Join()
	r, name := then.create()
	r.Begin(on, "yard.toml", 7)
	for range 30 {
		events := m.Step(sim.Command{})
		r.Tick(m.Now, events, Viewer{Player: m.Player})
	}
	r.Close()

	now := newRig(t, is.plugin([]string{"fog", "snow", "clear", "rain"}, "weather.thunder"), teams.Plugin(), hill.Plugin())
	p := now.play(name)
	for ; !p.Over(); p.Step() {
		s := p.Now
		if s.ModeRules().Name != "hill" || s.Match().Goal != 9 || is.sky(s) != "rain" || is.wind(s) != 2.3 || !is.switches[0](s) {
			t.Fatalf("at tick %d, the match is %+v with %s, a wind of %v and thunder %v", s.Tick(), s.Match(), is.sky(s), is.wind(s), is.switches[0](s))
		}
	}
	if status := p.Now.ModeRules().Status(p.Now, p.Viewer.Player); status != "Take the hill" || p.Now.Match().Mode == mode {
		t.Errorf("mode number %d says %q", p.Now.Match().Mode, status)
	}
}

// The first release recorded the sample, before modes had names. It is never made again.
func TestADeathmatchOfVersion1OpensAsOne(t *testing.T) {
	s := newRig(t, hill.Plugin(), teams.Plugin(), weapons.Plugin())
	p := s.play("testdata/version1_deathmatch.replay")
	for ; !p.Over(); p.Step() {
		if m := p.Now.Match(); m.Mode != sim.Deathmatch || m.Goal != 1 {
			t.Fatalf("at tick %d, the match is %+v", p.Now.Tick(), m)
		}
	}
	if p.Now.Match().Outcome != sim.Won || len(p.Viewer.Names) != 2 || len(s.warnings) > 0 {
		t.Errorf("it ends as %+v among %v, with %v", p.Now.Match(), p.Viewer.Names, s.warnings)
	}
}
