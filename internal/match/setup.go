package match

import (
	"maps"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/base/option"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/sim"
)

// Setup is how a match is to be played. The zero value is a solo match of normal difficulty.
type Setup struct {
	Mode       sim.Mode
	Goal       int32
	Difficulty sim.Difficulty
	Options    Options
}

// Options are the rule options that a user has set, as they typed them, by name.
type Options map[string]string

// Apply sets up a new world, before anyone joins. It fails only on an option that [Options.Check] refuses.
func (s Setup) Apply(w *sim.World) error {
	w.SetDifficulty(s.Difficulty)
	for _, name := range slices.Sorted(maps.Keys(s.Options)) {
		if err := privileged.Of(w).SetOption(name, s.Options[name]); err != nil {
			return err
		}
	}
	if s.Mode != sim.Solo {
		privileged.Of(w).SetMode(s.Mode, s.Goal)
	}
	return nil
}

// Check returns an error if the rules lack one of the options, or it does not take its value.
func (o Options) Check(r *sim.Rules) error {
	specs := privileged.Of(r).Options()
	for _, name := range slices.Sorted(maps.Keys(o)) {
		i, err := option.Find(specs, name)
		if err != nil {
			return err
		}
		if _, err := specs[i].Parse(o[name]); err != nil {
			return err
		}
	}
	return nil
}

// SharedMode returns the mode that has a name, among those that several players can play.
func SharedMode(r *sim.Rules, name string) (sim.Mode, error) {
	var names []string
	for _, mode := range r.Modes()[sim.Coop:] {
		names = append(names, mode.Name)
	}
	if i := slices.Index(names, strings.ToLower(name)); i >= 0 {
		return sim.Coop + sim.Mode(i), nil
	}
	return sim.Solo, suggest.Unknown("mode", name, names)
}
