package audio

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// The music's intensity runs from 0 to 1.
const (
	windUpIntensity = 0.3 // that a wind-up adds
	hitIntensity    = 0.06
	decaySeconds    = 16 // seconds
	fadeInSeconds   = 1.2
	fadeOutSeconds  = 3.5
	duckedVolume    = 0.45 // the music's volume, while a robot takes aim
	duckSeconds     = 0.25
	pausedVolume    = 0.5  // the music's volume
	silentVolume    = 1e-5 // a muted layer keeps playing at this volume, to stay in sync
)

// layers are the music's loops, each with the intensity from which it is heard.
var layers = [...]struct {
	sound string
	from  float32
}{{"music_calm", 0}, {"music_tense", 0.05}, {"music_fight", 0.5}}

// soundtrack is the adaptive music: it fades layers in and out with the intensity of the fight.
type soundtrack struct {
	intensity float32
	threat    float32 // seconds left of the latest wind-up
	ducked    float32 // 0 to 1
	volumes   [len(layers)]float32
	outcome   sim.Outcome
}

func (s *soundtrack) update(f *plugins.Frame, audio plugins.Audio) {
	s.updateIntensity(f)
	outcome := f.Now.Match().Outcome
	if outcome != sim.Undecided && outcome != s.outcome {
		playEnding(f, audio)
	}
	s.outcome = outcome
	if outcome != sim.Undecided || f.Fresh {
		s.intensity = 0
	}
	for i, layer := range layers {
		switch {
		case sim.Rails.Count(f.Now) > 0 && outcome == sim.Undecided: // A ride brings its own music.
			s.volumes[i] = 0
		case s.intensity >= layer.from:
			s.volumes[i] = geom.Approach(s.volumes[i], 1, f.Seconds/fadeInSeconds)
		default:
			s.volumes[i] = geom.Approach(s.volumes[i], 0, f.Seconds/fadeOutSeconds)
		}
		volume := s.volumes[i] * s.volumes[i] * geom.Lerp(1, duckedVolume, s.ducked)
		if f.Pace == 0 && i == 0 {
			volume *= pausedVolume
		} else if f.Pace == 0 {
			volume = 0
		}
		audio.Loop(plugins.Voice{Sound: layer.sound, Volume: max(volume, silentVolume)})
	}
}

// playEnding plays victory only to a winner. Whoever dies alone has heard their death, and gets nothing more.
func playEnding(f *plugins.Frame, audio plugins.Audio) {
	if sim.OutcomeFor(f.Now, f.Player) == sim.Won {
		audio.Play(plugins.Voice{Sound: "music_won"})
	} else if f.Now.Match().Mode != sim.Solo {
		audio.Play(plugins.Voice{Sound: "music_over"})
	}
}

func (s *soundtrack) updateIntensity(f *plugins.Frame) {
	s.intensity -= f.Seconds / decaySeconds
	for _, event := range f.Events {
		switch e := event.(type) {
		case sim.WindUp:
			s.intensity += windUpIntensity
			s.threat = max(s.threat, e.Ticks.Seconds()+0.3)
		case sim.Hit:
			if e.By == f.Player || e.Target == f.Player {
				s.intensity += hitIntensity
			}
		}
	}
	s.intensity = geom.Clamp(s.intensity, 0, 1)
	s.threat = max(0, s.threat-f.Seconds)
	s.ducked = geom.Approach(s.ducked, min(1, s.threat/duckSeconds), f.Seconds/duckSeconds)
}
