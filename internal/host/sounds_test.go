package host

import (
	"testing"

	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
)

// samplePlayer is an audio facade that is no [plugins.SoundBank], and a shell whose player may be able to hear.
type samplePlayer struct {
	plugins.Audio
	plugins.Shell
	audible bool
	added   []plugins.Sound
}

func (p *samplePlayer) Audible() bool { return p.audible }

func (p *samplePlayer) AddSound(s plugins.Sound) error {
	p.added = append(p.added, s)
	return nil
}

func TestAnAudioFacadeThatCannotSynthesiseIsGivenSamplesIfAnyoneCanHear(t *testing.T) {
	hiss := func(rng synth.RNG) (left, right synth.Wave) { return rng.Noise(1), nil }
	for _, audible := range []bool{true, false} {
		player := &samplePlayer{audible: audible}
		h, err := Load([]plugins.Plugin{
			{Name: "radio", Provides: []plugins.Offer{plugins.Provide[plugins.Audio](player)}},
			{Name: "snake", Sounds: []plugins.Sound{{Name: "hiss", Generate: hiss}}},
		}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := h.Present(&plugins.Client{Shell: player}); err != nil {
			t.Fatal(err)
		}
		if (len(player.added) == 1) != audible || audible && len(player.added[0].Samples) != plugins.SampleRate {
			t.Errorf("with audible %v, it was given %d sounds", audible, len(player.added))
		}
	}
}
