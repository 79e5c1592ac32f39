package cli

import (
	"cmp"
	"context"
	"time"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/screenshots"
	"github.com/flinch-game/flinch/internal/platform/speaker"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/states"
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
	client   *client.Client
	stack    *states.Stack
	look     picture // from the command line; each part holds until the player changes its setting
	album    *screenshots.Album
	speaker  *speaker.Speaker // nil if no plugin makes sound
	reloader *reloader
	pads     int
	counted  *maps.Map // whose resources were last reported
}

func (l *loop) run(ctx context.Context) error {
	defer l.save()
	defer l.album.Collect(true, l.announceScreenshot)
	last := time.Now()
	saved := time.Now()
	first := l.client.Settings.Options
	for ctx.Err() == nil && !l.Closing() && !l.client.Quitting {
		now := l.pace(last)
		if l.client.Settings.Quality != first.Quality {
			l.look.quality = ""
		}
		if l.client.Settings.RenderScale != first.RenderScale {
			l.look.scale = 0
		}
		l.reloader.poll(now)
		seconds := float32(now.Sub(last).Seconds())
		l.client.FrameTimes.Add(seconds, l.renderer.Calls())
		if err := l.frame(min(seconds, longestFrame)); err != nil {
			return err
		}
		l.reportResources()
		last = now
		if now.Sub(saved) > saveEvery {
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
	l.tune(&c.Scene, cmp.Or(l.look.quality, c.Settings.Quality), cmp.Or(l.look.scale, c.Settings.RenderScale))

	l.SetTyping(c.Input.Typing)
	l.SetMappingPad(l.stack.MappingPad())
	l.Poll(&c.Devices)
	c.Input.Update(&c.Devices, seconds)
	l.announcePads()
	l.announceSilence()
	l.album.Collect(false, l.announceScreenshot)
	c.Settings.Fullscreen = c.Settings.Fullscreen != c.Input.Pressed("fullscreen")
	width, height := l.Size()
	if err := l.stack.Frame(seconds, width, height); err != nil {
		return err
	}
	if c.Quitting {
		return nil
	}
	l.CaptureMouse(l.stack.Playing() && !c.Rerun.Pointing)
	if c.Photographing {
		l.photograph(width, height)
	}
	defer l.Swap()
	if l.stack.Loading() {
		return l.drawFirstFrame(width, height)
	}
	return l.renderer.Draw(&c.Scene, width, height)
}

func (l *loop) photograph(width, height int) {
	img, err := l.renderer.Picture(&l.client.Scene, width, height)
	if err == nil {
		err = l.album.Add(img, time.Now())
	}
	if err != nil {
		l.client.Warn(err)
	}
}

func (l *loop) announceScreenshot(r screenshots.Result) {
	if r.Err != nil {
		l.client.Warn(r.Err)
		return
	}
	l.client.Notify("Saved " + r.File)
	l.client.Report(r)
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

func (l *loop) announceSilence() {
	if l.speaker == nil {
		return
	}
	if err := l.speaker.Trouble(); err != nil {
		l.client.Warn(err)
	}
}

func (l *loop) save() {
	if err := l.client.Settings.Save(); err != nil {
		l.client.Warn(err)
	}
}
