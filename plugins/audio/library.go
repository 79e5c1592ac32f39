package audio

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/audio/internal/mixer"
	"github.com/flinch-game/flinch/plugins/audio/internal/soundfile"
)

const maxTakes = 64

var errOutOfRange = errors.New("its samples must be from -1 to 1")

// library holds the sounds by name.
type library map[string]*sound

type sound struct {
	plugins.Sound
	takes   []mixer.Clip // those of a synthesised sound are empty until their jobs have run
	jobs    []job        // one for each take; nil for a recording, or if nobody can hear
	last    int          // the take that was played last
	modFile string       // the mod's file that the takes come from, if any, in which case nothing replaces them
}

// clip returns the current take. One that has not been synthesised yet is made now, so that no sound is missed.
func (s *sound) clip() (*mixer.Clip, error) {
	if s.jobs != nil {
		if err := s.jobs[s.last](); err != nil {
			return nil, err
		}
	}
	return &s.takes[s.last], nil
}

// add checks a sound, and adds it or replaces the one of its name.
func (l library) add(s plugins.Sound) (*sound, error) {
	if s.Name == "" {
		return nil, errors.New("a sound needs a name")
	}
	takes, err := takesOf(s)
	if err != nil {
		return nil, fmt.Errorf("sound %q: %w", s.Name, err)
	}
	return l.put(s, takes), nil
}

func (l library) put(about plugins.Sound, takes []mixer.Clip) *sound {
	about.Name = strings.ToLower(about.Name)
	about.File = nil
	about.Samples = nil
	about.Reach = cmp.Or(about.Reach, 3)
	about.Priority = cmp.Or(about.Priority, 1)
	if old := l[about.Name]; old != nil && old.modFile != "" {
		old.Sound = about
	} else {
		l[about.Name] = &sound{Sound: about, takes: takes}
	}
	return l[about.Name]
}

// takesOf checks a sound, and returns its recording, or else an empty clip for each take that is to be synthesised.
func takesOf(s plugins.Sound) ([]mixer.Clip, error) {
	hasFile, hasSamples := len(s.File) > 0, len(s.Samples) > 0
	switch {
	case !(s.Reach >= 0 && s.Priority >= 0 && s.Vary >= 0 && s.Vary < 1) || !finite(s.Reach+s.Priority) || s.Kind > plugins.Music:
		return nil, errors.New("its reach and priority must be numbers from 0 up, Vary from 0 to under 1, and its kind a known one")
	case s.Takes < 0 || s.Takes > maxTakes:
		return nil, fmt.Errorf("its takes must be from 0 to %d", maxTakes)
	case hasFile && hasSamples, (hasFile || hasSamples) == (s.Generate != nil):
		return nil, errors.New("give it either a file, samples or a generator")
	case !inRange(s.Samples):
		return nil, errOutOfRange
	case hasFile:
		recording, err := soundfile.Decode(s.File)
		return []mixer.Clip{mixer.Clip(recording)}, err
	case hasSamples:
		return []mixer.Clip{{Left: slices.Clone(s.Samples), Rate: plugins.SampleRate}}, nil
	}
	return make([]mixer.Clip, max(1, s.Takes)), nil
}

// inRange reports whether the samples are numbers of a plausible size. It allows some headroom, for the limiter.
func inRange(samples []float32) bool {
	return !slices.ContainsFunc(samples, func(x float32) bool { return !(x >= -4 && x <= 4) })
}

func finite(x float32) bool { return math.Abs(float64(x)) <= math.MaxFloat32 }

var soundSuffixes = []string{".wav", ".ogg", ".oga", ".opus", ".mp3", ".flac", ".m4a", ".aif", ".aiff"} // some only to be refused by name

// addFiles loads sounds/NAME.wav and the like, or several takes as NAME.1.wav. A broken file is reported, and left
// out.
func (l library) addFiles(content fs.FS, warn func(error)) {
	found := map[string][]mixer.Clip{}
	sources := map[string]string{}
	files, _ := fs.Glob(content, path.Join(assets.Find(content, "sounds"), "[^.]*")) // the pattern is good
	for _, file := range files {
		if !slices.Contains(soundSuffixes, strings.ToLower(path.Ext(file))) {
			continue
		}
		name, _, _ := strings.Cut(strings.ToLower(path.Base(file)), ".")
		if clip, err := readSound(content, file); err != nil {
			warn(err)
		} else {
			found[name] = append(found[name], mixer.Clip(clip))
			sources[name] = assets.Where(content, file)
		}
	}
	for name, takes := range found {
		l.put(plugins.Sound{Name: name}, takes).modFile = sources[name]
	}
}

// reportMisspeltFiles warns of each file of a mod that replaces no known sound, but is one letter away from doing so.
func (l library) reportMisspeltFiles(known []plugins.Sound, warn func(error)) {
	for _, name := range slices.Sorted(maps.Keys(l)) {
		atDistance := func(edits int) int {
			return slices.IndexFunc(known, func(s plugins.Sound) bool {
				return levenshtein.ComputeDistance(strings.ToLower(s.Name), name) == edits
			})
		}
		file := l[name].modFile
		if file == "" || unicode.IsDigit(rune(name[len(name)-1])) || atDistance(0) >= 0 {
			continue
		}
		if i := atDistance(1); i >= 0 {
			warn(fmt.Errorf("%s: the sound %q replaces none (did you mean %q?)", file, name, known[i].Name))
		}
	}
}

func readSound(files fs.FS, name string) (soundfile.Recording, error) {
	data, err := assets.Read(files, name, soundfile.MaxBytes>>20)
	if err != nil {
		return soundfile.Recording{}, err
	}
	recording, err := soundfile.Decode(data)
	if err != nil {
		return recording, fmt.Errorf("%s: %w", assets.Where(files, name), err)
	}
	return recording, nil
}
