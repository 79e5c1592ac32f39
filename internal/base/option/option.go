// Package option describes a rule option without its Go type, so that flags, menus and the console can read and set any.
package option

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/internal/base/suggest"
)

// Kind is the type of an option's value.
type Kind uint8

// The kinds.
const (
	Switch Kind = iota
	Whole
	Real
	Choice
)

// Spec describes an option. Every value is held as a number: that of a switch or a choice is an index into Choices.
type Spec struct {
	Name, Label, About string
	Kind               Kind
	Default, Min, Max  float64
	Choices            []string // "off" and "on" for a switch
}

// switchWords are what a switch takes, in pairs of off and on.
var switchWords = []string{"off", "on", "false", "true", "no", "yes", "0", "1"}

// SwitchChoices returns the Choices of a switch.
func SwitchChoices() []string { return slices.Clone(switchWords[:2]) }

// ParseSwitch returns what a lower-case word such as "on" or "no" sets a switch to.
func ParseSwitch(word string) (on, ok bool) {
	i := slices.Index(switchWords, word)
	return i%2 == 1, i >= 0
}

// Find returns the index of the option that has a name.
func Find(specs []Spec, name string) (int, error) {
	names := make([]string, len(specs))
	for i, s := range specs {
		names[i] = s.Name
	}
	if i := slices.Index(names, strings.ToLower(name)); i >= 0 {
		return i, nil
	}
	return 0, suggest.Unknown("option", name, names)
}

// Parse returns the value that a text stands for. Its error names the option and what that takes.
func (s Spec) Parse(text string) (float64, error) {
	value, ok := s.parse(strings.ToLower(strings.TrimSpace(text)))
	if !ok {
		return 0, fmt.Errorf("option %s takes %s, not %q", s.Name, s.Range(), text)
	}
	return value, nil
}

func (s Spec) parse(text string) (value float64, ok bool) {
	switch s.Kind {
	case Switch:
		on, ok := ParseSwitch(text)
		if on {
			return 1, ok
		}
		return 0, ok
	case Choice:
		i := slices.Index(s.Choices, text)
		return float64(i), i >= 0
	case Whole:
		value, err := strconv.ParseFloat(text, 64)
		return value, err == nil && value == math.Trunc(value) && s.allows(value)
	default:
		value, err := strconv.ParseFloat(text, 32)
		return value, err == nil && s.allows(value)
	}
}

func (s Spec) allows(value float64) bool { return value >= s.Min && value <= s.Max }

// Clean returns a value, or the default if the option does not take it. A server or a replay may send any number.
func (s Spec) Clean(value float64) float64 {
	if !s.allows(value) {
		return s.Default
	}
	return value
}

// Format is the inverse of Parse.
func (s Spec) Format(value float64) string {
	switch s.Kind {
	case Switch, Choice:
		return s.Choices[int(s.Clean(value))]
	case Whole:
		return strconv.FormatFloat(value, 'f', 0, 64)
	default:
		return strconv.FormatFloat(value, 'g', -1, 32)
	}
}

// Range says in words what the option takes, such as "a number from 2 to 10".
func (s Spec) Range() string {
	switch s.Kind {
	case Switch, Choice:
		last := len(s.Choices) - 1
		return strings.Join(s.Choices[:last], ", ") + " or " + s.Choices[last]
	case Whole:
		return fmt.Sprintf("a whole number from %s to %s", s.Format(s.Min), s.Format(s.Max))
	default:
		return fmt.Sprintf("a number from %s to %s", s.Format(s.Min), s.Format(s.Max))
	}
}

// Check returns what is wrong with the description, if anything.
func (s Spec) Check() error {
	isUntypable := func(choice string) bool { return choice == "" || choice != strings.ToLower(strings.TrimSpace(choice)) }
	switch {
	case s.Kind == Choice && (len(s.Choices) < 2 || slices.ContainsFunc(s.Choices, isUntypable)):
		return errors.New("it needs two or more Choices, in lower case")
	case s.Kind == Choice && !s.allows(s.Default):
		return errors.New("its Default must be one of its Choices")
	case !(s.Min < s.Max) || !s.allows(s.Default):
		return errors.New("it needs a Min that is below its Max, and a Default between them")
	}
	return nil
}
