package client

import (
	"sync"
	"sync/atomic"

	"github.com/flinch-game/flinch/internal/base/panicguard"
	"github.com/flinch-game/flinch/plugins"
)

// mixer holds the plugins' audio streams.
type mixer struct {
	mutex   sync.Mutex
	streams []stream
	scratch [256][2]float64
	muted   atomic.Bool
}

// stream is a source of samples, with the panic guard of the plugin that added it.
type stream struct {
	fill  func([][2]float64)
	guard *panicguard.Guard
}

func (c *mixer) all() []stream {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.streams
}

// Audible is part of [plugins.Shell], like AddStream.
func (c *Client) Audible() bool { return c.Heard }

// AddStream adds a stream of samples.
func (c *Client) AddStream(fill func(samples [][2]float64)) {
	c.mixer.mutex.Lock()
	defer c.mixer.mutex.Unlock()
	c.mixer.streams = append(c.mixer.streams, stream{fill, c.Host.CallersGuard()})
}

// HasAudio reports whether any plugin has added an audio stream.
func (c *Client) HasAudio() bool { return len(c.mixer.all()) > 0 }

// Mix fills a buffer with the sum of the audio streams. It may run beside the rest of the client, on one goroutine at a
// time.
func (c *Client) Mix(samples [][2]float64) {
	streams := c.mixer.all()
	for clear(samples); len(samples) > 0; {
		own := c.mixer.scratch[:min(len(samples), len(c.mixer.scratch))]
		for _, stream := range streams {
			clear(own)
			filled := stream.guard.RunConcurrently(func() { stream.fill(own) })
			if !filled || c.mixer.muted.Load() {
				continue
			}
			for i, s := range own {
				samples[i] = [2]float64{samples[i][0] + s[0], samples[i][1] + s[1]}
			}
		}
		samples = samples[len(own):]
	}
}

// Mute silences the game, or lets it be heard again. The streams go on meanwhile.
func (c *Client) Mute(muted bool) { c.mixer.muted.Store(muted) }

// PlayMenuSound plays a sound that has no position.
func (c *Client) PlayMenuSound(sound string) { c.Host.Audio.Play(plugins.Voice{Sound: sound}) }
