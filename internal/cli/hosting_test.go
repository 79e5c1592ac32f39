package cli

import (
	"net"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/states"
)

func TestAHostedServerIsOnLoopbackAndHasThePlayersModsButNotThePasswordInItsArguments(t *testing.T) {
	p := program{without: []string{"glass"}, mods: []string{"my mod"}}
	got := strings.Join(p.serveArguments(states.HostOptions{Map: "-odd.toml", Mode: sim.Deathmatch, Difficulty: "hard", Password: "secret"}, "7"), "|")
	if want := "--listen|127.0.0.1:7|--mode|deathmatch|--difficulty|hard|--without|glass|--mod|my mod|--|-odd.toml"; got != want {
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
