package scripts

import (
	"errors"
	"fmt"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxSoundNames = 256 // as the audio plugin reports and remembers each unknown one
	maxVolume     = 4
)

func soundBindings() []binding {
	return []binding{
		bind(about{name: "play", when: presenting, required: 1, steps: traceSteps,
			doc: "Plays a sound that `flinch sounds` lists, or the mod's `sounds/NAME.wav`, `.ogg`, `.mp3` or `.flac`. It comes from the point `at`, or follows the entity `on`, or else is all around. `volume`, up to 4, and `pitch` scale its own. With `loop`, it repeats for as long as each frame asks for it.",
		}, play, playArgs{Voice: plugins.Voice{Volume: 1, Pitch: 1}}),
	}
}

// playArgs replaces the fields of a voice for which a script's zero is not the same as leaving them out.
type playArgs struct {
	Sound string
	At    *geom.Vec3
	On    *sim.Entity
	plugins.Voice
	Loop bool
}

func play(m *mod, a playArgs) (none, error) {
	if err := m.display.noteSound(a.Sound); err != nil {
		return nil, err
	}
	if a.Volume <= 0 || a.On != nil && *a.On == 0 || !m.admit(m.frame, soundQuota, 1) {
		return nil, nil
	}
	voice := a.Voice
	voice.Sound = a.Sound
	voice.At = valueOr(a.At, geom.Vec3{})
	voice.On = valueOr(a.On, 0)
	voice.Around = a.Around || a.At == nil && a.On == nil
	voice.Volume = min(a.Volume, maxVolume)
	if a.Loop {
		m.audio.Loop(voice)
	} else {
		m.audio.Play(voice)
	}
	return nil, nil
}

func (d *display) noteSound(name string) error {
	switch {
	case name == "":
		return errors.New("the sound needs a name")
	case !d.sounds[name] && len(d.sounds) == maxSoundNames:
		return fmt.Errorf("a mod may play %d different sounds at most", maxSoundNames)
	case d.sounds == nil:
		d.sounds = map[string]bool{}
	}
	d.sounds[name] = true
	return nil
}
