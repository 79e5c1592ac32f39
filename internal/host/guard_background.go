package host

import (
	"slices"

	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/internal/base/panicguard"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/plugins"
)

// This file guards the functions of plugins that run off the main loop's goroutine.

// CallersGuard returns the guard of the plugin that is calling the engine, or nil if there is none.
func (h *Host) CallersGuard() *panicguard.Guard {
	if h.guard == nil {
		return nil
	}
	return h.guard.caller()
}

func (g *Guard) caller() *panicguard.Guard { return g.registry.Caller(g.running) }

// guardOf returns the guard of the named plugin, or nil if there is none.
func (h *Host) guardOf(plugin string) *panicguard.Guard {
	if h.guard == nil {
		return nil
	}
	i := slices.IndexFunc(h.guard.plugins, func(w guardedPlugin) bool { return w.Name == plugin })
	if i < 0 {
		return nil
	}
	return h.guard.plugins[i].guard
}

// guardConstructor guards a plugin's New, which runs while a server is being started. After a panic, that server gets
// an empty plugin.
func guardConstructor(f *panicguard.Guard, own func() plugins.Plugin) func() plugins.Plugin {
	if own == nil {
		return nil
	}
	return func() plugins.Plugin {
		fresh := plugins.Plugin{Name: f.Name}
		f.Recover(func() { fresh = own() })
		return fresh
	}
}

// guardSettings guards the functions in a plugin's settings. A text's Options runs behind a loading screen.
func (g *Guard) guardSettings(f *panicguard.Guard, own []plugins.Setting) []plugins.Setting {
	settings := slices.Clone(own)
	for i, setting := range settings {
		switch s := setting.(type) {
		case plugins.Slider:
			s.Show = guardFunc(f, s.Show)
			settings[i] = s
		case plugins.Text:
			s.Show = guardFunc(f, s.Show)
			s.Options = guardOptions(f, s.Options)
			settings[i] = s
		case plugins.Button:
			if do := s.Do; do != nil {
				s.Do = func() { g.run(f, do) }
			}
			settings[i] = s
		}
	}
	return settings
}

func guardOptions(f *panicguard.Guard, own func() []string) func() []string {
	if own == nil {
		return nil
	}
	return func() (options []string) {
		f.Run(func() { options = own() })
		return options
	}
}

// guardSound guards a sound's generator. A take whose generator panics is silent.
func guardSound(f *panicguard.Guard, sound plugins.Sound) plugins.Sound {
	own := sound.Generate
	if own == nil {
		return sound
	}
	sound.Generate = func(rng synth.RNG) (left, right synth.Wave) {
		if !f.Recover(func() { left, right = own(rng) }) {
			return make(synth.Wave, synth.Rate/10), nil
		}
		return left, right
	}
	return sound
}

// guardedAudio is an audio facade whose sounds are synthesised under the guard of the plugin that added them.
type guardedAudio struct {
	plugins.Audio
	guard *Guard
}

func (a guardedAudio) AddSound(sound plugins.Sound) error {
	return a.Audio.AddSound(guardSound(a.guard.caller(), sound))
}

// guardOffers returns a plugin's offers, with an audio facade that runs generators wrapped in a guardedAudio.
// Any other is left as it is, so that its users can still ask it for interfaces of its own.
func (g *Guard) guardOffers(own []plugins.Offer) []plugins.Offer {
	offers := slices.Clone(own)
	if i := slices.IndexFunc(offers, isAudio); i >= 0 {
		wrapped := guardedAudio{guard: g}
		privileged.Of(plugins.Use(&wrapped.Audio)).Fill(offers[i])
		if _, synthesises := wrapped.Audio.(plugins.SoundBank); synthesises {
			offers[i] = plugins.Provide[plugins.Audio](wrapped)
		}
	}
	return offers
}
