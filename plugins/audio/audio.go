// Package audio is the plugin behind the audio facade. It places the sounds of all plugins around the player's head,
// and hands the mix to the host. It brings the music, and the sounds of the engine's own events and menus.
// docs/sound.md explains the method.
package audio

import (
	"errors"
	"flag"
	"fmt"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/audio/internal/mixer"
	"github.com/flinch-game/flinch/sim"
)

const headphones, speakers = "headphones", "speakers"

type options struct {
	master, effects, music float32
	output                 string
	cues                   bool
	virtualMic             bool
}

// system is the plugin's state: its settings, the sound library, the voices and the sources of built-in sounds.
type system struct {
	options
	library    library
	voices     voiceManager
	acoustics  acoustics
	foley      foley
	soundtrack soundtrack
	mic        *microphone // or nil
}

func newSystem() *system {
	s := &system{options: options{master: 0.9, effects: 1, music: 0.7, output: headphones}}
	s.voices.library = &s.library
	return s
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	s := newSystem()
	volume := func(key, label string, value *float32) plugins.Slider {
		return plugins.Slider{Key: key, Label: label, Value: value, Max: 1, Step: 0.05, Show: func(x float32) string { return fmt.Sprintf("%.0f%%", 100*x) }}
	}
	return plugins.Plugin{
		Name: "audio", New: Plugin, Title: "Sound", About: "sound in three dimensions, and music that follows the fight",
		Provides: []plugins.Offer{plugins.Provide[plugins.Audio](&s.voices)},
		Sounds:   sounds,
		Present:  s.present, Draw: s.draw, Close: s.close,
		Settings: []plugins.Setting{
			volume("master", "Master volume", &s.master), volume("effects", "Effects", &s.effects), volume("music", "Music", &s.music),
			plugins.Choice{Key: "output", Label: "Listening on", Value: &s.output, Options: []string{headphones, speakers}},
			plugins.Switch{Key: "cues", Label: "Show sounds on screen", Value: &s.cues},
		},
		Widgets: []plugins.Widget{{Corner: plugins.Middle, Visible: func(*plugins.Frame) bool { return s.cues }, Draw: s.voices.cues.draw}},
		Flags: func(flags *flag.FlagSet) {
			flags.BoolVar(&s.virtualMic, "virtual-mic", false, "offer the game's sound to PulseAudio or PipeWire, as a source named Flinch")
		},
		Subcommands: []plugins.Subcommand{soundsCommand()},
	}
}

func (s *system) present(c *plugins.Client) error {
	s.library = library{}
	s.library.addFiles(c.Content, c.Warn)
	s.voices.reset(c.Warn)
	if !c.Audible() {
		return nil
	}
	var err error
	if s.virtualMic {
		s.mic, err = openMicrophone()
		if err != nil {
			c.Warn(fmt.Errorf("no virtual microphone: %w", err))
		}
	} else {
		clearMicrophone()
	}
	mix, mic := mixer.New(), s.mic
	s.voices.mixer = mix
	c.AddStream(func(samples [][2]float64) {
		mix.Fill(samples)
		if mic != nil {
			mic.write(samples)
		}
	})
	return nil
}

func (s *system) draw(f *plugins.Frame) {
	s.acoustics.castRays(f)
	s.voices.beginFrame(f, s.listener(f))
	s.foley.update(f, &s.voices)
	s.acoustics.playAmbience(&s.voices)
	s.soundtrack.update(f, &s.voices)
	if s.mic != nil && s.mic.lost() {
		f.Warn(errors.New("the virtual microphone has gone from the sound server"))
	}
}

func (s *system) listener(f *plugins.Frame) mixer.Listener {
	// Loudness goes roughly with the square of a slider.
	effects, music := s.master*s.effects, s.master*s.music
	l := mixer.Listener{Pose: f.Scene.Camera.Pose, Velocity: velocityOf(f, f.Player), Speakers: s.output == speakers, Pace: f.Pace}
	l.Volumes[mixer.World] = effects * effects
	l.Volumes[mixer.Menus] = effects * effects
	l.Volumes[mixer.Music] = music * music
	l.Decay, l.Wet = s.acoustics.reverberation()
	return l
}

func velocityOf(f *plugins.Frame, e sim.Entity) geom.Vec3 {
	const teleporting = 300 // metres a second
	before, now := sim.Places.Get(f.Before, e), sim.Places.Get(f.Now, e)
	if before == nil || now == nil || before.At.Dist(now.At) > teleporting*sim.TickSeconds {
		return geom.Vec3{}
	}
	return now.At.Sub(before.At).Scale(1 / sim.TickSeconds)
}

func (s *system) close() {
	s.voices.synthesis.stop()
	if s.mic != nil {
		s.mic.close()
	}
}
