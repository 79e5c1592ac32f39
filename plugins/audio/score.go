package audio

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Heat runs from 0 to 1.
const (
	threatHeat  = 0.3 // that a wind-up adds
	blowHeat    = 0.06
	coolsIn     = 16 // seconds
	swellsIn    = 1.2
	fadesIn     = 3.5
	duckedTo    = 0.45 // the music's volume, while a robot takes aim
	ducksIn     = 0.25
	whilePaused = 0.5  // the music's volume
	unheard     = 1e-5 // a layer plays on at this volume, to stay in step
)

// layers are the music's loops, and the heat from which each is heard.
var layers = [...]struct {
	sound string
	from  float32
}{{"music_calm", 0}, {"music_tense", 0.05}, {"music_fight", 0.5}}

// score has the music follow the fight.
type score struct {
	heat    float32
	threat  float32 // seconds left of the latest wind-up
	ducked  float32 // 0 to 1
	volumes [len(layers)]float32
	outcome sim.Outcome
}

func (s *score) conduct(f *plugins.Frame, audio plugins.Audio) {
	s.feel(f)
	outcome := f.Now.Match().Outcome
	if outcome == sim.Won && s.outcome != sim.Won {
		audio.Play(plugins.Voice{Sound: "music_won"})
	}
	s.outcome = outcome
	if outcome != sim.Undecided || f.Fresh {
		s.heat = 0
	}
	for i, layer := range layers {
		if s.heat >= layer.from {
			s.volumes[i] = geom.Approach(s.volumes[i], 1, f.Seconds/swellsIn)
		} else {
			s.volumes[i] = geom.Approach(s.volumes[i], 0, f.Seconds/fadesIn)
		}
		volume := s.volumes[i] * s.volumes[i] * geom.Lerp(1, duckedTo, s.ducked)
		if f.Pace == 0 && i == 0 {
			volume *= whilePaused
		} else if f.Pace == 0 {
			volume = 0
		}
		audio.Loop(plugins.Voice{Sound: layer.sound, Volume: max(volume, unheard)})
	}
}

func (s *score) feel(f *plugins.Frame) {
	s.heat -= f.Seconds / coolsIn
	for _, event := range f.Events {
		switch e := event.(type) {
		case sim.WindUp:
			s.heat, s.threat = s.heat+threatHeat, max(s.threat, e.Ticks.Seconds()+0.3)
		case sim.Hit:
			if e.By == f.Player || e.Target == f.Player {
				s.heat += blowHeat
			}
		}
	}
	s.heat, s.threat = geom.Clamp(s.heat, 0, 1), max(0, s.threat-f.Seconds)
	s.ducked = geom.Approach(s.ducked, min(1, s.threat/ducksIn), f.Seconds/ducksIn)
}
