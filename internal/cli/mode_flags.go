package cli

import (
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/sim"
)

// modeOptions are the flags of a command that can run a shared match. Modes and options come from plugins, so they are
// checked only once the rules are built.
type modeOptions struct {
	mode    string // empty for a solo match
	goal    *int   // nil for the mode's own
	bots    int
	options match.Options
}

func (o *modeOptions) addFlags(flags *flag.FlagSet) {
	usage := "`coop|deathmatch|NAME`: the mode of a shared match; flinch modes lists them all"
	if o.mode != "" {
		usage += " (" + o.mode + ")"
	}
	flags.Func("mode", usage, func(text string) error {
		if text == "" {
			return errors.New("give the name of a mode; flinch modes lists them")
		}
		o.mode = text
		return nil
	})
	flags.Func("goal", "the score `N` that wins, or 0 for none (the mode's own)", func(text string) error {
		o.goal = new(int)
		return count(o.goal, 0)(text)
	})
	flags.Func("bots", "add `N` players that the computer controls (0)", o.setBots)
	addOptionFlag(flags, &o.options)
}

func (o *modeOptions) setBots(text string) (err error) {
	o.bots, err = strconv.Atoi(text)
	if err != nil || o.bots < 0 || o.bots > server.MaxBots {
		return fmt.Errorf("give a whole number from 0 to %d", server.MaxBots)
	}
	return nil
}

// addOptionFlag adds --option. Its values must be checked with [match.Options.Check].
func addOptionFlag(flags *flag.FlagSet, into *match.Options) {
	flags.Func("option", "set a rule option, as `NAME=VALUE`; flinch modes lists them; may be repeated", func(text string) error {
		name, value, found := strings.Cut(text, "=")
		if !found {
			return errors.New("give it as NAME=VALUE")
		}
		if *into == nil {
			*into = match.Options{}
		}
		(*into)[strings.ToLower(strings.TrimSpace(name))] = value
		return nil
	})
}

// setup checks the flags against the rules, and returns the match that they ask for.
func (o *modeOptions) setup(rules *sim.Rules, difficulty string) (s match.Setup, err error) {
	s = match.Setup{Difficulty: match.Difficulty(difficulty), Options: o.options}
	if err := o.options.Check(rules); err != nil {
		return s, usageError{err}
	}
	if o.mode != "" {
		s.Mode, err = match.SharedMode(rules, o.mode)
		if err != nil {
			return s, usageError{err}
		}
	}
	s.Goal = rules.Modes()[s.Mode].Goal
	if o.goal != nil {
		s.Goal = int32(*o.goal)
	}
	return s, nil
}
