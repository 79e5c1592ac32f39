package audio

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/wav"

	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/audio/internal/mixer"
)

// listing is a row of `flinch sounds`.
type listing struct {
	Name    string  `json:"name"`
	Takes   int     `json:"takes"`
	Seconds float32 `json:"seconds"`
}

func soundsCommand() plugins.Subcommand {
	var folder string
	return plugins.Subcommand{
		Name: "sounds", About: "list the built-in sounds, whose names a mod's files take",
		Flags: func(flags *flag.FlagSet) {
			flags.StringVar(&folder, "out", "", "also write each into a `FOLDER`, as NAME.wav")
		},
		Run: func(_ context.Context, call plugins.Call) error { return listSounds(call, folder) },
	}
}

// listSounds prints the sounds of all plugins. If it is given a folder, it writes the first take of each into that.
func listSounds(call plugins.Call, folder string) error {
	sounds, err := soundsOf(call.Plugins)
	if err != nil {
		return err
	}
	var files output.Batch
	defer files.Discard()
	var all []listing
	for _, s := range sounds {
		s.planSynthesis()
		clip, err := s.clip()
		if err != nil {
			return err
		}
		all = append(all, listing{s.Name, len(s.takes), float32(len(clip.Left)) / clip.Rate})
		if folder == "" {
			continue
		}
		// No file is replaced, as it may be a modder's own work.
		name := filepath.Join(folder, s.Name+".wav")
		err = files.Create(name, func(file *os.File) error { return encodeWAV(file, *clip) })
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s is there already: choose an empty folder", name)
		} else if err != nil {
			return err
		}
	}
	if err := files.Commit(); err != nil {
		return err
	}
	if call.JSON {
		return json.NewEncoder(call.Out).Encode(all)
	}
	for _, l := range all {
		fmt.Fprintf(call.Out, "%-16s%5.1f s\n", l.Name, l.Seconds)
	}
	return nil
}

// soundsOf returns the sounds that some plugins bring, in order, without those that a later one replaces.
func soundsOf(list []plugins.Plugin) ([]*sound, error) {
	byName := library{}
	var all []*sound
	for _, p := range list {
		for _, about := range p.Sounds {
			added, err := byName.add(about)
			if err != nil {
				return nil, fmt.Errorf("plugin %q: %w", p.Name, err)
			}
			all = append(all, added)
		}
	}
	return slices.DeleteFunc(all, func(s *sound) bool { return byName[s.Name] != s }), nil
}

func encodeWAV(file *os.File, clip mixer.Clip) error {
	format := beep.Format{SampleRate: beep.SampleRate(clip.Rate), NumChannels: 2, Precision: 2}
	left, right := clip.Left, clip.Right
	if right == nil {
		format.NumChannels, right = 1, left
	}
	return wav.Encode(file, beep.StreamerFunc(func(samples [][2]float64) (n int, more bool) {
		for n = 0; n < min(len(samples), len(left)); n++ {
			samples[n] = [2]float64{float64(left[n]), float64(right[n])}
		}
		left, right = left[n:], right[n:]
		return n, n > 0
	}), format)
}
