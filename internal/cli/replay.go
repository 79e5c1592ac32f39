package cli

import (
	"context"
	"flag"
	"slices"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/states"
)

func (p *program) replay() plugins.Subcommand {
	g := gameOptions{video: newVideoOptions()}
	return plugins.Subcommand{
		Name: "replay", Args: "FILE", About: "watch what --record stored, with pause, seek, slow motion and a free camera",
		Flags: func(flags *flag.FlagSet) {
			p.addGameFlags(flags, &g)
			addEvents(flags, &g.events)
			p.leaveOutHeadTracking()
		},
		Run: func(ctx context.Context, call plugins.Call) error {
			file, err := replay.Open(call.Args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			wipe := p.progress("Loading " + file.Matches[0].Title + "...")
			var warnings []error
			playback, err := file.Play(p.host, func(warning error) { warnings = append(warnings, warning) })
			wipe()
			if err != nil {
				return err
			}
			config := client.Config{Host: p.host, Map: playback.Map, Hour: g.video.hour, Complain: p.printError}
			config.Settings, err = settings.New(p.host.Plugins)
			if err != nil {
				return err
			}
			return p.runGame(ctx, g, config, func(game *states.Game) error {
				err := game.BeginReplay(playback)
				for _, warning := range warnings {
					playback.Warn(warning)
				}
				return err
			})
		},
	}
}

// leaveOutHeadTracking keeps the webcam off, for a command in which the head steers nothing.
func (p *program) leaveOutHeadTracking() {
	facade := plugins.Use(new(plugins.HeadTracking)).String()
	for _, plugin := range p.plugins {
		if slices.ContainsFunc(plugin.Provides, func(o plugins.Offer) bool { return o.String() == facade }) {
			p.without = append(p.without, plugin.Name)
		}
	}
}
