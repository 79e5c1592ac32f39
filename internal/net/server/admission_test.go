package server

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/net/protocol"
)

// callFrom returns a peer that the server takes to be at another address.
func (r *rig) callFrom(origin string) *peer {
	waiting := len(r.connecting)
	p := r.call()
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
		party = append(party, r.call().hello(protocol.Hello{Watch: true}))
	}
	for _, p := range party {
		p.ready()
	}
	r.time = r.time.Add(stalledAfter)
	r.call().hello(protocol.Hello{}).isDroppedFor("64 players from one address")
	r.callFrom("192.0.2.1/32").hello(protocol.Hello{}).ready()
	r.expectLog("msg=joining", "msg=refused", "--max-per-address")
}

func TestAHostThatNeverLoadsHoldsOnlyItsShareAndGivesWayToAPlayer(t *testing.T) {
	const share = maxProtectedJoins + 1
	r := newRig(t, Config{PerAddress: share})
	first := r.call().hello(protocol.Hello{Name: "Staller"})
	for range 2 * share {
		r.call().hello(protocol.Hello{})
	}
	first.isDroppedFor("went to another player")
	r.join("Al")
	if len(r.seated) != share {
		t.Errorf("the host holds %d seats", len(r.seated))
	}
	r.expectLog("msg=left name=Staller")
}

func TestAFullServerDropsTheJoinsOfTheBusiestAddressFirst(t *testing.T) {
	r := newRig(t, Config{MaxSeats: 4})
	slow := r.callFrom("192.0.2.1/32").hello(protocol.Hello{})
	first := r.call().hello(protocol.Hello{})
	r.call().hello(protocol.Hello{})
	r.call().hello(protocol.Hello{})
	r.call().hello(protocol.Hello{}).isDroppedFor("full")
	r.callFrom("192.0.2.2/32").hello(protocol.Hello{}).ready()
	first.isDroppedFor("went to another player")
	slow.ready()
}

func TestAHouseholdThatTakesTheLastSeatsTogetherKeepsThem(t *testing.T) {
	r := newRig(t, Config{MaxSeats: 4})
	r.join("Al")
	r.join("Bo")
	first := r.callFrom("192.0.2.1/32").hello(protocol.Hello{})
	second := r.callFrom("192.0.2.1/32").hello(protocol.Hello{})
	r.callFrom("192.0.2.2/32").hello(protocol.Hello{}).isDroppedFor("full")
	first.ready()
	second.ready()
}

func TestAJoinIsDisplacedOnceItStallsButAPlayerNever(t *testing.T) {
	r := newRig(t, Config{MaxSeats: 2})
	player := r.join("Al")
	stalled := r.call().hello(protocol.Hello{})
	r.call().hello(protocol.Hello{}).isDroppedFor("full")
	r.time = r.time.Add(stalledAfter)
	r.join("Bo")
	stalled.isDroppedFor("went to another player")

	if err := r.beginRound(); err != nil {
		t.Fatal(err)
	}
	r.time = r.time.Add(stalledAfter)
	r.call().hello(protocol.Hello{}).isDroppedFor("full")
	if player.Err() != nil {
		t.Errorf("a player who was loading the next round was dropped: %v", player.Err())
	}
}

func TestANewRoundGivesAPendingJoinNoMoreTime(t *testing.T) {
	r := newRig(t, Config{})
	p := r.call().hello(protocol.Hello{})
	r.time = r.time.Add(loadTimeout - 1)
	if err := r.beginRound(); err != nil {
		t.Fatal(err)
	}
	r.time = r.time.Add(1)
	p.isDroppedFor("too long to load")
}

func TestSilentConnectionsFromOneAddressCrowdOutOnlyEachOther(t *testing.T) {
	r := newRig(t, Config{PerAddress: 2})
	other := r.callFrom("192.0.2.1/32")
	first := r.call()
	r.call()
	r.call()
	first.isDroppedFor("busy")
	other.hello(protocol.Hello{}).ready()
}
