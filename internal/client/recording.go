package client

import (
	"github.com/flinch-game/flinch/internal/client/highlight"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// beginArchive begins to record the match that has just started, unless the player has turned that off.
func (c *Client) beginArchive(seed uint64) {
	c.endArchive()
	if !c.Settings.RecordMatches {
		return
	}
	c.Archive.Begin(c.Map, c.MapName, seed)
	if c.Match != nil { // The first tick is the slow one, so it is recorded behind the loading screen.
		c.Archive.Tick(c.Match.Now, nil, replay.Viewer{Player: c.player})
	}
}

// endArchive finishes the last match's file, and drops the webcam's frames that were held for its clip.
func (c *Client) endArchive() {
	c.Archive.Close()
	c.Highlight = highlight.Live{}
}

func (c *Client) archiveTick(events []sim.Event, viewer replay.Viewer) {
	if !c.Settings.RecordMatches {
		c.Archive.End()
	}
	if c.Match != nil && c.Archive.Recording() { // Only a solo match has results, and a clip needs the file.
		c.Highlight.Tick(c.frame.Now, events, c.player, c.webcam())
	}
	if c.Cheated() {
		c.Archive.NoteCheat()
	}
	c.Archive.Tick(c.frame.Now, events, viewer)
}

// webcam returns the source of the camera's picture, or nil.
func (c *Client) webcam() plugins.HeadPortrait {
	webcam, _ := c.Host.HeadTracking.(plugins.HeadPortrait)
	return webcam
}

// WebcamFrames returns the frames that are held from around the best dodge, or nil.
func (c *Client) WebcamFrames() *highlight.Frames { return c.Highlight.Frames(c.webcam()) }

// Suspend sets the match aside, so that a replay can be shown, and returns the function that takes it up again. Nothing is
// recorded meanwhile.
func (c *Client) Suspend() (resume func()) {
	restoreMap := c.view.KeepMap()
	config := c.Config
	match := c.Match
	source := c.source
	mapper := c.Input
	pilot := c.pilot
	c.Recorder = nil
	c.Archive = nil
	return func() {
		restoreMap()
		c.Config = config
		c.Input = mapper
		c.Show(source)
		c.Match = match
		c.pilot = pilot
		c.ReplayView = ReplayView{}
	}
}

// Scrub plays some ticks, and makes the next frame show a fraction of the last. That frame is some game seconds after the
// one before, at a time scale.
func (c *Client) Scrub(ticks int, blend, seconds, pace float32) {
	f := &c.frame
	for range ticks {
		f.Events = append(f.Events, c.source.Step(sim.Command{})...)
		c.syncFrame()
	}
	f.Blend = blend
	f.Seconds = seconds
	f.Pace = pace
}

// Place returns where an entity is in the next frame.
func (c *Client) Place(e sim.Entity) sim.Place { return c.frame.Place(e) }

// DrawBare fills the scene with the world, and ends the frame. It leaves the canvas empty, so that neither the HUD nor
// the webcam's picture is on it.
func (c *Client) DrawBare(camera scene.Camera, width, height int) {
	c.Scene.Begin(width, height)
	c.DrawWorld(camera, false)
	c.DrawHUD(0)
	c.Scene.Canvas.Marks = c.Scene.Canvas.Marks[:0]
}
