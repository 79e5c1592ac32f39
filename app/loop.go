package app

import (
	"cmp"
	"context"
	"time"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/states"
	"github.com/flinch-game/flinch/plugins"
)

const (
	longestFrame = 0.25 // seconds; after a longer stall the game does not catch up
	saveEvery    = time.Second
	lowestCap    = 10 // frames a second; any fewer, and the menu could not undo it
	unfocusedCap = 30
)

// loop is the game's main loop.
type loop struct {
	*display
	client  *client.Client
	stack   *states.Stack
	quality string // from the command line; it holds until the player changes the setting
	pads    int
}

func (l *loop) run(ctx context.Context) error {
	defer l.save()
	last, saved, quality := time.Now(), time.Now(), l.client.Settings.Quality
	for ctx.Err() == nil && !l.Closing() && !l.client.Quitting {
		now := l.pace(last)
		if l.client.Settings.Quality != quality {
			l.quality = ""
		}
		if err := l.frame(float32(min(now.Sub(last).Seconds(), longestFrame))); err != nil {
			return err
		}
		if last = now; now.Sub(saved) > saveEvery {
			l.save()
			saved = now
		}
	}
	return nil
}

// pace waits out the frame cap, and returns the time. It comes before the input is read, so it adds no lag.
func (l *loop) pace(last time.Time) time.Time {
	limit := l.client.Settings.FrameCap
	if !l.client.Devices.Focused {
		limit = unfocusedCap
	}
	if limit > 0 {
		time.Sleep(time.Until(last.Add(time.Duration(float32(time.Second) / max(limit, lowestCap)))))
	}
	return time.Now()
}

func (l *loop) frame(seconds float32) error {
	c := l.client
	l.SetFullscreen(c.Settings.Fullscreen)
	l.SetVSync(c.Settings.VSync)
	if err := l.renderer.SetQuality(cmp.Or(l.quality, c.Settings.Quality)); err != nil {
		return err
	}

	l.Poll(&c.Devices)
	c.Input.Update(&c.Devices, seconds)
	l.announcePads()
	c.Settings.Fullscreen = c.Settings.Fullscreen != c.Input.Pressed("fullscreen")
	width, height := l.Size()
	if err := l.stack.Frame(seconds, width, height); err != nil {
		return err
	}
	l.CaptureMouse(l.stack.Playing())
	l.renderer.Draw(&c.Scene, width, height)
	l.Swap()
	return nil
}

func (l *loop) announcePads() {
	c := l.client
	if pads := c.Devices.Pads; pads != l.pads {
		c.Report(plugins.Device{Kind: "gamepad", Connected: pads > l.pads})
		if pads > l.pads {
			c.Notify("Gamepad connected")
		} else {
			c.Notify("Gamepad disconnected")
		}
		l.pads = pads
	}
}

func (l *loop) save() {
	if err := l.client.Settings.Save(); err != nil {
		l.client.Warn(err)
	}
}
