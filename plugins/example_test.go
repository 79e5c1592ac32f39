package plugins_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Weather is a facade of a plugin's own.
type Weather interface{ Wind() float32 }

type breeze struct{}

func (breeze) Wind() float32 { return 3 }

// A plugin with state of its own, a rule, and a part of the HUD: each player's time in the air is counted and shown.
func Example() {
	type Airtime struct{ Ticks int32 }
	var airtimes sim.Component[Airtime]
	plugin := plugins.Plugin{
		Name: "airtime",
		Simulate: func(r *sim.Rules) error {
			airtimes = sim.Register[Airtime](r, "airtime.count")
			sim.On(r, func(w *sim.World, e sim.Join) { airtimes.Set(w, e.Player, Airtime{}) })
			r.AddController(func(w *sim.World, player sim.Entity, _ sim.Input) {
				if !sim.Bodies.Get(w, player).Grounded {
					airtimes.Get(w, player).Ticks++
				}
			})
			return nil
		},
		Widgets: []plugins.Widget{{Corner: plugins.TopRight, W: 160, H: 24, Draw: func(f *plugins.Frame, in scene.Rect) {
			if air := airtimes.Get(f.Now, f.Player); air != nil {
				text := fmt.Sprintf("%.1f s in the air", sim.Tick(air.Ticks).Seconds())
				f.Scene.Canvas.Text(text, in.X, in.Y+in.H/2, scene.Style{Size: 18, Colour: colour.White})
			}
		}}},
	}

	m := plugintest.New(&testing.T{}, "", plugin) // a program hands it to app.Main
	screen := m.Show()
	m.Run(0.5)
	m.Hold("jump", 1)
	fmt.Println(screen.Texts())
	// Output: [0.7 s in the air]
}

// Two plugins meet through a facade, and the provider runs first.
func ExampleProvide() {
	var weather Weather
	kites := plugins.Plugin{
		Name: "kites",
		Uses: []plugins.Need{plugins.Use(&weather)},
		Simulate: func(*sim.Rules) error {
			fmt.Println("the wind blows at", weather.Wind())
			return nil
		},
	}
	wind := plugins.Plugin{Name: "breeze", Provides: []plugins.Offer{plugins.Provide[Weather](breeze{})}}

	plugintest.New(&testing.T{}, "", kites, wind) // a program hands them to app.Main
	// Output: the wind blows at 3
}
