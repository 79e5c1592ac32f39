package sim

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/flinch-game/flinch/internal/base/option"
)

// Option describes a rule that whoever runs a match may set, with --option NAME=VALUE or in the Host menu. Its value is
// part of the match's state, so clients and replays have it too.
type Option[T bool | int | float32 | string] struct {
	// Name is the plugin's name, a dot and a word, such as "hill.radius". If the first part is also a mode's name, the
	// Host menu shows the option only for that mode.
	Name  string
	Label string // for the menu; the name, if empty
	About string // one line, with the unit

	Default  T
	Min, Max T        // for a number
	Choices  []string // for a string: the lower-case words that it may be
}

// optionValue is the component that holds one option's value, on the entity of the match.
type optionValue struct {
	Number float64
	Choice int32 // used in place of Number for a choice, so that a replay can store it by name
}

var optionName = regexp.MustCompile(`^[a-z0-9_-]+\.[a-z0-9_-]+$`)

// AddOption adds an option, and returns the function that reads it. A value is set after the map has spawned and before
// [ModeRules.Begin], and holds for the whole match. So the function panics in a [Class.Spawn].
func AddOption[T bool | int | float32 | string](r *Rules, o Option[T]) (value func(State) T) {
	spec, convert := o.describe()
	err := spec.Check()
	if _, unknown := option.Find(r.options, o.Name); unknown == nil {
		err = errors.New("another option has that name")
	} else if !optionName.MatchString(o.Name) {
		err = errors.New(`its name must be the plugin's, a dot and a lower-case word, as in "hill.radius"`)
	}
	if err != nil {
		r.fail(fmt.Errorf("option %q: %w", o.Name, err))
		return func(State) T { return o.Default }
	}

	component := Register[optionValue](r, "option."+o.Name)
	if spec.Kind == option.Choice {
		component.Enumerate(r, func() []string { return spec.Choices }, "Choice")
	}
	index := len(r.options)
	r.options = append(r.options, spec)
	r.optionValues = append(r.optionValues, component)
	return func(s State) T {
		if w, ok := s.(*World); ok && !w.spawned {
			panic(fmt.Sprintf("sim: option %s was read while the map spawned; read it in a system, or in a mode's Begin", o.Name))
		}
		return convert(s.state().option(index))
	}
}

// describe returns the option without its type, and the function that gives a value that type again.
func (o Option[T]) describe() (spec option.Spec, convert func(float64) T) {
	spec = option.Spec{Name: o.Name, Label: cmp.Or(o.Label, o.Name), About: o.About}
	var typed any
	switch o := any(o).(type) {
	case Option[bool]:
		spec.Kind = option.Switch
		spec.Choices = option.SwitchChoices()
		spec.Max = 1
		if o.Default {
			spec.Default = 1
		}
		typed = func(x float64) bool { return x != 0 }
	case Option[int]:
		spec.Kind = option.Whole
		spec.Default, spec.Min, spec.Max = float64(o.Default), float64(o.Min), float64(o.Max)
		typed = func(x float64) int { return int(x) }
	case Option[float32]:
		spec.Kind = option.Real
		spec.Default, spec.Min, spec.Max = float64(o.Default), float64(o.Min), float64(o.Max)
		typed = func(x float64) float32 { return float32(x) }
	case Option[string]:
		choices := slices.Clone(o.Choices)
		spec.Kind = option.Choice
		spec.Choices = choices
		spec.Default = float64(slices.Index(choices, o.Default))
		spec.Max = float64(len(choices) - 1)
		typed = func(x float64) string { return choices[int(x)] }
	}
	return spec, typed.(func(float64) T)
}

// option returns the value of an option, by its index. A replay that is older than the option has the default.
func (s *Snapshot) option(index int) float64 {
	spec := &s.rules.options[index]
	switch held := s.rules.optionValues[index].table(s).get(0); {
	case held == nil:
		return spec.Default
	case spec.Kind == option.Choice:
		return spec.Clean(float64(held.Choice))
	default:
		return spec.Clean(held.Number)
	}
}

func (w *World) setOption(index int, value float64) {
	held := optionValue{Number: value}
	if w.rules.options[index].Kind == option.Choice {
		held = optionValue{Choice: int32(value)}
	}
	w.rules.optionValues[index].Set(w, w.MatchEntity(), held)
}

// setOptionText sets an option as a user would type it.
func (w *World) setOptionText(name, text string) error {
	index, err := option.Find(w.rules.options, name)
	if err != nil {
		return err
	}
	value, err := w.rules.options[index].Parse(text)
	if err != nil {
		return err
	}
	w.setOption(index, value)
	return nil
}
