package cli

import (
	"flag"
	"net"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/headtrack"
	"github.com/flinch-game/flinch/plugins/hill"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/states"
	"github.com/flinch-game/flinch/stock"
)

func TestAPlayerJoinsAServerHostedOnLoopbackInTheirOwnProcess(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	xdg.Reload()
	t.Cleanup(xdg.Reload)
	_, list := host.NewGuard(stock.Plugins(headtrack.Plugin()), func(err error) { t.Error(err) })
	p := program{plugins: list, without: []string{"glass"}, stderr: t.Output()}
	if _, ok := host.Fresh(list); !ok {
		t.Fatal("a built-in plugin has no constructor")
	}
	hosted, err := p.hostOnPort(t.Context(), states.HostOptions{Map: "plaza", Mode: "coop", Difficulty: "hard", Password: "secret"}, "0")
	if err != nil {
		t.Fatal(err)
	}
	defer hosted.Stop()
	if !strings.HasPrefix(hosted.Address, "127.0.0.1:") {
		t.Errorf("the server listens on %s", hosted.Address)
	}

	own, err := host.Load(list, p.without)
	if err != nil {
		t.Fatal(err)
	}
	build, err := protocol.BuildOf(own)
	if err != nil {
		t.Fatal(err)
	}
	request := client.Request{Address: hosted.Address, Key: hosted.Key, Name: "Host"}
	if _, err := request.Join(t.Context(), build); err == nil || !client.WantsPassword(err) {
		t.Errorf("joining without the password gave %v", err)
	}
	request.Password = "secret"
	online, err := request.Join(t.Context(), build)
	if err != nil {
		t.Fatal(err)
	}
	online.Close()
}

func TestAHostedServerPlaysWithTheModeGoalBotsAndOptionsOfItsOffer(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	xdg.Reload()
	t.Cleanup(xdg.Reload)
	h, err := host.Load([]plugins.Plugin{hill.Plugin()}, nil)
	if err != nil {
		t.Fatal(err)
	}
	offer := states.HostOptions{Map: "gallery", Mode: "hill", Goal: 9, Bots: 3, Options: match.Options{"hill.radius": "7"}, Difficulty: "hard"}
	inProcess, err := configureHosting(h, offer, "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	p := program{host: h, stderr: t.Output()}
	defer p.flushLogs()
	var s serverOptions
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	s.addFlags(flags)
	if err := flags.Parse(p.serveArguments(offer, "127.0.0.1:0")); err != nil {
		t.Fatal(err)
	}
	child, err := p.configureServer(&s, plugins.Call{Args: flags.Args(), Out: t.Output()})
	if err != nil {
		t.Fatal(err)
	}
	for _, config := range []server.Config{inProcess, child} {
		running, err := server.Listen(config)
		if err != nil {
			t.Fatal(err)
		}
		running.Close()
		w := running.World()
		radius := w.ModeRules().Objectives(&w.Snapshot, 0)[0].Radius
		if m := w.Match(); radius != 7 || m.Goal != 9 || m.Difficulty != sim.Hard || config.Bots != 3 {
			t.Errorf("%d bots play %+v on a hill of %v m", config.Bots, m, radius)
		}
	}
}

func TestAChildServerHasThePlayersModsButNotThePasswordInItsArguments(t *testing.T) {
	p := program{without: []string{"glass"}, mods: []string{"my mod"}}
	offer := states.HostOptions{
		Map: "-odd.toml", Mode: "hill", Goal: 9, Bots: 3, Options: match.Options{"hill.radius": "7", "a.b": "on"}, Difficulty: "hard", Password: "secret",
	}
	got := strings.Join(p.serveArguments(offer, "127.0.0.1:7"), "|")
	want := "--listen|127.0.0.1:7|--mode|hill|--goal|9|--bots|3|--difficulty|hard|--option|a.b=on|--option|hill.radius=7|" +
		"--without|glass|--mod|my mod|--|-odd.toml"
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFriendsAreGivenTheAddressOnTheHomeNetwork(t *testing.T) {
	var addresses []net.Addr
	for _, ip := range []string{"127.0.0.1", "fe80::1", "172.17.0.1", "192.168.1.20"} {
		addresses = append(addresses, &net.IPNet{IP: net.ParseIP(ip)})
	}
	for have, want := range map[int]string{2: "this computer on port 7", 3: "172.17.0.1:7", 4: "192.168.1.20:7"} {
		if got := sharedAddress(addresses[:have], "7"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
