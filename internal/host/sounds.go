package host

import (
	"reflect"
	"slices"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/plugins"
)

func providesAudio(p plugins.Plugin) bool { return slices.ContainsFunc(p.Provides, isAudio) }

func isAudio(offer plugins.Offer) bool {
	return privileged.Of(offer).Facade() == reflect.TypeFor[plugins.Audio]()
}

// addSounds gives the sounds of all plugins to the audio facade.
func (h *Host) addSounds(client *plugins.Client) (err error) {
	var sounds []plugins.Sound
	for _, p := range h.Plugins {
		guard := h.guardOf(p.Name)
		for i := range p.Sounds {
			sounds = append(sounds, guardSound(guard, h.cachedSound(&p.Sounds[i])))
		}
	}
	audio := h.Audio
	if wrapped, ok := audio.(guardedAudio); ok {
		audio = wrapped.Audio
	}
	h.Try(func() {
		if bank, ok := audio.(plugins.SoundBank); ok {
			err = bank.AddSounds(sounds)
		} else if len(sounds) > 0 && client.Audible() {
			err = addAsSamples(audio, sounds)
		}
	})
	return err
}

// addAsSamples synthesises sounds for a facade that cannot do so itself.
func addAsSamples(audio plugins.Audio, sounds []plugins.Sound) error {
	for _, sound := range sounds {
		if sound.Generate != nil {
			sound.Samples, _ = sound.Generate.Take(sound.Name, 0)
			sound.Generate = nil
		}
		if err := audio.AddSound(sound); err != nil {
			return err
		}
	}
	return nil
}
