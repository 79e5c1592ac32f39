package audio

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/audio/internal/mixer"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxVoices     = 4 * mixer.MaxVoices // beyond which only urgent sounds are tracked; the mixer chooses among them
	minLoudness   = 0.02                // the loudness below which a positional sound is not played
	volumeSpread  = 0.12                // the fraction by which a sound with Vary may be softer
	musicPriority = 1e9                 // a music loop whose voice was stolen would come back out of sync
)

// voiceManager implements the audio facade. It tracks the voices through the world, and sends their state to the mixer.
type voiceManager struct {
	library    *library
	mixer      *mixer.Mixer  // nil if nobody can hear
	frame      plugins.Frame // the latest
	listenerAt geom.Vec3
	voices     []voice
	rng        *rand.Rand
	cues       cues
	synthesis  synthesis
	warn       func(error) // nil until Present
	reported   []string    // the names of the sounds that are unknown or broken
}

type voice struct {
	plugins.Voice
	source        mixer.Source
	sound         *sound
	volume, pitch float32 // the random variation of this instance
	renewed       bool    // whether Loop has asked for it since the frame began
}

func (s *voiceManager) reset(warn func(error)) {
	*s = voiceManager{library: s.library, warn: warn, voices: make([]voice, 0, maxVoices), rng: rand.New(rand.NewPCG(1, 1))}
}

// AddSounds implements [plugins.SoundBank].
func (s *voiceManager) AddSounds(sounds []plugins.Sound) error {
	if err := s.add(sounds...); err != nil {
		return err
	}
	s.library.reportMisspeltFiles(sounds, s.warn)
	return nil
}

// add puts sounds in the library. If anyone can hear, it starts to synthesise those that need it.
func (s *voiceManager) add(sounds ...plugins.Sound) error {
	if *s.library == nil {
		return errors.New("add sounds from Present")
	}
	var jobs []job
	for _, about := range sounds {
		added, err := s.library.add(about)
		if err != nil {
			return err
		}
		if s.mixer == nil {
			continue
		}
		if added.Name == layers[0].sound { // The first frame needs it, and it takes the longest by far.
			jobs = slices.Insert(jobs, 0, added.planSynthesis()...)
		} else {
			jobs = append(jobs, added.planSynthesis()...)
		}
	}
	s.synthesis.start(jobs)
	return nil
}

// AddSound is part of [plugins.Audio], like the two below.
func (s *voiceManager) AddSound(sound plugins.Sound) error { return s.add(sound) }

func (s *voiceManager) Play(asked plugins.Voice) { s.start(asked, false) }

func (s *voiceManager) Loop(asked plugins.Voice) {
	var nearest *voice
	for i := range s.voices {
		v := &s.voices[i]
		if v.source.Loops && !v.renewed && v.On == asked.On && v.Sound == asked.Sound && (nearest == nil || v.At.Dist(asked.At) < nearest.At.Dist(asked.At)) {
			nearest = v
		}
	}
	if nearest == nil {
		s.start(asked, true)
		return
	}
	moved := *nearest
	moved.Voice, moved.renewed = asked, true
	if s.updateSource(&moved) {
		*nearest = moved
		s.mixer.Play(moved.source)
		s.addCue(nearest)
	}
}

// lookUp returns the sound of a name. For an unknown name it returns nil, and warns once.
func (s *voiceManager) lookUp(name string) *sound {
	sound := (*s.library)[strings.ToLower(name)]
	if sound == nil && name != "" && s.frame.Client != nil && !slices.Contains(s.reported, name) {
		unknown := described.Unknown("sound", name, slices.Collect(maps.Keys(*s.library)))
		s.reportOnce(name, fmt.Errorf("%w; `flinch sounds` lists those that are built in", unknown))
	}
	return sound
}

func (s *voiceManager) reportOnce(name string, problem error) {
	if !slices.Contains(s.reported, name) {
		s.reported = append(s.reported, name)
		s.warn(problem)
	}
}

func (s *voiceManager) start(asked plugins.Voice, loops bool) {
	sound := s.lookUp(asked.Sound)
	if sound == nil || len(s.voices) >= maxVoices && sound.Priority < plugins.UrgentPriority && sound.Kind == plugins.SoundEffect {
		return
	}
	v := voice{Voice: asked, sound: sound, renewed: true, volume: 1, pitch: 1 + sound.Vary*(2*s.rng.Float32()-1)}
	if count := len(sound.takes); count > 1 {
		sound.last = (sound.last + 1 + s.rng.IntN(count-1)) % count
	}
	v.source = mixer.Source{Loops: loops, Reach: sound.Reach, Priority: sound.Priority}
	switch sound.Kind {
	case plugins.MenuSound:
		v.source.Bus = mixer.Menus
	case plugins.Music:
		v.source.Bus = mixer.Music
		v.source.Priority = musicPriority
	}
	if sound.Vary > 0 {
		v.volume -= volumeSpread * s.rng.Float32()
		if loops { // or two robots would hum as one
			v.source.Offset = s.rng.Float32()
		}
	}
	if !s.updateSource(&v) {
		return
	}
	s.addCue(&v)
	if s.mixer == nil {
		return
	}
	clip, err := sound.clip()
	if err != nil {
		s.reportOnce(sound.Name, err)
		return
	}
	v.source.Clip = clip
	v.source.ID = s.mixer.NewID()
	if s.mixer.Play(v.source) {
		s.voices = append(s.voices, v)
	}
}

// beginFrame moves the one-shot voices, and stops the loops that were not renewed in the last frame.
func (s *voiceManager) beginFrame(f *plugins.Frame, l mixer.Listener) {
	s.frame, s.listenerAt = *f, l.Pose.At
	s.cues.fade(f)
	if s.mixer == nil {
		return
	}
	s.mixer.Listen(l)
	for i := range s.voices {
		v := &s.voices[i]
		switch {
		case f.Fresh && v.source.Bus == mixer.World:
		case v.source.Loops && v.renewed:
			v.renewed = false
			continue
		case !v.source.Loops && s.mixer.Playing(v.source.ID) && s.updateSource(v):
			s.mixer.Update(v.source)
			continue
		}
		s.mixer.Stop(v.source.ID)
		v.sound = nil
	}
	s.voices = slices.DeleteFunc(s.voices, func(v voice) bool { return v.sound == nil })
}

// updateSource brings a voice's mixer source up to date, and reports whether the voice still exists and is audible.
func (s *voiceManager) updateSource(v *voice) bool {
	f, source := &s.frame, &v.source
	if !finite(v.Volume + v.Pitch + v.At.Len()) {
		return false
	}
	source.Volume = v.volume * geom.Clamp(cmp.Or(v.Volume, 1), 0, 10)
	source.Pitch = v.pitch * geom.Clamp(cmp.Or(v.Pitch, 1), 0.1, 10)
	source.InHead = source.Bus != mixer.World || v.On != 0 && v.On == f.Player || v.Around
	if source.InHead {
		return true
	}
	if f.Now == nil || v.On != 0 && sim.Places.Get(f.Now, v.On) == nil {
		return false
	}
	source.At = f.Place(v.On).At.Add(v.At)
	source.Velocity = velocityOf(f, v.On)
	if source.Loudness(s.listenerAt) < minLoudness {
		return false
	}
	source.Muffle = occlusion(f.Collision, s.listenerAt, source.At)
	return true
}

func (s *voiceManager) addCue(v *voice) {
	if v.sound.Cue != "" && !v.source.InHead {
		s.cues.add(&v.sound.Sound, v.source.At, v.source.Loudness(s.listenerAt)*(1-v.source.Muffle/2))
	}
}
