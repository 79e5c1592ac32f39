package cli

import (
	"context"
	"errors"
	"flag"
	"path/filepath"
	"sync"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/console"
	"github.com/flinch-game/flinch/internal/client/leaderboard"
	"github.com/flinch-game/flinch/internal/client/loop"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/states"
)

// fallbackMap stands behind the start screen if there is no campaign.
const fallbackMap = "plaza"

// maxEarlyWarnings is how many warnings from before the window opens are kept for the console.
const maxEarlyWarnings = 20

// gameOptions are the flags of a command that is played in a window.
type gameOptions struct {
	matchOptions
	video   videoOptions
	options match.Options
}

// addGameFlags adds the flags that every such command has.
func (p *program) addGameFlags(flags *flag.FlagSet, g *gameOptions) {
	g.video.addFlags(flags)
	p.addWithoutAndMods(flags)
	p.addPluginFlags(flags)
}

func (p *program) play() plugins.Subcommand {
	g := gameOptions{video: newVideoOptions()}
	return plugins.Subcommand{
		Name: "play", Args: "[MAP]", About: "the game, which is the default; with a MAP, straight into play",
		Flags: func(flags *flag.FlagSet) {
			p.addGameFlags(flags, &g)
			g.addFlags(flags)
			addOptionFlag(flags, &g.options)
		},
		Run: func(ctx context.Context, call plugins.Call) error {
			if err := g.options.Check(p.host.Rules); err != nil {
				return usageError{err}
			}
			if len(call.Args) == 0 {
				return p.playFromStart(ctx, g)
			}
			config, err := p.configure(call.Args[0], g.video)
			if err != nil {
				return err
			}
			return p.runGame(ctx, g, config, func(game *states.Game) error { return game.Begin(true) })
		},
	}
}

// playFromStart opens the start screen. Behind it is the map of its first entry, so that it begins at once, or if that is
// broken the first other map that loads.
func (p *program) playFromStart(ctx context.Context, g gameOptions) error {
	due, err := p.dueMap()
	if err != nil {
		return err
	}
	config, broken := p.configure(due, g.video)
	err = broken
	for _, other := range append([]string{fallbackMap}, maps.NamesIn(p.host.Content)...) {
		if err != nil && other != due {
			config, err = p.configure(other, g.video)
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

// dueMap returns the first ride or, if there is none, the chapter that is due.
func (p *program) dueMap() (string, error) {
	if ride, found := campaign.FirstRide(p.host.Content, p.host.Plugins); found {
		return ride.Name, nil
	}
	story, err := campaign.Load(p.host.Content, p.host.Plugins)
	if err != nil || len(story.Chapters) == 0 {
		return fallbackMap, err
	}
	progress, _ := campaign.LoadProgress(campaign.ProgressFile()) // the window will say what is wrong with it
	return story.Chapters[progress.Due(story)].Map, nil
}

// runGame plays in a window, from whichever state it is begun with.
func (p *program) runGame(ctx context.Context, g gameOptions, config client.Config, begin func(*states.Game) error) (err error) {
	config.Seed = g.seed
	config.Difficulty = g.difficulty
	config.Setup.Options = g.options
	config.Heard = true
	story, err := campaign.Load(p.host.Content, p.host.Plugins)
	if err != nil {
		return err
	}
	r := &restarter{program: p, record: g.record}
	config.Recorder, config.Log, err = p.openOutputs(g.matchOptions, r.warnPlayer)
	if err != nil {
		return err
	}
	config.Archive = r.newArchive()
	c := client.New(config)
	r.client = c
	defer r.closeRecorders()
	err = loop.Run(ctx, c, g.video.Video, r, func(game *states.Game) error {
		game.Network = states.Network{Known: p.knownServers(), Host: p.hostGame}
		progress, broken := campaign.LoadProgress(campaign.ProgressFile())
		game.HistoryFile = console.HistoryFile()
		game.Campaign = story
		game.Progress = progress
		if broken != nil {
			c.Warn(broken)
		}
		game.Board, broken = leaderboard.Load(leaderboard.File())
		if broken != nil {
			c.Warn(broken)
		}
		return begin(game)
	})
	return errors.Join(err, config.Log.Close())
}

// warn prints a problem, and keeps the first few for the console of a window that has yet to open.
func (p *program) warn(problem error) {
	p.printError(problem)
	select {
	case p.warnings <- problem:
	default:
	}
}

func (p *program) loadMap(name string) (*maps.Map, error) {
	wipe := sync.OnceFunc(p.progress("Loading " + filepath.Base(name) + "..."))
	defer wipe()
	return p.host.LoadMap(name, func(warning error) {
		wipe()
		p.warn(warning)
	})
}

// configure loads a map, for a client with the default settings.
func (p *program) configure(mapName string, video videoOptions) (config client.Config, err error) {
	config = client.Config{Host: p.host, MapName: mapName, Hour: video.hour, Complain: p.printError}
	config.Map, err = p.loadMap(mapName)
	if err == nil {
		config.Settings, err = settings.New(p.host.Plugins)
	}
	return config, err
}
