package states

import (
	"context"
	"errors"
	"fmt"
	"image"
	"runtime/debug"
	"strings"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// Window is what the game needs to keep the window alive during a load.
type Window interface {
	Poll(*input.Raw)
	Closing() bool
	Size() (width, height int)
	// Show draws a scene's canvas as a frame of its own.
	Show(*scene.Scene)
	// Picture draws a scene off screen.
	Picture(s *scene.Scene, width, height int) (*image.RGBA, error)
	// CaptureMouse hides the pointer and keeps it in the window, or lets it go.
	CaptureMouse(on bool)
}

// errAbandoned ends a load that needs no message: the player cancelled it, or has already been told of a panic.
var errAbandoned = errors.New("the loading was abandoned")

// wait runs a job on another goroutine, and shows a loading screen until it returns.
//
// Plugins, their panic guards and the client are for one goroutine at a time. The job has them all to itself,
// because this goroutine touches nothing but the window and the screen meanwhile.
func (g *Game) wait(screen *loadingScreen, job func(context.Context) error) error {
	c := g.client
	resumeCosts := c.Costs.Suspend()
	defer resumeCosts()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	screen.device = c.Input.Device()
	var err error
	finished := make(chan bool)
	crashed := make(chan string)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				crashed <- fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
			}
		}()
		finished <- c.Host.Try(func() { err = job(ctx) })
	}()
	controls := input.NewMapper(nil, &input.Tuning{})
	devices := c.Devices
	for {
		select {
		case completed := <-finished:
			if screen.shown {
				g.resumeInput(devices)
			}
			return g.outcome(completed, err)
		case report := <-crashed:
			panic(report) // The engine's own panic goes on here, so that the recording and the settings are still saved.
		case call := <-screen.calls:
			call()
			if !screen.isDue() {
				continue
			}
		case <-screen.nextFrame():
		}
		g.Window.CaptureMouse(false)
		g.Window.Poll(&devices)
		controls.Update(&devices, 0)
		if g.Window.Closing() || controls.Nav().Back && screen.cancel() {
			cancel()
		}
		screen.show(g.Window)
	}
}

// waitFor runs a menu's slow job behind a loading screen. The job has one stage, and cannot fail or be cancelled.
func (g *Game) waitFor(only stage, job func()) {
	screen := newLoadingScreen(card{}, only, "")
	screen.postpone()
	_ = g.wait(screen, func(context.Context) error { // A closed window sets Quitting.
		job()
		return nil
	})
}

// resumeInput brings the client's input up to date. What was pressed on the loading screen must not act after it.
func (g *Game) resumeInput(devices input.Raw) {
	c := g.client
	devices.NextFrame()
	c.Devices = devices
	c.Input.Update(&c.Devices, 0)
	c.Input.Swallow()
}

// outcome returns the error of a job, which a plugin's panic may have cut short.
func (g *Game) outcome(completed bool, err error) error {
	switch {
	case g.Window.Closing():
		g.client.Quitting = true
		return errAbandoned
	case !completed && len(g.states) == 0:
		return errors.New("the match could not start without that plugin")
	case !completed || errors.Is(err, context.Canceled):
		return errAbandoned
	}
	return err
}

// load runs a job that starts a match, as wait does. The loading screen stays until the match's first frame has been
// drawn.
func (g *Game) load(screen *loadingScreen, job func(context.Context) error) error {
	c := g.client
	err := g.wait(screen, func(ctx context.Context) error {
		before := c.Map
		err := job(ctx)
		if c.Map != before {
			debug.FreeOSMemory() // The last map is collected now, and not in the first fight.
		}
		return err
	})
	if err == nil {
		g.loading = screen
	}
	return err
}

// loadMatch bakes the light of the client's map if that has yet to be done, and starts a match on it. It reports
// whether it succeeded.
func (g *Game) loadMatch(begin func() error) bool {
	screen := g.screenForMatch()
	return g.succeeded(g.load(screen, func(ctx context.Context) error {
		if err := g.client.Prepare(ctx, g.client.Map, screen.lighting); err != nil {
			return err
		}
		return begin()
	}))
}

// screenForMatch returns the loading screen for a match on the client's map. Only the game's first load can be
// cancelled.
func (g *Game) screenForMatch() *loadingScreen {
	c := card{heading: "FLINCH", title: g.client.Map.Title}
	if len(g.states) == 0 {
		return newLoadingScreen(c, lighting, "Quit")
	}
	return newLoadingScreen(c, starting, "")
}

// succeeded reports whether a load had no error. Unless it was abandoned, an error ends the game.
func (g *Game) succeeded(err error) bool {
	if !errors.Is(err, errAbandoned) {
		g.err = err
	}
	return err == nil
}

// changeMap starts a match on a card's map, with the player in it, and reports whether it did.
// If they cancel that, or are told that the map is broken, they stay where they are. The terms are optional, and hold
// for the session's later matches too.
func (g *Game) changeMap(to card, terms *client.Terms) bool {
	c := g.client
	if solo := g.solo(); solo != nil {
		solo.recordResult()
	}
	if strings.EqualFold(c.MapName, to.mapName) {
		c.Terms = terms
		return g.loadMatch(c.Play)
	}
	screen := newLoadingScreen(to, reading, "Cancel")
	var broken error
	err := g.load(screen, func(ctx context.Context) error {
		var m *maps.Map
		m, broken = c.Host.LoadMap(to.mapName, c.Warn)
		if broken != nil {
			return errAbandoned
		}
		if err := c.Prepare(ctx, m, screen.lighting); err != nil {
			return err
		}
		c.Map, c.MapName = m, to.mapName
		c.Terms = terms
		return c.Play()
	})
	if broken != nil {
		c.Warn(broken)
	}
	return g.succeeded(err)
}

// Reload reads the client's map again. It either restarts the match on it, under whatever menu is open, or only takes
// its materials. A match that was over goes back to play. If the map is broken, all stays as it is.
func (g *Game) Reload(restart bool, warn func(error)) (restarted bool, err error) {
	c := g.client
	screen := newLoadingScreen(card{heading: "RELOADING", title: c.Map.Title}, reading, "")
	if !restart {
		screen.postpone()
	}
	err = g.load(screen, func(ctx context.Context) error {
		m, err := c.Host.LoadMap(c.MapName, warn)
		if err != nil {
			return err
		}
		if !restart {
			c.SetMaterials(m.Materials)
			return nil
		}
		if err := c.Prepare(ctx, m, screen.lighting); err != nil {
			return err
		}
		return c.Restart(m)
	})
	if errors.Is(err, errAbandoned) {
		return false, nil
	}
	if err != nil || !restart {
		return false, err
	}
	if name := g.top().Name(); name == "dead" || name == "won" {
		g.setStates([]plugins.State{&play{session: g.solo()}})
	}
	return true, nil
}

// maxHandshakeSeconds limits how long the loading screen waits for the player's body to arrive from the server.
const maxHandshakeSeconds = 2

// finishLoading runs at the end of each frame that follows a load. On a server, the screen stays until the player's
// own view has come.
func (g *Game) finishLoading(seconds float32) {
	c, screen := g.client, g.loading
	screen.age += seconds
	arrived := g.session == nil || g.session.ready()
	screen.over = arrived || screen.age > maxHandshakeSeconds
	if !screen.over && screen.shown {
		screen.draw(&c.Scene.Canvas)
	}
}

// Loading reports whether the frame that has been filled is among the first of a match, and so slow to draw.
func (g *Game) Loading() bool { return g.loading != nil }

// ShowUploading is called while a match's first frame is being drawn, with the fraction that is done. It shows the
// loading screen if that is due, and reports whether it did.
func (g *Game) ShowUploading(done float32) (shown bool) {
	g.loading.advance(uploading, done)
	if !g.loading.isDue() {
		return false
	}
	g.loading.show(g.Window)
	g.DiscardInput()
	return true
}

// DiscardInput polls the window so that it stays responsive, and drops the input since the last poll.
func (g *Game) DiscardInput() {
	devices := g.client.Devices
	g.Window.CaptureMouse(false)
	g.Window.Poll(&devices)
	g.resumeInput(devices)
}

// ShowLaunch shows the loading screen for the moment in which the plugins start.
func (g *Game) ShowLaunch() { g.screenForMatch().show(g.Window) }
