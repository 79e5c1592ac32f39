package plugintest_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func TestRunTimeTypesPassCheckAndAreInspectedByTheirJSONNames(t *testing.T) {
	clock := reflect.StructOf([]reflect.StructField{{Name: "F0", Type: reflect.TypeFor[int32](), Tag: `json:"age"`}})
	list := func() []plugins.Plugin {
		return []plugins.Plugin{{Name: "clocks", Simulate: func(r *sim.Rules) error {
			clocks := r.RegisterAny("clocks.clock", clock)
			r.DeclareAny("clocks.aged", clock)
			r.AddSystem(func(w *sim.World) {
				for player := range sim.Players.All(w) {
					value := clocks.Add(w, player)
					value.Field(0).SetInt(value.Field(0).Int() + 1)
					w.Emit(sim.AnyEvent{Name: "clocks.aged", Fields: value.Interface()})
				}
			})
			return nil
		}}}
	}
	plugintest.Check(t, "", list, func(m *plugintest.Match) { m.Run(0.5) })

	m := plugintest.New(t, "", list()...)
	m.Run(0.5)
	if out, err := m.Console("inspect me clocks.clock"); err != nil || !strings.Contains(out, "age=30") {
		t.Errorf("inspect says %q: %v", out, err)
	}
}
