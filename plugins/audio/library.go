package audio

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/audio/internal/mixer"
	"github.com/flinch-game/flinch/plugins/audio/internal/soundfile"
)

// library holds the sounds by name.
type library map[string]*sound

type sound struct {
	plugins.Sound
	variants []mixer.Clip
	last     int  // the variant that was played last
	modded   bool // whether the variants come from a mod, in which case nothing replaces them

	synthesise []func() // fills each variant, once; nil unless the sound is built in
}

// load fills the library from the mods and the catalogue. The built-in variants are empty until they are synthesised,
// and stay so if nobody can hear. It returns the jobs that synthesise them, starting with the music of the first frame.
func (l *library) load(c *plugins.Client) (jobs []func()) {
	*l = library{}
	l.addFiles(c.Content, c.Warn)
	for _, b := range catalogue {
		l.put(b.Sound, make([]mixer.Clip, b.variants))
		sound := (*l)[b.Name]
		if sound.modded || !c.Audible() {
			continue
		}
		for i := range sound.variants {
			sound.synthesise = append(sound.synthesise, sync.OnceFunc(func() { sound.variants[i] = b.variant(i) }))
		}
		if b.Name == layers[0].sound { // It takes the longest by far.
			jobs = slices.Insert(jobs, 0, sound.synthesise...)
		} else {
			jobs = append(jobs, sound.synthesise...)
		}
	}
	return jobs
}

// clip returns the current variant. One that has not been synthesised yet is made now, so that no sound is missed.
func (s *sound) clip() *mixer.Clip {
	if s.synthesise != nil {
		s.synthesise[s.last]()
	}
	return &s.variants[s.last]
}

// runInBackground runs jobs on another goroutine until stop is called, which waits for the current job.
func runInBackground(jobs []func()) (stop func()) {
	var stopping atomic.Bool
	var worker sync.WaitGroup
	worker.Go(func() {
		for _, job := range jobs {
			if stopping.Load() {
				return
			}
			job()
		}
	})
	return func() {
		stopping.Store(true)
		worker.Wait()
	}
}

func (l library) put(about plugins.Sound, takes []mixer.Clip) {
	about.Name = strings.ToLower(about.Name)
	about.File = nil
	about.Samples = nil
	about.Reach = cmp.Or(about.Reach, 3)
	about.Priority = cmp.Or(about.Priority, 1)
	if old := l[about.Name]; old != nil && old.modded {
		old.Sound = about
	} else {
		l[about.Name] = &sound{Sound: about, variants: takes}
	}
}

func (l library) add(s plugins.Sound) (err error) {
	clip := soundfile.Recording{Left: slices.Clone(s.Samples), Rate: plugins.SampleRate}
	switch {
	case s.Name == "":
		return errors.New("a sound needs a name")
	case !(s.Reach >= 0 && s.Priority >= 0 && s.Vary >= 0 && s.Vary < 1) || !finite(s.Reach+s.Priority) || s.Kind > plugins.Music:
		err = errors.New("its reach and priority must be numbers from 0 up, Vary from 0 to under 1, and its kind a known one")
	case (len(s.File) > 0) == (len(s.Samples) > 0):
		err = errors.New("give it either a file or samples")
	case slices.ContainsFunc(s.Samples, func(x float32) bool { return !(x >= -4 && x <= 4) }):
		err = errors.New("its samples must be from -1 to 1")
	case len(s.File) > 0:
		clip, err = soundfile.Decode(s.File)
	}
	if err != nil {
		return fmt.Errorf("sound %q: %w", s.Name, err)
	}
	l.put(s, []mixer.Clip{mixer.Clip(clip)})
	return nil
}

func finite(x float32) bool { return math.Abs(float64(x)) <= math.MaxFloat32 }

var soundSuffixes = []string{".wav", ".ogg", ".oga", ".opus", ".mp3", ".flac", ".m4a", ".aif", ".aiff"} // some only to be refused by name

// addFiles loads sounds/NAME.wav and the like, or several variants as NAME.1.wav. A broken file is reported, and left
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
		if i := slices.IndexFunc(catalogue, func(b builtIn) bool { return levenshtein.ComputeDistance(b.Name, name) == 1 }); i >= 0 && !unicode.IsDigit(rune(name[len(name)-1])) {
			warn(fmt.Errorf("%s: the sound %q replaces none (did you mean %q?)", sources[name], name, catalogue[i].Name))
		}
		l.put(plugins.Sound{Name: name}, takes)
		l[name].modded = true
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
