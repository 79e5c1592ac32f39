package cli

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/adrg/xdg"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const loopback = "127.0.0.1"

// serverOptions are the flags of a server.
type serverOptions struct {
	matchOptions
	rules             modeOptions
	address, password string
	seats, perAddress int
	tethered          bool
}

func (p *program) serve() plugins.Subcommand {
	s := serverOptions{matchOptions: matchOptions{difficulty: "normal"}, rules: modeOptions{mode: "coop"}, address: net.JoinHostPort(loopback, protocol.DefaultPort)}
	return plugins.Subcommand{
		Name: "serve", Args: "MAP", About: "run a server for others to join, with no window",
		Flags: func(flags *flag.FlagSet) {
			s.addFlags(flags)
			p.addWithoutAndMods(flags)
		},
		Run: func(ctx context.Context, call plugins.Call) error {
			if s.tethered {
				ctx = untilClosed(ctx, os.Stdin)
			}
			defer handleServerSignals()()
			config, err := p.configureServer(&s, call)
			if err != nil {
				return err
			}
			warn := func(err error) { config.Log.Warn("recording", "error", err) }
			recorder, events, err := p.openOutputs(s.matchOptions, warn)
			if err != nil {
				return err
			}
			events.NeverWait(func(lines int) { config.Log.Warn("dropped", "log", "events", "lines", lines) })
			defer recorder.Close()
			recorder.OnKept(func(earlier string) { config.Log.Info("recording", "earlier", earlier) })
			config.Recorder = recorder
			config.OnTick = func(w *sim.World, happened []sim.Event) {
				for _, event := range happened {
					events.Write(w.Tick(), event)
				}
			}
			running, err := server.Listen(config)
			if err == nil {
				err = running.Run(ctx)
			}
			return errors.Join(err, events.Close())
		},
	}
}

func (s *serverOptions) addFlags(flags *flag.FlagSet) {
	s.matchOptions.addFlags(flags)
	flags.Func("listen", "the `ADDR` to listen on; 0.0.0.0 lets other machines in ("+s.address+")", s.setAddress)
	s.rules.addFlags(flags)
	flags.Func("max-players", fmt.Sprintf("let in `N` at most, spectators too (%d)", server.DefaultSeats), s.setSeats)
	flags.Func("max-per-address", fmt.Sprintf("let in `N` at most from one address (%d)", server.DefaultPerAddress), count(&s.perAddress, 1))
	flags.StringVar(&s.password, "password", "", "the `WORD` that players must give; or set "+server.PasswordVariable+", which ps does not show")
	flags.BoolVar(&s.tethered, "tethered", false, "stop when standard input closes")
}

func (p *program) configureServer(s *serverOptions, call plugins.Call) (config server.Config, err error) {
	config, err = s.rules.serverConfig(p.host, s.difficulty)
	if err != nil {
		return config, err
	}
	config.MapName = call.Args[0]
	config.Address = s.address
	config.Seed = s.seed
	config.MaxSeats = s.seats
	config.PerAddress = s.perAddress
	config.Password = cmp.Or(s.password, os.Getenv(server.PasswordVariable))
	config.Log = p.openServerLog(call)
	config.Map, err = p.host.LoadMap(call.Args[0], p.printError)
	if err != nil {
		return config, err
	}
	config.Identity, err = serverIdentity()
	return config, err
}

// serverConfig checks the flags against a host's rules, and returns the part of a server's configuration that they decide.
func (o *modeOptions) serverConfig(h *host.Host, difficulty string) (server.Config, error) {
	s, err := o.setup(h.Rules, difficulty)
	return server.Config{Host: h, Mode: s.Mode, Goal: s.Goal, Difficulty: s.Difficulty, Options: s.Options, Bots: o.bots}, err
}

// serverIdentity returns the key by which players know this computer's servers.
func serverIdentity() (tls.Certificate, error) {
	return transport.Identity(filepath.Join(xdg.DataHome, "flinch", "server-key.pem"))
}

// setAddress takes a host, a port, or both. A port alone is on loopback, and after a bare colon it is on every interface.
func (s *serverOptions) setAddress(text string) error {
	host, port, err := net.SplitHostPort(text)
	if _, notPort := strconv.Atoi(text); notPort == nil {
		host, port = loopback, text
	} else if err != nil {
		host, port = cmp.Or(strings.Trim(text, "[]"), loopback), protocol.DefaultPort
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return errors.New("give an address such as 127.0.0.1:" + protocol.DefaultPort + ", with a port up to 65535")
	}
	s.address = net.JoinHostPort(host, port)
	return nil
}

func (s *serverOptions) setSeats(text string) (err error) {
	s.seats, err = strconv.Atoi(text)
	if err != nil || s.seats < 1 || s.seats > protocol.MaxSeats {
		return fmt.Errorf("give a whole number from 1 to %d", protocol.MaxSeats)
	}
	return nil
}

// untilClosed returns a context that also ends when a pipe does.
func untilClosed(ctx context.Context, pipe io.Reader) context.Context {
	ctx, stop := context.WithCancel(ctx)
	go func() {
		defer stop()
		_, _ = io.Copy(io.Discard, pipe)
	}()
	return ctx
}
