package console

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/internal/base/option"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/host/command"
	"github.com/flinch-game/flinch/plugins"
)

// variable is a setting that has a value. Its name is its table in the settings file, a dot and its key.
type variable struct {
	plugins.Setting
	name string
}

type variables []variable

// SettingCommands returns get and set. The main loop saves what they change, as it does for the menu. Listing the options
// of a text setting may take long, so that runs through slowly.
func SettingCommands(s *settings.Settings, slowly func(job func())) []plugins.Command {
	var all variables
	for _, section := range s.Sections {
		for _, setting := range section.Settings {
			if key := settings.KeyOf(setting); key != "" {
				all = append(all, variable{setting, section.Table + "." + key})
			}
		}
	}
	complete := func(before []string) (choices []string) {
		if len(before) == 0 {
			return all.names()
		}
		if v, err := all.find(before[0]); err == nil && len(before) == 1 {
			slowly(func() { choices = v.choices() })
		}
		return choices
	}
	return []plugins.Command{
		{Name: "get", Args: "[SETTING]", About: "shows all settings, or those that match", Complete: command.First(all.names), Run: all.get},
		{Name: "set", Args: "SETTING [VALUE...]", About: "changes a setting, and saves it", Complete: complete, Run: all.set},
	}
}

func (all variables) names() (names []string) {
	for _, v := range all {
		names = append(names, v.name)
	}
	return names
}

// find returns the variable of a name, from which tables may be left out at the front.
func (all variables) find(name string) (variable, error) {
	name = strings.ToLower(name)
	var found variables
	var known []string
	for _, v := range all {
		if v.name == name {
			return v, nil
		}
		if strings.HasSuffix(v.name, "."+name) {
			found = append(found, v)
		}
		known = append(known, v.name, v.name[strings.LastIndexByte(v.name, '.')+1:])
	}
	switch len(found) {
	case 0:
		return variable{}, suggest.Unknown("setting", name, known)
	case 1:
		return found[0], nil
	}
	return variable{}, fmt.Errorf("%q may be %s", name, strings.Join(found.names(), " or "))
}

func (all variables) get(call plugins.CommandCall) error {
	part := strings.ToLower(strings.Join(call.Args, ""))
	found := slices.DeleteFunc(slices.Clone(all), func(v variable) bool { return !strings.Contains(v.name, part) })
	if len(found) == 0 {
		_, err := all.find(part)
		return err
	}
	for _, v := range found {
		fmt.Fprintf(call.Out, "%s\t%s\t%s\n", v.name, v.value(), v.allowed())
	}
	return nil
}

func (all variables) set(call plugins.CommandCall) error {
	v, err := all.find(call.Args[0])
	if err != nil {
		return err
	}
	if len(call.Args) == 1 {
		return variables{v}.get(call)
	}
	text := strings.Join(call.Args[1:], " ")
	if !v.assign(text) {
		return fmt.Errorf("%s cannot be %q; it takes %s", v.name, text, v.allowed())
	}
	fmt.Fprintf(call.Out, "%s is %s.\n", v.name, v.value())
	return nil
}

func number(x float32) string { return strconv.FormatFloat(float64(x), 'f', -1, 32) }

func (v variable) value() string {
	switch s := v.Setting.(type) {
	case plugins.Switch:
		return command.OnOff(*s.Value)
	case plugins.Slider:
		return number(*s.Value)
	case plugins.Choice:
		return command.Quote(*s.Value)
	case plugins.Text:
		return command.Quote(*s.Value)
	}
	return ""
}

func (v variable) choices() []string {
	switch s := v.Setting.(type) {
	case plugins.Switch:
		return []string{"on", "off"}
	case plugins.Choice:
		return s.Options
	case plugins.Text:
		if s.Options != nil {
			return s.Options()
		}
	}
	return nil
}

// allowed describes the values that the variable may have.
func (v variable) allowed() string {
	switch s := v.Setting.(type) {
	case plugins.Slider:
		return number(s.Min) + " to " + number(s.Max)
	case plugins.Text:
		return "any text"
	}
	return strings.Join(v.choices(), ", ")
}

// assign sets the variable, and reports whether the text is allowed. A number goes to the nearest step of its slider.
func (v variable) assign(text string) (allowed bool) {
	word := strings.ToLower(text)
	switch s := v.Setting.(type) {
	case plugins.Switch:
		if on, known := option.ParseSwitch(word); known {
			*s.Value = on
			return true
		}
	case plugins.Slider:
		if x, err := strconv.ParseFloat(text, 32); err == nil && float32(x) >= s.Min && float32(x) <= s.Max {
			*s.Value = menu.Stepped(s, float32(x))
			return true
		}
	case plugins.Choice:
		if slices.Contains(s.Options, word) {
			*s.Value = word
			return true
		}
	case plugins.Text:
		*s.Value = text
		return true
	}
	return false
}
