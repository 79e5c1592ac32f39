package scripts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

func viewBindings() []binding {
	return []binding{
		bind(about{name: "viewer", when: presenting,
			doc: "Returns the player whose view is shown. In a widget there always is one. Elsewhere it is `nobody` behind the start screen and for a free camera.",
		}, func(m *mod, _ struct{}) (sim.Entity, error) { return m.frame.Player, nil }),
		bind(about{name: "frame_time", when: presenting,
			doc: "Returns the seconds of game time at this frame. Unlike `now`, it runs smoothly between ticks, so animate by it.",
		}, func(m *mod, _ struct{}) (float32, error) { return m.frame.Time(), nil }),
		bind(about{name: "frame_place", when: presenting, required: 1,
			doc: "Returns an entity's `at`, `yaw` and `pitch`, interpolated for this frame, or None if it has no place.",
		}, func(m *mod, a entityArgs) (place *sim.Place, _ error) {
			if sim.Places.Get(m.state, a.Entity) != nil {
				place = new(m.frame.Place(a.Entity))
			}
			return place, nil
		}),
		bind(about{name: "player_name", when: presenting, required: 1,
			doc: "Returns a player's name on a server, or else \"Player\".",
		}, func(m *mod, a entityArgs) (string, error) { return cmp.Or(m.frame.Names[a.Entity], "Player"), nil }),
		bind(about{name: "notify", when: presenting, required: 1, steps: drawSteps,
			doc: "Shows a line for a few seconds, on this machine only.",
		}, func(m *mod, a struct{ Text string }) (none, error) {
			if a.Text != "" && m.admit(m.frame, noticeQuota, 1) {
				m.frame.Notify(oneLine(a.Text))
			}
			return nil, nil
		}),
		bind(about{name: "setting", when: loading, declares: true, required: 2,
			doc: "Adds a setting to the mod's page of the menu, and returns a function that reads it. Each player has their own, so only code that draws or plays sounds may read it. A number needs `min` and `max`, and a text needs `choices`.",
		}, declareSetting),
	}
}

type settingArgs struct {
	Name     string
	Default  starlark.Value
	Min, Max float32
	Choices  []string
	Label    string
}

func declareSetting(m *mod, a settingArgs) (starlark.Callable, error) {
	setting, variable, err := newSetting(a)
	if err != nil {
		return nil, err
	}
	m.addToPlugin(func(p *plugins.Plugin) {
		p.Settings = append(p.Settings, setting)
		if m.display.settings == nil {
			m.display.settings = map[string]any{}
		}
		m.display.settings[a.Name] = variable
	})
	reader := bind(about{name: a.Name, when: presenting}, func(m *mod, _ struct{}) (starlark.Value, error) {
		return m.value(m.display.settings[a.Name]), nil
	})
	return m.builtin(reader), checkName(a.Name)
}

// newSetting returns a setting of the type of its default, and the variable at which it points.
func newSetting(a settingArgs) (_ plugins.Setting, variable any, _ error) {
	const sliderSteps = 20
	label := oneLine(cmp.Or(a.Label, a.Name))
	switch initial := a.Default.(type) {
	case starlark.Bool:
		on := bool(initial)
		return plugins.Switch{Key: a.Name, Label: label, Value: &on}, &on, nil
	case starlark.String:
		word := string(initial)
		if !slices.Contains(a.Choices, word) {
			return nil, nil, fmt.Errorf("the default must be one of the choices: %w", described.Unknown("choice", word, a.Choices))
		}
		return plugins.Choice{Key: a.Name, Label: label, Value: &word, Options: a.Choices}, &word, nil
	case starlark.Int, starlark.Float:
		exact, _ := starlark.AsFloat(initial)
		number := float32(exact)
		if inRange := a.Min <= number && number <= a.Max; !inRange || a.Min == a.Max {
			return nil, nil, errors.New("a number needs min and max, with the default between them")
		}
		step := (a.Max - a.Min) / sliderSteps
		if _, isWhole := initial.(starlark.Int); isWhole {
			step = float32(max(1, int(step)))
		}
		return plugins.Slider{Key: a.Name, Label: label, Value: &number, Min: a.Min, Max: a.Max, Step: step}, &number, nil
	}
	return nil, nil, errors.New("the default must be True or False, a number or a text")
}
