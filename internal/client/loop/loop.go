package loop

import (
	"cmp"
	"time"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/display"
	"github.com/flinch-game/flinch/internal/client/resolution"
	"github.com/flinch-game/flinch/internal/client/screenshots"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/platform/speaker"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/states"
)

const (
	maxFrameSeconds = 0.25 // seconds; after a longer stall the game does not catch up
	saveEvery       = time.Second
)

// loop is the state of the game's main loop. A platform calls start, then frame until done, and then stop: see runDesktop.
type loop struct {
	*display.Display
	client   *client.Client
	game     *states.Game
	video    Video // the command line's overrides; each holds until the player changes that setting
	saver    *screenshots.Saver
	speaker  *speaker.Speaker // nil if no plugin makes sound
	audio    audioSource
	reloader reloader
	pads     int
	drawn    drawn // in the last frame

	restarter    Restarter
	closePlugins func() // nil while none is running

	initial   settings.Options // as they were at the first frame
	lastFrame time.Time
	lastSave  time.Time
}

// start begins timing. It is called once, just before the first frame.
func (l *loop) start(now time.Time) {
	l.lastFrame = now
	l.lastSave = now
	l.initial = l.client.Settings.Options
}

// stop waits for the screenshots that are being written, and saves the settings.
func (l *loop) stop() {
	defer l.save()
	l.saver.Collect(true, l.announceScreenshot)
}

// done reports whether the player has quit or closed the window.
func (l *loop) done() bool { return l.Closing() || l.client.Quitting }

// frame runs one whole frame: hot reload, input, update, drawing and the buffer swap.
func (l *loop) frame(now time.Time) error {
	l.dropOverrides()
	seconds := float32(now.Sub(l.lastFrame).Seconds())
	l.lastFrame = now
	restarted, err := l.reload(now)
	if err != nil || l.client.Quitting {
		return err
	}
	c := l.client
	c.FrameTimes.Add(seconds, l.Renderer.Calls())
	l.holdFrameRate(seconds)
	seconds = min(seconds, maxFrameSeconds)

	l.applySettings()
	l.pollDevices(seconds)
	width, height := l.Size()
	if err := l.game.Frame(seconds, width, height); err != nil {
		return err
	}
	if !c.Quitting {
		if err := l.present(width, height); err != nil {
			return err
		}
	}
	if restarted != nil { // Only now does the game have the keyboard again.
		c.Report(*restarted)
	}

	l.releaseUnused()
	if now.Sub(l.lastSave) > saveEvery {
		l.save()
		l.lastSave = now
	}
	return nil
}

// dropOverrides lets a setting that the player has changed replace the command line's value.
func (l *loop) dropOverrides() {
	if l.client.Settings.Quality != l.initial.Quality {
		l.video.Quality = ""
	}
	if l.client.Settings.RenderScale != l.initial.RenderScale {
		l.video.Scale = 0
	}
	if l.client.Settings.DynamicResolution != l.initial.DynamicResolution {
		l.video.TargetFPS = 0
		l.video.Scale = 0
	}
}

// holdFrameRate runs dynamic resolution, unless the command line has fixed the render scale. Frames that were slowed by
// loading or by the loss of focus do not count.
func (l *loop) holdFrameRate(seconds float32) {
	c := l.client
	if l.game.Loading() || !c.Devices.Focused {
		l.ForgetLoad()
		return
	}
	goal := resolution.Goal{Paced: c.Settings.VSync || c.Settings.FrameCap > 0}
	if l.video.Scale == 0 {
		goal.FPS = cmp.Or(l.video.TargetFPS, c.Settings.DynamicResolution)
	}
	if c.Settings.FrameCap > 0 {
		goal.FPS = min(goal.FPS, max(c.Settings.FrameCap, minFrameCap))
	}
	l.HoldFrameRate(seconds, goal)
}

func (l *loop) applySettings() {
	c := l.client
	l.SetFullscreen(c.Settings.Fullscreen)
	l.SetVSync(c.Settings.VSync)
	l.SetQuality(&c.Scene, cmp.Or(l.video.Quality, c.Settings.Quality), cmp.Or(l.video.Scale, c.Settings.RenderScale))
}

func (l *loop) pollDevices(seconds float32) {
	c := l.client
	l.SetTyping(c.Input.Typing, c.Input.Silent)
	l.SetMappingPad(l.game.MappingPad())
	l.Poll(&c.Devices)
	c.Input.Update(&c.Devices, seconds)
	l.announcePads()
	l.announceAudioError()
	l.saver.Collect(false, l.announceScreenshot)
	if c.Input.Pressed("fullscreen") {
		c.Settings.Fullscreen = !c.Settings.Fullscreen
	}
}

// present renders the scene that the game has filled, and swaps the buffers.
func (l *loop) present(width, height int) error {
	c := l.client
	l.captureMouse()
	if c.TakingScreenshot {
		l.takeScreenshot(width, height)
	}
	defer l.Swap()
	if l.game.Loading() {
		return l.drawFirstFrame(width, height)
	}
	return l.Renderer.Draw(&c.Scene, width, height)
}

func (l *loop) captureMouse() { l.CaptureMouse(l.game.Playing() && !l.client.ReplayView.Pointing) }

func (l *loop) takeScreenshot(width, height int) {
	img, err := l.Picture(&l.client.Scene, width, height)
	if err == nil {
		err = l.saver.Add(img, time.Now())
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

func (l *loop) announceAudioError() {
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
