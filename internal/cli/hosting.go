package cli

import (
	"context"
	"net"
	"slices"

	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/states"
)

// hostGame runs a server for the start screen, with the same plugins and mods as this process.
func (p *program) hostGame(ctx context.Context, offer states.HostOptions) (*states.HostedServer, error) {
	child, err := server.Spawn(ctx, offer.Password, p.serveArguments(offer, protocol.DefaultPort)...)
	if err != nil && ctx.Err() == nil { // the usual port may be taken
		child, err = server.Spawn(ctx, offer.Password, p.serveArguments(offer, "0")...)
	}
	if err != nil {
		return nil, err
	}
	_, port, _ := net.SplitHostPort(child.Address)
	hosting := &states.HostedServer{Address: net.JoinHostPort(loopback, port), Key: child.Fingerprint, Stop: child.Close}
	if offer.Open {
		addresses, _ := net.InterfaceAddrs() // with none, there is only the port to tell
		hosting.Shared = sharedAddress(addresses, port)
	}
	return hosting, nil
}

func (p *program) serveArguments(offer states.HostOptions, port string) []string {
	host := loopback
	if offer.Open {
		host = ""
	}
	args := []string{"--listen", net.JoinHostPort(host, port), "--mode", server.Modes[offer.Mode-sim.Coop], "--difficulty", offer.Difficulty}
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
