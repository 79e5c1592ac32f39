package cli

import (
	"context"
	"errors"
	"maps"
	"net"
	"slices"
	"strconv"
	"sync"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/states"
)

// hostGame runs a server for the start screen, with the same plugins and mods as the game. It touches none of the
// game's own plugins, so it can run on a goroutine of its own.
func (p *program) hostGame(ctx context.Context, offer states.HostOptions) (*states.HostedServer, error) {
	hosted, err := p.hostOnPort(ctx, offer, protocol.DefaultPort)
	if err != nil && ctx.Err() == nil { // The usual port may be taken.
		hosted, err = p.hostOnPort(ctx, offer, "0")
	}
	if err != nil {
		return nil, err
	}
	_, port, _ := net.SplitHostPort(hosted.Address)
	hosted.Address = net.JoinHostPort(loopback, port)
	if offer.Open {
		addresses, _ := net.InterfaceAddrs() // With none, there is only the port to tell.
		hosted.Shared = sharedAddress(addresses, port)
	}
	return hosted, nil
}

// hostOnPort runs the server in this process if every plugin has a constructor, and otherwise in a child process.
func (p *program) hostOnPort(ctx context.Context, offer states.HostOptions, port string) (*states.HostedServer, error) {
	address := net.JoinHostPort(loopback, port)
	if offer.Open {
		address = net.JoinHostPort("", port)
	}
	if fresh, ok := host.Fresh(p.plugins); ok {
		return p.hostInProcess(fresh, offer, address)
	}
	child, err := server.Spawn(ctx, offer.Password, p.serveArguments(offer, address)...)
	if err != nil {
		return nil, err
	}
	return &states.HostedServer{Address: child.Address, Key: child.Fingerprint, Stop: child.Close}, nil
}

// hostInProcess runs a server on a goroutine, with plugin instances of its own.
func (p *program) hostInProcess(fresh []plugins.Plugin, offer states.HostOptions, address string) (hosted *states.HostedServer, err error) {
	guard, fresh := host.NewGuard(fresh, p.printError)
	loaded, err := instances{guard, fresh}.open(host.Config{Without: p.without, Mods: p.mods, Warn: p.printError, Print: p.printLine}, true)
	if err != nil {
		return nil, err
	}
	h := loaded.Host
	var running *server.Server
	if !h.Try(func() { running, err = listenFor(h, offer, address) }) {
		err = errors.New("the server could not go on without that plugin")
	}
	if err != nil {
		h.Content.Close()
		return nil, err
	}

	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() {
		defer h.Content.Close()
		h.Try(func() {
			if err := running.Run(ctx); err != nil {
				p.printError(err)
			}
		})
	})
	stop := func() {
		cancel()
		serving.Wait()
	}
	return &states.HostedServer{Address: running.Addr().String(), Key: running.Fingerprint(), Stop: stop}, nil
}

func listenFor(h *host.Host, offer states.HostOptions, address string) (*server.Server, error) {
	config, err := configureHosting(h, offer, address)
	if err != nil {
		return nil, err
	}
	return server.Listen(config)
}

func configureHosting(h *host.Host, offer states.HostOptions, address string) (server.Config, error) {
	rules := modeOptions{mode: offer.Mode, goal: &offer.Goal, bots: offer.Bots, options: offer.Options}
	config, err := rules.serverConfig(h, offer.Difficulty)
	if err != nil {
		return config, err
	}
	config.MapName = offer.Map
	config.Address = address
	config.Password = offer.Password
	config.Map, err = h.LoadMap(offer.Map, func(error) {}) // The player is warned when their own client loads the map.
	if err != nil {
		return config, err
	}
	config.Identity, err = serverIdentity()
	return config, err
}

func (p *program) serveArguments(offer states.HostOptions, address string) []string {
	args := []string{
		"--listen", address, "--mode", offer.Mode, "--goal", strconv.Itoa(offer.Goal), "--bots", strconv.Itoa(offer.Bots),
		"--difficulty", offer.Difficulty,
	}
	for _, name := range slices.Sorted(maps.Keys(offer.Options)) {
		args = append(args, "--option", name+"="+offer.Options[name])
	}
	for _, plugin := range p.without {
		args = append(args, "--without", plugin)
	}
	for _, mod := range p.mods {
		args = append(args, "--mod", mod)
	}
	return append(args, "--", offer.Map)
}

// sharedAddress picks the address of this computer that friends can most likely reach: a home network's before a
// container's.
func sharedAddress(addresses []net.Addr, port string) string {
	var found []net.IP
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.IsGlobalUnicast() && network.IP.To4() != nil {
			found = append(found, network.IP.To4())
		}
	}
	if len(found) == 0 {
		return "this computer on port " + port
	}
	home := slices.IndexFunc(found, func(ip net.IP) bool { return ip[0] == 192 && ip[1] == 168 })
	return net.JoinHostPort(found[max(0, home)].String(), port)
}
