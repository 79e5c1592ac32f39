package host

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
)

func TestATakeIsSynthesisedOnceForTheHostsThatShareItsSound(t *testing.T) {
	hiss := synth.Generator(func(rng synth.RNG) (left, right synth.Wave) { return rng.Noise(0.01), nil })
	made := 0
	sounds := []plugins.Sound{{Name: "hiss", Takes: 2, Generate: func(rng synth.RNG) (left, right synth.Wave) {
		made++
		return hiss(rng)
	}}}
	old := &Host{}
	for i, list := range [][]plugins.Sound{sounds, sounds, slices.Clone(sounds)} {
		h := &Host{Plugins: []plugins.Plugin{{Sounds: list}}}
		h.ReuseSounds(old)
		for take := range 2 {
			got, _ := h.cachedSound(&list[0]).Generate.Take("hiss", take)
			if want, _ := hiss.Take("hiss", take); !slices.Equal(got, want) {
				t.Errorf("host %d has other samples in take %d", i, take)
			}
		}
		if want := []int{2, 2, 4}[i]; made != want || len(h.sounds) != 1 {
			t.Errorf("by host %d, %d takes were made, want %d", i, made, want)
		}
		old = h
	}
}
