package server

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/net/protocol"
)

// connectFrom returns a peer that the server takes to be at another address.
func (r *rig) connectFrom(origin string) *peer {
	waiting := len(r.connecting)
	p := r.connect()
	r.await("it has connected", func() bool { return len(r.connecting) > waiting })
	r.connecting[waiting].origin = netip.MustParsePrefix(origin)
	return p
}

func (r *rig) expectLog(words ...string) {
	r.t.Helper()
	for _, word := range words {
		if !strings.Contains(r.lines.String(), word) {
			r.t.Errorf("the log lacks %q:\n%s", word, &r.lines)
		}
	}
}

func TestOneAddressGetsALANPartyOfSeatsAndNoMore(t *testing.T) {
	r := newRig(t, Config{})
	var party []*peer
	for range DefaultPerAddress {
		party = append(party, r.connect().hello(protocol.Hello{Watch: true}))
	}
	for _, p := range party {
		p.ready()
	}
	r.time = r.time.Add(stalledAfter)
	r.connect().hello(protocol.Hello{}).expectDropped("64 players from one address")
	r.connectFrom("192.0.2.1/32").hello(protocol.Hello{}).ready()
	r.expectLog("msg=joining", "msg=refused", "--max-per-address")
}

func TestAHostThatNeverLoadsHoldsOnlyItsShareAndGivesWayToAPlayer(t *testing.T) {
	const share = maxProtectedJoins + 1
	r := newRig(t, Config{PerAddress: share})
	first := r.connect().hello(protocol.Hello{Name: "Staller"})
	for range 2 * share {
		r.connect().hello(protocol.Hello{})
	}
	first.expectDropped("went to another player")
	r.join("Al")
	if len(r.seated) != share {
		t.Errorf("the host holds %d seats", len(r.seated))
	}
	r.expectLog("msg=left name=Staller")
}

func TestAFullServerDropsTheJoinsOfTheBusiestAddressFirst(t *testing.T) {
	r := newRig(t, Config{MaxSeats: 4})
	slow := r.connectFrom("192.0.2.1/32").hello(protocol.Hello{})
	first := r.connect().hello(protocol.Hello{})
	r.connect().hello(protocol.Hello{})
	r.connect().hello(protocol.Hello{})
	r.connect().hello(protocol.Hello{}).expectDropped("full")
	r.connectFrom("192.0.2.2/32").hello(protocol.Hello{}).ready()
	first.expectDropped("went to another player")
	slow.ready()
}

func TestAHouseholdThatTakesTheLastSeatsTogetherKeepsThem(t *testing.T) {
	r := newRig(t, Config{MaxSeats: 4})
	r.join("Al")
	r.join("Bo")
	first := r.connectFrom("192.0.2.1/32").hello(protocol.Hello{})
	second := r.connectFrom("192.0.2.1/32").hello(protocol.Hello{})
	r.connectFrom("192.0.2.2/32").hello(protocol.Hello{}).expectDropped("full")
	first.ready()
	second.ready()
}

func TestAJoinIsDisplacedOnceItStallsButAPlayerNever(t *testing.T) {
	r := newRig(t, Config{MaxSeats: 2})
	player := r.join("Al")
	stalled := r.connect().hello(protocol.Hello{})
	r.connect().hello(protocol.Hello{}).expectDropped("full")
	r.time = r.time.Add(stalledAfter)
	r.join("Bo")
	stalled.expectDropped("went to another player")

	if err := r.beginRound(); err != nil {
		t.Fatal(err)
	}
	r.time = r.time.Add(stalledAfter)
	r.connect().hello(protocol.Hello{}).expectDropped("full")
	if player.Err() != nil {
		t.Errorf("a player who was loading the next round was dropped: %v", player.Err())
	}
}

func TestANewRoundGivesAPendingJoinNoMoreTime(t *testing.T) {
	r := newRig(t, Config{})
	p := r.connect().hello(protocol.Hello{})
	r.time = r.time.Add(loadTimeout - 1)
	if err := r.beginRound(); err != nil {
		t.Fatal(err)
	}
	r.time = r.time.Add(1)
	p.expectDropped("too long to load")
}

func TestSilentConnectionsFromOneAddressCrowdOutOnlyEachOther(t *testing.T) {
	r := newRig(t, Config{PerAddress: 2})
	other := r.connectFrom("192.0.2.1/32")
	first := r.connect()
	r.connect()
	r.connect()
	first.expectDropped("busy")
	other.hello(protocol.Hello{}).ready()
}
