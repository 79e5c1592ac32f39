package replay

import (
	"reflect"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// lampPlugin returns a plugin that gives each player a run-time component, and emits two events of that type in each
// tick.
func lampPlugin(lamps *sim.AnyComponent, lamp any) plugins.Plugin {
	return plugins.Plugin{Name: "lamps", Simulate: func(r *sim.Rules) error {
		*lamps = r.RegisterAny("lamp", reflect.TypeOf(lamp))
		r.DeclareAny("lit", reflect.TypeOf(lamp))
		r.DeclareAny("hum", reflect.TypeOf(lamp))
		sim.On(r, func(w *sim.World, join sim.Join) { lamps.Add(w, join.Player).Set(reflect.ValueOf(lamp)) })
		r.AddSystem(func(w *sim.World) {
			w.Emit(sim.AnyEvent{Name: "lit", Fields: lamp})
			w.Emit(sim.AnyEvent{Name: "hum", Fields: lamp})
		})
		return nil
	}}
}

func TestRunTimeTypesInAReplayAreMatchedByNameOrPassedOver(t *testing.T) {
	var oldLamps, newLamps sim.AnyComponent
	then := newRig(t, lampPlugin(&oldLamps, oldLamp{60, 2, 41}))
	r, name := then.create()
	path := then.recordPlayer(r, then.write("yard.toml", yard), 30)
	r.Close()
	playAll := func(now *rig) (*Playback, map[sim.AnyEvent]int) {
		p := now.play(name)
		heard := map[sim.AnyEvent]int{}
		for !p.Over() {
			for _, event := range p.Step() {
				if e, ok := event.(sim.AnyEvent); ok {
					heard[e]++
				}
			}
			expectOn(t, p, path)
		}
		return p, heard
	}

	want := newLamp{Heat: 41, Watts: 60}
	p, heard := playAll(newRig(t, lampPlugin(&newLamps, newLamp{})))
	if heard[sim.AnyEvent{Name: "lit", Fields: want}] != 30 || heard[sim.AnyEvent{Name: "hum", Fields: want}] != 30 {
		t.Errorf("heard %v", heard)
	}
	if got := newLamps.Get(p.Now, p.Viewer.Player); !got.IsValid() || got.Interface() != want {
		t.Errorf("the lamp is %v", got)
	}
	if _, heard := playAll(newRig(t)); len(heard) > 0 {
		t.Errorf("a program without the plugin heard %v", heard)
	}
}
