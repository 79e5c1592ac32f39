package sim

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/maps"
)

// withOptions returns a match that has an option of each type, and a function that prints their values in a state.
func withOptions(t *testing.T) (a *arena, values func(State) string) {
	t.Helper()
	r := NewRules()
	on := AddOption(r, Option[bool]{Name: "test.on", Default: true})
	lives := AddOption(r, Option[int]{Name: "test.lives", Default: 3, Min: -1, Max: 9})
	size := AddOption(r, Option[float32]{Name: "test.size", Default: 0.3, Min: 0.1, Max: 0.7})
	pace := AddOption(r, Option[string]{Name: "test.pace", Default: "slow", Choices: []string{"fast", "slow"}})
	return arenaWith(t, r, ""), func(s State) string { return fmt.Sprint(on(s), lives(s), size(s), " ", pace(s)) }
}

func TestOptionsHaveTheirDefaultsUntilSetAndArePartOfTheState(t *testing.T) {
	a, values := withOptions(t)
	var before Snapshot
	a.Save(&before)
	for name, text := range map[string]string{"test.on": "No", "Test.Lives": "-1", "test.size": " 0.1", "test.pace": "FAST"} {
		if err := a.setOptionText(name, text); err != nil {
			t.Fatal(err)
		}
	}
	if was, is := values(&before), values(a); was != "true 3 0.3 slow" || is != "false -1 0.1 fast" || before.Hash() == a.Hash() {
		t.Errorf("they were %q, and are %q", was, is)
	}
}

func TestABadValueIsRefusedWithWhatTheOptionTakes(t *testing.T) {
	a, values := withOptions(t)
	for setting, want := range map[string]string{
		"test.on=maybe":  "off or on",
		"test.lives=1.5": "a whole number from -1 to 9",
		"test.lives=10":  "a whole number from -1 to 9",
		"test.size=NaN":  "a number from 0.1 to 0.7",
		"test.size=":     "a number from 0.1 to 0.7",
		"test.pace=1":    "fast or slow",
		"test.live=1":    `did you mean "test.lives"`,
	} {
		name, text, _ := strings.Cut(setting, "=")
		if err := a.setOptionText(name, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", setting, err, want)
		}
	}
	if got := values(a); got != "true 3 0.3 slow" {
		t.Errorf("the values are %q", got)
	}
}

func TestAMissingOrImpossibleValueFromElsewhereIsTheDefault(t *testing.T) {
	a, values := withOptions(t)
	held := a.rules.optionValues
	held[0].Remove(a.World, a.MatchEntity())
	held[1].Set(a.World, a.MatchEntity(), optionValue{Number: 1e9})
	held[2].Set(a.World, a.MatchEntity(), optionValue{Number: math.NaN()})
	held[3].Set(a.World, a.MatchEntity(), optionValue{Choice: 2})
	if got := values(a); got != "true 3 0.3 slow" {
		t.Errorf("the values are %q", got)
	}
}

func TestAMistakeInAnOptionIsNamed(t *testing.T) {
	for want, add := range map[string]func(*Rules){
		"a dot":           func(r *Rules) { AddOption(r, Option[bool]{Name: "on"}) },
		"below its Max":   func(r *Rules) { AddOption(r, Option[int]{Name: "a.b", Default: 1}) },
		"Default between": func(r *Rules) { AddOption(r, Option[float32]{Name: "a.b", Min: 1, Max: 2}) },
		"two or more":     func(r *Rules) { AddOption(r, Option[string]{Name: "a.b"}) },
		"one of its":      func(r *Rules) { AddOption(r, Option[string]{Name: "a.b", Choices: []string{"x", "y"}}) },
		"another option": func(r *Rules) {
			AddOption(r, Option[bool]{Name: "a.b"})
			AddOption(r, Option[bool]{Name: "a.b"})
		},
	} {
		r := NewRules()
		add(r)
		if r.err == nil || !strings.Contains(r.err.Error(), want) {
			t.Errorf("got %v, want %q", r.err, want)
		}
	}
}

func TestReadingAnOptionBeforeItIsSetPanics(t *testing.T) {
	r := NewRules()
	on := AddOption(r, Option[bool]{Name: "test.on"})
	r.AddClass(Class{Name: "eager", Spawn: func(w *World, _ maps.Entity) error {
		on(w)
		return nil
	}})
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "test.on was read while the map spawned") {
			t.Errorf("the panic is %s", cause)
		}
	}()
	arenaWith(t, r, "[[entity]]\nclass = 'eager'\nat = [0, 0, 0]\n")
}
