package host_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/plugins"
)

// backgroundSynth is an audio facade that synthesises each sound on a goroutine, and recovers from nothing.
type backgroundSynth struct {
	plugins.Audio
	workers sync.WaitGroup
}

func (b *backgroundSynth) AddSound(s plugins.Sound) error {
	b.workers.Go(func() { s.Generate.Take(s.Name, 0) })
	return nil
}

func (b *backgroundSynth) AddSounds(sounds []plugins.Sound) error {
	for _, s := range sounds {
		_ = b.AddSound(s) // It cannot fail.
	}
	return nil
}

// warnings is a shell that keeps what it is warned of.
type warnings struct {
	plugins.Shell
	texts []string
}

func (w *warnings) Warn(err error) { w.texts = append(w.texts, err.Error()) }

func (w *warnings) load(t *testing.T, list ...plugins.Plugin) *host.Host {
	t.Helper()
	guard, list := host.NewGuard(list, w.Warn)
	h, err := host.Load(list, nil)
	if err != nil {
		t.Fatal(err)
	}
	guard.Watch(h)
	return h
}

func (w *warnings) expectPanicOf(t *testing.T, plugin string) {
	t.Helper()
	if len(w.texts) != 1 || !strings.HasPrefix(w.texts[0], `plugin "`+plugin+`" panicked at guard_background_test.go:`) {
		t.Errorf("got %q", w.texts)
	}
}

func TestASoundWhoseGeneratorPanicsSwitchesOffThePluginThatBroughtIt(t *testing.T) {
	sound := plugins.Sound{Name: "crash", Generate: func(synth.RNG) (left, right synth.Wave) { panic("oops") }}
	var audio plugins.Audio
	for _, clumsy := range []plugins.Plugin{
		{Sounds: []plugins.Sound{sound, sound}},
		{Uses: []plugins.Need{plugins.Use(&audio)}, Present: func(*plugins.Client) error { return audio.AddSound(sound) }},
	} {
		draws := map[string]int{}
		var facade backgroundSynth
		radio := plugins.Plugin{Name: "radio", Provides: []plugins.Offer{plugins.Provide[plugins.Audio](&facade)}}
		radio.Draw = func(*plugins.Frame) { draws["radio"]++ }
		clumsy.Name = "clumsy"
		clumsy.Draw = func(*plugins.Frame) { draws["clumsy"]++ }
		var shell warnings
		h := shell.load(t, radio, clumsy)
		if _, err := h.Present(&plugins.Client{Shell: &shell}); err != nil {
			t.Fatal(err)
		}
		facade.workers.Wait()
		for _, p := range h.Plugins {
			h.Try(func() { p.Draw(nil) })
		}
		shell.expectPanicOf(t, "clumsy")
		if draws["radio"] != 1 || draws["clumsy"] != 0 {
			t.Errorf("afterwards they drew %v", draws)
		}
	}
}

func TestAConstructorThatPanicsWhileAServerStartsSwitchesOffItsPlugin(t *testing.T) {
	instances := 0
	var construct func() plugins.Plugin
	construct = func() plugins.Plugin {
		instances++
		if instances > 2 { // The host makes the second at once, to compare it with the first.
			panic("oops")
		}
		return plugins.Plugin{Name: "clumsy", New: construct, Draw: func(*plugins.Frame) {}}
	}
	var shell warnings
	h := shell.load(t, construct())
	var hosting sync.WaitGroup
	hosting.Go(func() {
		if fresh, ok := host.Fresh(h.Plugins); !ok || fresh[0].Name != "clumsy" || fresh[0].Draw != nil {
			t.Errorf("the server gets %+v", fresh)
		}
	})
	hosting.Wait()
	h.Try(func() {})
	shell.expectPanicOf(t, "clumsy")
}
