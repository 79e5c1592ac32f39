package cli

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/internal/client/loop"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/match"
)

// videoOptions are the flags of a command that draws.
type videoOptions struct {
	loop.Video
	hour    *float32
	untimed bool // whether there is no frame rate for dynamic resolution to hold
}

func newVideoOptions() videoOptions { return videoOptions{Video: loop.Video{Width: 1280, Height: 720}} }

func (p *videoOptions) addFlags(flags *flag.FlagSet) {
	const minSide, maxSide = 16, 16384
	flags.Func("size", "draw `WxH` pixels (1280x720)", func(text string) error {
		w, h, _ := strings.Cut(strings.ToLower(text), "x")
		p.Width, _ = strconv.Atoi(w)
		p.Height, _ = strconv.Atoi(h)
		if min(p.Width, p.Height) < minSide || max(p.Width, p.Height) > maxSide {
			return fmt.Errorf("give a size such as 1280x720, with sides from %d to %d", minSide, maxSide)
		}
		return nil
	})
	flags.Func("quality", "`low|medium|high`: how finely to draw", oneOf(&p.Quality, settings.Qualities))
	if p.untimed {
		flags.Func("scale", "draw the world at `N` times that size, from 0.25 to 2", number(&p.Scale, settings.MinScale, settings.MaxScale))
	} else {
		flags.Func("scale", "draw the world at `N|auto[:FPS]` times that size: 0.25 to 2, or what holds 60 or FPS frames a second", p.parseScale)
	}
	flags.Func("hour", "the time of day `H`, from 0 to 24, in place of the map's", func(text string) error {
		p.hour = new(float32)
		return number(p.hour, 0, 24)(text)
	})
}

// parseScale reads a fixed render scale, or the frame rate that dynamic resolution is to hold.
func (p *videoOptions) parseScale(text string) error {
	const usualFPS = "60"
	p.Scale = 0
	p.TargetFPS = 0
	word, fps, given := strings.Cut(text, ":")
	if !strings.EqualFold(word, "auto") {
		if err := number(&p.Scale, settings.MinScale, settings.MaxScale)(text); err != nil {
			return fmt.Errorf("%w, or auto", err)
		}
		return nil
	}
	if !given {
		fps = usualFPS
	}
	if err := number(&p.TargetFPS, settings.MinTargetFPS, settings.MaxTargetFPS)(fps); err != nil {
		return fmt.Errorf("for the frame rate after auto, %w", err)
	}
	return nil
}

func number(into *float32, minValue, maxValue float64) func(string) error {
	return func(text string) error {
		if x, err := strconv.ParseFloat(text, 64); err == nil && x >= minValue && x <= maxValue {
			*into = float32(x)
			return nil
		}
		return fmt.Errorf("give a number from %g to %g", minValue, maxValue)
	}
}

const maxCount = 1_000_000

// count returns the parser of a flag that is a number of frames or ticks.
func count(into *int, minValue int) func(string) error {
	return func(text string) (err error) {
		*into, err = strconv.Atoi(text)
		if err != nil || *into < minValue || *into > maxCount {
			return fmt.Errorf("give a whole number from %d to a million", minValue)
		}
		return nil
	}
}

func oneOf(into *string, choices []string) func(string) error {
	return func(text string) error {
		*into = strings.ToLower(text)
		if !slices.Contains(choices, *into) {
			return errors.New("choose from " + strings.Join(choices, ", "))
		}
		return nil
	}
}

// matchOptions are the flags of a command that plays a match.
type matchOptions struct {
	seed       *uint64
	events     string
	record     string
	difficulty string // empty unless given
}

func (o *matchOptions) addFlags(flags *flag.FlagSet) {
	o.addOutputs(flags)
	flags.Func("difficulty", "`easy|normal|hard`: how fiercely the enemies fight", oneOf(&o.difficulty, match.Difficulties))
	flags.Func("seed", "the `N` that decides all chance", func(text string) error {
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return errors.New("give a whole number from 0 up")
		}
		o.seed = &seed
		return nil
	})
}

// addOutputs adds only the flags that do not affect the match, for a player on someone else's server.
func (o *matchOptions) addOutputs(flags *flag.FlagSet) {
	addEvents(flags, &o.events)
	flags.StringVar(&o.record, "record", "", "record to a `FILE`, which flinch replay shows")
}

func addEvents(flags *flag.FlagSet, into *string) {
	flags.StringVar(into, "events", "", "append each game event to a `FILE`, as a line of JSON")
}

func (p *program) addWithoutAndMods(flags *flag.FlagSet) {
	p.addMods(flags)
	flags.Func("without", "leave out a `PLUGIN` or a mod; may be repeated", func(text string) error {
		p.without = append(p.without, strings.Split(text, ",")...)
		return nil
	})
}

func (p *program) addMods(flags *flag.FlagSet) {
	flags.Func("mod", "load a `FOLDER|PACK`, or an installed mod by its name; may be repeated", func(text string) error {
		p.givenMods = append(p.givenMods, text)
		return nil
	})
}

func (p *program) addPluginFlags(flags *flag.FlagSet) {
	for _, plugin := range p.plugins {
		if plugin.Flags == nil {
			continue
		}
		var own flag.FlagSet
		plugin.Flags(&own)
		own.VisitAll(func(f *flag.Flag) {
			if flags.Lookup(f.Name) != nil {
				p.clash = fmt.Errorf("plugin %q: the flag --%s is taken; begin its name with the plugin's", plugin.Name, f.Name)
				return
			}
			flags.Var(f.Value, f.Name, f.Usage)
		})
	}
}
