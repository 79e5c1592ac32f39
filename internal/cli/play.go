package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"path/filepath"
	"sync"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/screenshots"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/platform/speaker"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/states"
)

// plainMap stands behind the start screen if there is no campaign.
const plainMap = "plaza"

// gameOptions is the flags of a command that is played in a window.
type gameOptions struct {
	matchOptions
	look picture
}

// addGameFlags adds those that all such commands have.
func (p *program) addGameFlags(flags *flag.FlagSet, g *gameOptions) {
	g.look.addFlags(flags)
	p.addWithoutAndMods(flags)
	p.addPluginFlags(flags)
}

func (p *program) play() plugins.Subcommand {
	g := gameOptions{look: newPicture()}
	return plugins.Subcommand{
		Name: "play", Args: "[MAP]", About: "the game, which is the default; with a MAP, straight into play",
		Flags: func(flags *flag.FlagSet) {
			p.addGameFlags(flags, &g)
			g.addFlags(flags)
		},
		Run: func(ctx context.Context, call plugins.Call) error {
			if len(call.Args) == 0 {
				return p.playFromStart(ctx, g)
			}
			config, err := p.configure(call.Args[0], g.look)
			if err != nil {
				return err
			}
			return p.runGame(ctx, g, config, func(game *states.Game) error { return game.Begin(true) })
		},
	}
}

// playFromStart opens the start screen. Behind it is the chapter that is due, so that it begins at once, or if that is
// broken the first other map that loads.
func (p *program) playFromStart(ctx context.Context, g gameOptions) error {
	due, err := p.dueMap()
	if err != nil {
		return err
	}
	config, broken := p.configure(due, g.look)
	err = broken
	for _, other := range append([]string{plainMap}, maps.NamesIn(p.host.Content)...) {
		if err != nil && other != due {
			config, err = p.configure(other, g.look)
		}
	}
	if err != nil {
		return broken
	}
	return p.runGame(ctx, g, config, func(game *states.Game) error {
		if broken != nil {
			game.Warn(broken)
		}
		return game.Begin(false)
	})
}

func (p *program) dueMap() (string, error) {
	story, err := campaign.Load(p.host.Content, p.host.Plugins)
	if err != nil || len(story.Chapters) == 0 {
		return plainMap, err
	}
	progress, _ := campaign.LoadProgress(campaign.ProgressFile()) // the window will say what is wrong with it
	return story.Chapters[progress.Due(story)].Map, nil
}

// runGame plays in a window, from whichever state it is begun with.
func (p *program) runGame(ctx context.Context, g gameOptions, config client.Config, begin func(*states.Game) error) (err error) {
	config.Seed = g.seed
	config.Difficulty = g.difficulty
	config.Heard = true
	story, err := campaign.Load(p.host.Content, p.host.Plugins)
	if err != nil {
		return err
	}
	var c *client.Client
	config.Recorder, config.Log, err = p.openOutputs(g.matchOptions, func(err error) { c.Warn(err) })
	if err != nil {
		return err
	}
	defer config.Recorder.Close()
	c = client.New(config)
	err = playGame(ctx, c, g.look, func(game *states.Game) error {
		game.Network = states.Network{Known: p.knownServers(), Host: p.hostGame}
		progress, broken := campaign.LoadProgress(campaign.ProgressFile())
		game.Campaign, game.Progress = story, progress
		if broken != nil {
			c.Warn(broken)
		}
		return begin(game)
	})
	return errors.Join(err, config.Log.Close())
}

func (p *program) loadMap(name string) (*maps.Map, error) {
	wipe := sync.OnceFunc(p.progress("Loading " + filepath.Base(name) + "..."))
	defer wipe()
	return p.host.LoadMap(name, func(warning error) {
		wipe()
		p.complain(warning)
	})
}

// configure loads a map, for a client with the default settings.
func (p *program) configure(mapName string, look picture) (config client.Config, err error) {
	config = client.Config{Host: p.host, MapName: mapName, Hour: look.hour, Complain: p.complain}
	config.Map, err = p.loadMap(mapName)
	if err == nil {
		config.Settings, err = settings.New(p.host.Plugins)
	}
	return config, err
}

func playGame(ctx context.Context, c *client.Client, look picture, begin func(*states.Game) error) error {
	broken := c.Settings.Load(settings.File())
	c.Settings.Introduce()
	d, err := openDisplay(look, false, c.Warn)
	if err != nil {
		return err
	}
	defer d.Close()
	for _, problem := range append(c.Settings.Warnings(), broken, d.addPadMappings()) {
		if problem != nil {
			c.Warn(problem)
		}
	}
	d.tune(&c.Scene, cmp.Or(look.quality, c.Settings.Quality), 1)
	d.SetFullscreen(c.Settings.Fullscreen)
	game := states.NewGame(c)
	game.Window = loadingWindow{d, ctx.Done()}
	game.ShowLaunch()
	game.SavePadMapping = d.savePadMapping
	closePlugins, err := c.Present(game)
	if err != nil {
		return err
	}
	defer closePlugins()
	defer game.Close()
	reloader := newReloader(c, game)
	defer reloader.close()
	if err := begin(game); err != nil {
		return err
	}
	l := loop{display: d, client: c, game: game, look: look, album: screenshots.New(screenshots.Folder()), reloader: reloader}
	if c.Sings() {
		l.speaker = speaker.Open(plugins.SampleRate, c.Sound)
		defer l.speaker.Close()
	}
	return runDesktop(ctx, &l)
}
