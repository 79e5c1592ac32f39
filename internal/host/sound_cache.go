package host

import (
	"strings"
	"sync"

	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
)

// soundCache holds generators that remember their takes, since synthesis is most of the work of a restart. A sound is known
// by its address, so it is shared only by instances of a plugin that list the very same slice of sounds.
type soundCache map[*plugins.Sound]synth.Generator

// ReuseSounds keeps what another host has synthesised of this one's sounds. It must come before [Host.Present].
func (h *Host) ReuseSounds(old *Host) {
	h.sounds = soundCache{}
	for _, p := range h.Plugins {
		for i := range p.Sounds {
			if generate := old.sounds[&p.Sounds[i]]; generate != nil {
				h.sounds[&p.Sounds[i]] = generate
			}
		}
	}
}

// cachedSound returns a copy of a sound that synthesises each take only once.
func (h *Host) cachedSound(sound *plugins.Sound) plugins.Sound {
	cached := *sound
	if sound.Generate == nil || sound.Name != strings.ToLower(sound.Name) { // A facade may seed its takes with either spelling.
		return cached
	}
	if h.sounds == nil {
		h.sounds = soundCache{}
	}
	if h.sounds[sound] == nil {
		h.sounds[sound] = remembering(cached)
	}
	cached.Generate = h.sounds[sound]
	return cached
}

// remembering returns a generator that keeps a sound's takes. A generator is not told which take it makes, so this one
// tells them apart by their first random number.
func remembering(sound plugins.Sound) synth.Generator {
	var takes sync.Map // of [2]synth.Wave, by their number
	return func(rng synth.RNG) (left, right synth.Wave) {
		first := rng.Uint64()
		for number := range max(1, sound.Takes) {
			if firstRandom(sound.Name, number) != first {
				continue
			}
			if take, made := takes.Load(number); made {
				return take.([2]synth.Wave)[0], take.([2]synth.Wave)[1]
			}
			left, right = sound.Generate.Take(sound.Name, number)
			takes.Store(number, [2]synth.Wave{left, right})
			return left, right
		}
		return sound.Generate(rng)
	}
}

func firstRandom(name string, take int) (first uint64) {
	synth.Generator(func(rng synth.RNG) (_, _ synth.Wave) {
		first = rng.Uint64()
		return nil, nil
	}).Take(name, take)
	return first
}
