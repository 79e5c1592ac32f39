package states

import (
	"context"
	"errors"
	"testing"

	"github.com/flinch-game/flinch/internal/net/server"
)

func TestAPasswordIsAskedForWhenItIsNeededAndNeverShown(t *testing.T) {
	p := newOnlineRig(t, server.Config{Password: "open sesame"})
	r := p.newPlayer("Ada")
	p.dial(r)
	p.awaitText(r, "This server has a password")
	r.enter("barley")
	p.awaitText(r, "That was not the password")
	r.Devices.Typed = "open sesame"
	r.tap("Space")
	r.expectText("•••••••••••")
	r.tap("Enter")
	p.awaitText(r, "HEALTH")
	if r.Settings.Address != p.Addr().String() {
		t.Errorf("%q is remembered", r.Settings.Address)
	}
}

func TestAChangedKeyIsShownAndTrustedOnlyOnRequest(t *testing.T) {
	p := newOnlineRig(t, server.Config{})
	r := p.newPlayer("Ada")
	r.must(r.game.Network.Known.Accept(p.Addr().String(), "SHA256:former"))
	p.dial(r)
	p.awaitText(r, "key has changed")
	r.expectText("SHA256:former", p.Fingerprint())
	r.tap("Enter", "Enter") // which declines, and tries again
	p.awaitText(r, "key has changed")
	r.click("Trust the new key")
	p.awaitText(r, "HEALTH")
	r.must(r.game.Network.Known.Trust(p.Addr().String())(p.Fingerprint()))
}

func TestJoiningAServerThatHangsCanBeCancelled(t *testing.T) {
	p := newOnlineRig(t, server.Config{})
	r := p.newPlayer("Ada")
	p.dial(r)
	r.run(0.2)
	r.click("Cancel")
	if r.game.IsOnline() || r.state() != "start" {
		t.Errorf("the joining goes on, in %s", r.state())
	}
}

func TestHostingIsForThisComputerUnlessAskedAndEndsWithTheSession(t *testing.T) {
	p := newOnlineRig(t, server.Config{})
	r := p.newPlayer("Ada")
	var offers []HostOptions
	stopped := false
	r.MapName = "yard"
	r.game.Network.Host = func(_ context.Context, offer HostOptions) (*HostedServer, error) {
		offers = append(offers, offer)
		if !offer.Open {
			return nil, errors.New("the disk is full")
		}
		return &HostedServer{Address: p.Addr().String(), Key: p.Fingerprint(), Shared: "my.home:1", Stop: func() { stopped = true }}, nil
	}
	r.click("Host", "Start")
	p.awaitText(r, "The disk is full.")
	r.click("OK", "Mode", "Who may join", "Start")
	p.awaitText(r, "Friends can join my.home:1")
	r.tap("Escape")
	r.click("Stop hosting")
	if !stopped || offers[0].Mode != "coop" || offers[1].Mode != "deathmatch" {
		t.Errorf("stopped: %v, after %+v", stopped, offers)
	}
}

func TestAHostWithOnlyBotsIsNotAskedAboutGuestsAndFindsThePageAsItWas(t *testing.T) {
	p := newOnlineRig(t, server.Config{Bots: 2})
	r := p.newPlayer("Ada")
	var offers []HostOptions
	r.MapName = "yard"
	r.game.Network.Host = func(_ context.Context, offer HostOptions) (*HostedServer, error) {
		offers = append(offers, offer)
		return &HostedServer{Address: p.Addr().String(), Key: p.Fingerprint(), Stop: func() {}}, nil
	}
	hasBots := func() bool { return r.Online != nil && len(r.Online.Members) == 3 }
	r.click("Host", "Mode", "Start")
	p.await("the bots", hasBots)
	r.tap("Escape")
	r.click("Stop hosting")
	if r.game.IsOnline() {
		t.Fatal("the host was asked about guests")
	}
	r.click("Multiplayer", "Host", "Start")
	p.await("the second game", hasBots)
	if offers[1].Mode != "deathmatch" {
		t.Errorf("the games were %+v", offers)
	}
}

func TestThePadAloneCanTypeAName(t *testing.T) {
	r := newModdedRig(t, smallGround, nil)
	r.tap("Escape")
	r.click("Start screen")
	r.tap("PadDown", "PadDown", "PadA", "PadDown", "PadDown", "PadA")
	r.tap("PadA", "PadX", "PadUp", "PadA", "PadDown", "PadDown", "PadA", "PadRight", "PadA", "PadStart") // 1, delete, shift, A, B
	if r.Settings.Name != "AB" {
		t.Errorf("the name is %q", r.Settings.Name)
	}
}

func TestAnAddressThatFailsIsShownAsTypedAndCanBeTriedAgain(t *testing.T) {
	p := newOnlineRig(t, server.Config{})
	r := p.newPlayer("Ada")
	r.click("Join")
	r.enter("localhost:99999")
	p.awaitText(r, "localhost:99999: invalid port")
	r.click("Try again")
	p.awaitText(r, "localhost:99999: invalid port")
}

func TestAMapThatIsNotTheServersIsRefusedNamingBoth(t *testing.T) {
	p := newOnlineRig(t, server.Config{})
	r := p.newPlayer("Ada")
	request := r.game.request(p.Addr().String())
	request.MapFile = "plaza"
	r.game.join(r.game.top().(liveScreen).screen, request, nil)
	p.awaitText(r, `Plaza differs from the server's map "yard"`)
}
