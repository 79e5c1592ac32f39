package client

import (
	"sync"

	"github.com/flinch-game/flinch/plugins"
)

// choir is the plugins' streams of samples.
type choir struct {
	mutex   sync.Mutex
	singers []func([][2]float64)
	room    [256][2]float64
}

func (c *choir) all() []func([][2]float64) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.singers
}

// Audible is part of [plugins.Shell], like AddStream.
func (c *Client) Audible() bool { return c.Heard }

// AddStream adds a stream of samples.
func (c *Client) AddStream(fill func(samples [][2]float64)) {
	c.choir.mutex.Lock()
	defer c.choir.mutex.Unlock()
	c.choir.singers = append(c.choir.singers, fill)
}

// Sings reports whether any plugin makes sound.
func (c *Client) Sings() bool { return len(c.choir.all()) > 0 }

// Sound writes the next samples that the player hears. It may run beside the rest of the client, on one goroutine at a time.
func (c *Client) Sound(samples [][2]float64) {
	singers := c.choir.all()
	for clear(samples); len(samples) > 0; {
		own := c.choir.room[:min(len(samples), len(c.choir.room))]
		for _, fill := range singers {
			clear(own)
			fill(own)
			for i, s := range own {
				samples[i] = [2]float64{samples[i][0] + s[0], samples[i][1] + s[1]}
			}
		}
		samples = samples[len(own):]
	}
}

// Chime plays a sound of the menus.
func (c *Client) Chime(sound string) { c.Host.Audio.Play(plugins.Voice{Sound: sound}) }
