// Package client is the player's side of the game, short of the window and the
// states: it keeps a match in step with real time, and has it drawn.
package client

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/archive"
	"github.com/flinch-game/flinch/internal/client/console"
	"github.com/flinch-game/flinch/internal/client/highlight"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/pilot"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/client/view"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/match/eventlog"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const freeCameraFOV = 55 * geom.Degree

// Config holds what is needed to make a client.
type Config struct {
	Host       *host.Host
	Settings   *settings.Settings
	Map        *maps.Map
	MapName    string            // the name or the file from which the map can be reloaded
	Seed       *uint64           // of every match; nil for a new one each time
	Difficulty string            // in place of the setting; optional
	Setup      match.Setup       // of every match, but for its difficulty; optional
	Hour       *float32          // in place of each map's; optional
	Log        *eventlog.Log     // optional
	Recorder   *replay.Recorder  // optional
	Archive    *archive.Recorder // optional
	Heard      bool              // whether anything will read its audio
	Complain   func(error)       // logs a problem
}

// Client is one player's game.
type Client struct {
	Config
	Input      *input.Mapper
	Devices    input.Raw
	Scene      scene.Scene
	Match      *match.Match       // nil unless the match runs in this process
	Online     *Online            // nil unless it runs on a server
	Spectator  *pilot.Spectator   // the camera while there is no player
	Questions  []plugins.Question // They are asked on the start screen.
	Advice     []string           // the start screen's small print
	Terms      *Terms             // of the next match; optional
	Quitting   bool
	ReplayView ReplayView
	Highlight  highlight.Live // the best dodge of the match in this process
	Scrollback console.Log    // of the console, which has every notice and warning too
	Costs      *console.Costs // nil unless the console is profiling

	TakingScreenshot bool    // whether this frame is to be saved as a screenshot
	Header           float32 // canvas units at the top that a state has drawn on in this frame, which notices keep clear of
	Footer           float32 // likewise at the bottom
	Card             float32 // the top of the title card that a state has drawn in this frame, or 0
	FrameTimes       view.FrameTimes

	source   Source
	player   sim.Entity
	alive    bool
	advanced bool // whether the match has had this frame's time
	slowedTo int  // see [Client.SlowedTo]
	editing  bool // whether a plugin has asked for text in this frame
	cheats   cheats
	view     *view.View
	pilot    *pilot.Pilot
	parallax pilot.Parallax
	frame    plugins.Frame
	clock    clock
	mixer    mixer
}

// New returns a client without a match.
func New(config Config) *Client {
	c := &Client{Config: config}
	var actions []*input.Action
	for _, b := range c.Settings.Bindings {
		actions = append(actions, &b.Action)
	}
	c.Input = input.NewMapper(actions, &c.Settings.Tuning)
	c.view = view.New(c.Host, &c.Scene)
	return c
}

// Prepare bakes a map's light ahead of a match on it, which then starts quickly. It changes nothing that is shown. It
// gives up when the context ends, and it may call report on several goroutines at once.
func (c *Client) Prepare(ctx context.Context, m *maps.Map, report func(done float32)) error {
	return c.view.Prepare(ctx, m, report)
}

// Play starts a match on the map, with the player in it.
func (c *Client) Play() error {
	if err := c.Watch(); err != nil {
		return err
	}
	c.Match.Join()
	if c.Terms != nil {
		c.Match.Protect(c.Terms.Grace)
	}
	c.syncFrame()
	c.beginArchive(c.Match.Seed)
	return nil
}

// Watch starts a match on the map, with nobody in it.
func (c *Client) Watch() error {
	seed := rand.Uint64()
	if c.Terms != nil {
		seed = c.Terms.Seed
	} else if c.Seed != nil {
		seed = *c.Seed
	}
	if c.Hour != nil {
		c.Map.Hour = *c.Hour
	}
	setup := c.Setup
	setup.Difficulty = match.Difficulty(c.NextDifficulty())
	if c.Terms != nil {
		setup.Options = nil
	}
	m, err := match.New(c.Host.Rules, c.Map, seed, setup, nil)
	if err != nil {
		return err
	}
	c.endArchive()
	c.Show(local{m})
	c.Recorder.Begin(c.Map, c.MapName, seed)
	c.Match = m
	c.slowedTo = 0
	c.cheats = cheats{}
	return nil
}

// NextDifficulty returns the name of the next match's difficulty.
func (c *Client) NextDifficulty() string {
	if c.Terms != nil {
		return c.Terms.Difficulty
	}
	return cmp.Or(c.Difficulty, c.Settings.Difficulty)
}

// Steer applies the player's or the spectator's input, and advances the match by some real seconds.
func (c *Client) Steer(seconds float32) {
	if c.pilot == nil {
		c.Spectator.Steer(&c.frame, seconds)
	} else if c.alive {
		c.pilot.Steer(&c.frame, seconds)
	}
	c.advance(seconds)
}

// Idle advances the match by some real seconds, without the player's input.
func (c *Client) Idle(seconds float32) {
	if c.pilot != nil {
		c.pilot.Rest()
	}
	c.advance(seconds)
}

func (c *Client) advance(seconds float32) {
	f := &c.frame
	var ticks int
	pace := c.source.Pace()
	if c.Match != nil && c.player != 0 {
		pace *= c.Settings.GameSpeed
		c.noteGameSpeed()
	}
	if c.Paused() {
		pace = 0
	}
	f.Pace = pace * c.clock.timeScale()
	f.Seconds, ticks, f.Blend = c.clock.advance(pace * seconds)
	if c.Paused() {
		f.Blend = 1 // The tick that is shown is the one that the console inspects.
	}
	for range ticks {
		var command sim.Command
		if c.pilot != nil {
			command = c.pilot.Command()
		}
		for _, event := range c.step(command) {
			if dodge, ok := event.(sim.Dodge); ok && c.Match != nil && dodge.Player == c.player && c.Settings.SlowMotion {
				c.clock.slowDown(sim.Rails.Get(f.Now, c.player) != nil)
			}
		}
	}
	c.advanced = true
	if c.Online != nil {
		c.reportView()
	}
}

// Advanced reports whether the match has been advanced since the last frame was drawn.
func (c *Client) Advanced() bool { return c.advanced }

// Events returns the events since the last frame was drawn.
func (c *Client) Events() []sim.Event { return c.frame.Events }

// Camera returns the player's view, or the spectator's.
func (c *Client) Camera() scene.Camera {
	f := &c.frame
	f.Comfort = c.Settings.Comfort
	switch {
	case c.pilot != nil:
		f.Look = c.pilot.Look()
		f.Zoom = c.pilot.Zoom
		return c.parallax.Play(f, c.Host.Direct(f, c.pilot.Camera(f)))
	case c.backdrop():
		return c.parallax.Title(f, c.backdropCamera())
	}
	f.Zoom = c.Spectator.Zoom
	camera := c.Spectator.Camera(f)
	if f.Player == 0 {
		return camera
	}
	return c.Host.Direct(f, camera)
}

// Following returns the player whom the spectator's camera is with, or nobody.
func (c *Client) Following() sim.Entity { return c.Spectator.Following(&c.frame) }

// backdropCamera returns the camera behind the start screen, which drifts about the map's first spawn point.
func (c *Client) backdropCamera() scene.Camera {
	place := pilot.FirstSpawnPoint(c.frame.Now)
	start := geom.Pose{At: place.At.Raised(sim.EyeHeight)}.Turned(place.Yaw, 0, 0)
	sway := geom.Sin(0.11 * c.frame.Time())
	drift := geom.Sweep{From: start.At, To: start.Apply(geom.V(2*sway, 0.5, -3)), Half: geom.V(0.3, 0.3, 0.3)}
	start.At = c.frame.Collision.Sweep(drift, sim.Sight).At
	return scene.Camera{Pose: start.Turned(0.22+0.16*sway, 0.1, 0), FOV: freeCameraFOV}
}

// Cut marks the next frame as a camera cut, because the frames before it were not shown.
func (c *Client) Cut() { c.frame.Cut = true }

// DrawWorld adds the world to the scene, as a camera sees it.
func (c *Client) DrawWorld(camera scene.Camera, playing bool) {
	c.Scene.Camera = camera
	c.Scene.ColourBlind = c.Settings.ColourBlind
	c.frame.Playing = playing && c.showsHUD()
	c.frame.Comfort = c.Settings.Comfort
	c.frame.Moves = c.Settings.Moves()
	c.frame.Watched = c.pilot == nil
	c.view.DrawWorld(&c.frame)
}

// DrawFrom adds the world to the scene as a free camera sees it, with no view model.
func (c *Client) DrawFrom(pose geom.Pose) {
	player := c.frame.Player
	c.frame.Player = 0
	c.DrawWorld(scene.Camera{Pose: pose, FOV: freeCameraFOV}, false)
	c.frame.Player = player
}

// TopLeftEnd returns the height on the canvas at which the widgets of the top left corner ended in the latest frame.
func (c *Client) TopLeftEnd() float32 { return c.view.TopLeftEnd() * c.Settings.HUDSize }

// DrawHUD draws the HUD and ends the frame, which took some real seconds.
func (c *Client) DrawHUD(seconds float32) {
	c.view.Footer = c.ReplayView.Footer
	c.view.Card = c.Card / c.Settings.HUDSize
	c.view.DrawSizedHUD(&c.frame, c.Settings.HUDSize)
	if c.Settings.FrameTimes {
		c.FrameTimes.Draw(&c.Scene.Canvas)
	}
	if !c.TakingScreenshot {
		size := c.Settings.HUDSize
		left, right := c.view.TopCorners()
		taken := view.Taken{Left: left * size, Right: right * size, Top: c.Header, BottomRight: max(c.Footer, c.view.BottomRightHeight()*size)}
		c.view.Notices.Draw(&c.Scene.Canvas, c.frame.Playing || c.ReplayView.Footer > 0, seconds, taken)
	}
	c.view.HideCoveredMarkers()
	c.Header = 0
	c.Footer = 0
	c.Card = 0
	c.advanced = false
	c.frame.Events = c.frame.Events[:0]
	c.frame.Fresh = false
	c.frame.Cut = false
	c.frame.Seconds = 0
	c.frame.Pace = 0
}
