package attacks

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// adding returns a plugin that adds an attack, and stores the error.
func adding(attack plugins.Attack, err *error) plugins.Plugin {
	var facade plugins.Attacks
	return plugins.Plugin{
		Name: "author", Uses: []plugins.Need{plugins.Use(&facade)},
		Simulate: func(*sim.Rules) error {
			*err = facade.AddAttack(attack)
			return nil
		},
	}
}

func TestAPluginsPatternOfStrikesAndFunctionsPlaysOnTheBeat(t *testing.T) {
	var called sim.Tick
	var err error
	steps := []plugins.AttackStep{
		{Launch: func(w *sim.World, _ sim.Aim) { called = w.Tick() }},
		{Strike: new(beam(0, 0))},
		{Strike: new(blade(90, 0.05))},
		{Beat: 6},
	}
	s := newStage(t, "", adding(plugins.Attack{Name: "Medley", Steps: steps}, &err))
	order, began := s.order("medley"), s.Tick()
	order.WindUp = 0
	if err != nil || !s.StartAttack(s.World, order) {
		t.Fatal("it did not start: ", err)
	}
	s.Run(7)
	all := s.Attacks.Attacks()
	strikes, bolts := plugintest.Events[sim.StrikeLaunch](s.Match), plugintest.Events[sim.Launch](s.Match)
	if got := all[len(all)-1].Steps; got[1].Beat != 1 || got[2].Beat != 3 || len(strikes) != 2 || len(bolts) != 1 {
		t.Errorf("its steps are %+v, with %d strikes and %d bolts", got, len(strikes), len(bolts))
	}
	if len(plugintest.Events[sim.WindUp](s.Match)) != 1 || called-began < sim.Ticks(plugins.MinBeat) {
		t.Errorf("the function ran %d ticks after the order", called-began)
	}
}

func TestAnAttackThatCouldNotBePlayedIsRefused(t *testing.T) {
	type steps = []plugins.AttackStep
	nan := float32(math.NaN())
	for want, attack := range map[string]plugins.Attack{
		"needs a name":                      {Name: "two words", Steps: steps{{}}},
		`another attack named "wall"`:       {Name: "Wall", Steps: steps{{}}},
		"from 1 to 32 steps":                {Name: "x"},
		"step 1: the first step's beat":     {Name: "x", Steps: steps{{Beat: 1}}},
		"step 2: its beat must be from 2":   {Name: "x", Steps: steps{{Strike: new(beam(0, 0))}, {Beat: 1}}},
		"its width":                         {Name: "x", Steps: steps{{Width: nan}}},
		"both a Strike and a Launch":        {Name: "x", Steps: steps{{Strike: new(beam(0, 0)), Launch: func(*sim.World, sim.Aim) {}}}},
		"its form":                          {Name: "x", Steps: steps{{Strike: &sim.Outline{Form: 9}}}},
		"no lean or duck dodges this wall":  {Name: "x", Steps: steps{{Strike: &sim.Outline{}}}},
		"no lean or duck dodges this laser": {Name: "x", Steps: steps{{Strike: &sim.Outline{Form: sim.Laser, Radius: nan}}}},
	} {
		var err error
		newStage(t, "", adding(attack, &err))
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := newStage(t, "").AddAttack(plugins.Attack{Name: "x", Steps: steps{{}}}); !strings.Contains(fmt.Sprint(err), "too late") {
		t.Errorf("during a match: %v", err)
	}
}

func TestASavedFileCannotReplaceAPluginsAttack(t *testing.T) {
	var err error
	plugin, files := Plugin(), fstest.MapFS{"attacks/low.toml": {Data: []byte("[[step]]\nshape = 'beam'")}}
	mod := plugins.Plugin{Name: "mod", Simulate: func(r *sim.Rules) error { r.Content = files; return nil }}
	author := adding(plugins.Attack{Name: "hex", Steps: []plugins.AttackStep{{}}}, &err)
	plugintest.New(t, "", mod, plugin, author)
	files["attacks/hex.toml"] = files["attacks/low.toml"]
	if err := plugin.Reload([]string{"attacks/hex.toml"}); !strings.Contains(fmt.Sprint(err), "rename the file") {
		t.Errorf("got %v", err)
	}
}
