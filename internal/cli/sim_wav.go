package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/wav"

	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/states"
)

// maxWAVTicks keeps a recording within the 2 GB of a WAV file.
const maxWAVTicks = 3 * 60 * 60 * sim.TicksPerSecond

// recordAudio plays the match as a player's game would, without drawing it, and writes its audio to a WAV file.
func (t *simRun) recordAudio(ctx context.Context, config client.Config) (simResult, error) {
	if t.ticks > maxWAVTicks {
		return simResult{}, usageError{fmt.Errorf("--wav holds three hours: give --ticks of at most %d", maxWAVTicks)}
	}
	if !strings.EqualFold(filepath.Ext(t.wav), ".wav") {
		return simResult{}, usageError{errors.New("--wav needs a FILE.wav")}
	}
	if err := output.Check(t.wav, output.WAV()); err != nil {
		return simResult{}, err
	}
	config.Seed = t.seed
	config.Difficulty = t.difficulty
	config.Setup = t.setup
	config.Heard = true
	c := client.New(config)
	closePlugins, err := c.Present(states.NewStack(c))
	if err != nil {
		return simResult{}, err
	}
	defer closePlugins()
	if !c.HasAudio() {
		return simResult{}, usageError{errors.New("--wav needs a plugin that makes sound, such as audio")}
	}
	if err := c.Play(); err != nil {
		return simResult{}, err
	}
	think := t.addBots(c.Match, config.Host.Rules)
	c.SetNames(c.Match.Names)
	step := t.stepper(ctx, c.Match, think, c.Perform)
	var tick [plugins.SampleRate / sim.TicksPerSecond][2]float64
	ticks := beep.Iterate(func() beep.Streamer {
		if !step() {
			return nil
		}
		c.Scene.Begin(960, 600)
		c.DrawWorld(c.Camera(), true)
		c.DrawHUD(sim.TickSeconds)
		c.Mix(tick[:])
		left := tick[:]
		return beep.StreamerFunc(func(samples [][2]float64) (int, bool) {
			n := copy(samples, left)
			left = left[n:]
			return n, n > 0
		})
	})
	var files output.Batch
	defer files.Discard()
	format := beep.Format{SampleRate: plugins.SampleRate, NumChannels: 2, Precision: 2}
	err = files.Replace(t.wav, output.WAV(), func(file *os.File) error { return wav.Encode(file, ticks, format) })
	if err != nil {
		return simResult{}, err
	}
	result, err := t.resultOf(ctx, c.Match)
	if err != nil {
		return simResult{}, err
	}
	files.Inputs = t.inputs.Paths() // A mod's sounds may be read as late as the last tick.
	return result, files.Commit()
}
