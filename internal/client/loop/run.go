// Package loop is the game's main loop. It opens the window and the speaker, and then runs one frame after another:
// hot reloading, input, the state stack, and drawing.
package loop

import (
	"cmp"
	"context"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/display"
	"github.com/flinch-game/flinch/internal/client/screenshots"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/states"
)

// Video is the window's size, and what the command line overrides of the settings.
type Video struct {
	Width, Height int     // in pixels
	Quality       string  // empty unless given
	Scale         float32 // the render scale; 0 unless given
	TargetFPS     float32 // of dynamic resolution; 0 unless given
}

// Run opens the window and plays until the player quits. The begin function enters the first state.
func Run(ctx context.Context, c *client.Client, video Video, restarter Restarter, begin func(*states.Game) error) error {
	broken := c.Settings.Load(settings.File())
	c.Settings.WriteTemplate()
	d, err := display.Open(video.Width, video.Height, c.Warn)
	if err != nil {
		return err
	}
	defer d.Close()
	for _, problem := range append(c.Settings.Warnings(), broken, d.AddPadMappings()) {
		if problem != nil {
			c.Warn(problem)
		}
	}
	d.SetQuality(&c.Scene, cmp.Or(video.Quality, c.Settings.Quality), 1)
	d.SetFullscreen(c.Settings.Fullscreen)
	game := states.NewGame(c)
	game.Window = loadingWindow{d, ctx.Done()}
	game.ShowLaunch()
	restarter.Introduce(game)
	game.SavePadMapping = d.SavePadMapping
	l := &loop{Display: d, client: c, game: game, video: video, restarter: restarter, saver: screenshots.New(screenshots.Folder())}
	if err := l.startPlugins(); err != nil {
		return err
	}
	defer l.close()
	l.reloader.follow(c, game)
	if err := begin(game); err != nil {
		return err
	}
	l.startAudio()
	return runDesktop(ctx, l)
}

// close releases all that the loop holds but the window.
func (l *loop) close() {
	if l.speaker != nil {
		l.speaker.Close()
	}
	l.reloader.close()
	l.closeGame()
}
