package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/states"
)

func (p *program) knownServers() transport.KnownServers {
	return transport.KnownServers{File: filepath.Join(settings.Folder(), "known_servers"), Warn: p.printError}
}

func (p *program) join() plugins.Subcommand {
	g := gameOptions{video: newVideoOptions()}
	request := client.Request{}
	return plugins.Subcommand{
		Name: "join", Args: "ADDR", About: "play on the server at HOST or HOST:PORT",
		Flags: func(flags *flag.FlagSet) {
			p.addGameFlags(flags, &g)
			g.addOutputs(flags)
			flags.StringVar(&request.Name, "name", "", "the `NAME` that the others see, in place of the setting")
			flags.StringVar(&request.Password, "password", "", "the server's `PASSWORD`; or set "+server.PasswordVariable)
			flags.BoolVar(&request.Spectate, "spectate", false, "watch, and do not play")
			flags.StringVar(&request.MapFile, "map", "", "your copy of the server's map, if that is a `FILE`")
			flags.BoolFunc("accept-key", "trust the server's key, even if it has changed", func(text string) error {
				request.AcceptKey = func(string) bool { return text == "true" }
				return nil
			})
		},
		Run: func(ctx context.Context, call plugins.Call) error {
			request.Address = call.Args[0]
			request.Known = p.knownServers()
			request.Password = cmp.Or(request.Password, os.Getenv(server.PasswordVariable))
			saved, err := settings.New(p.host.Plugins)
			if err != nil {
				return err
			}
			_ = saved.Load(settings.File()) // for the name; a fault is told once there is a window
			request.Name = cmp.Or(request.Name, saved.Name)
			online, err := p.connect(ctx, request)
			if err != nil {
				return err
			}
			defer online.Close()
			config := client.Config{Host: p.host, Settings: saved, Hour: g.video.hour, Complain: p.printError}
			config.Map, config.MapName, err = online.Load(maps.NamesIn(p.host.Content), p.loadMap)
			if err != nil {
				return err
			}
			return p.runGame(ctx, g, config, func(game *states.Game) error { return game.BeginOnline(online) })
		},
	}
}

// connect joins a server before the window opens, so that a refusal is only a line on standard error.
func (p *program) connect(ctx context.Context, request client.Request) (*client.Online, error) {
	build, err := protocol.BuildOf(p.host)
	if err != nil {
		return nil, err
	}
	online, err := request.Join(ctx, build)
	if changed, ok := errors.AsType[*transport.KeyChanged](err); ok {
		return nil, fmt.Errorf("the key of %s has changed from %s to %s, so someone may be posing as that server; if its owner confirms the new key, join with --accept-key",
			changed.Address, changed.Known, changed.Offered)
	}
	if err != nil && client.WantsPassword(err) {
		return nil, fmt.Errorf("%w; give it with --password or %s", err, server.PasswordVariable)
	}
	return online, err
}
