package linktest_test

import (
	"slices"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/internal/net/transport/linktest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const tick = 10 * time.Millisecond

func join(t *testing.T, config linktest.Config) (relay *linktest.Relay, client, server *transport.Conn) {
	t.Helper()
	l, err := transport.Listen("127.0.0.1:0", transport.NewIdentity(), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { l.Close("") })
	relay = linktest.NewRelay(t, l.Addr().String(), config)
	client, err = transport.Dial(t.Context(), relay.Addr(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return relay, client, l.Accept()
}

type arrival struct{ sent, returned int }

// echoes posts one datagram a tick to a server that echoes them, and returns when each came back.
func echoes(t *testing.T, config linktest.Config, count int) (arrivals []arrival) {
	t.Helper()
	config.Virtual = true
	relay, client, server := join(t, config)
	relay.Watch(server)
	relay.Watch(client)
	for now := range count + 40 {
		for m, ok := server.Receive(); ok; m, ok = server.Receive() {
			server.Post(m.Data)
		}
		for m, ok := client.Receive(); ok; m, ok = client.Receive() {
			arrivals = append(arrivals, arrival{int(m.Data[0]), now})
		}
		if now < count {
			client.Post([]byte{byte(now)})
		}
		relay.Advance(tick)
	}
	client.Close("")
	<-client.Done()
	relay.Advance(tick) // it does not wait for a client that has gone
	return arrivals
}

func TestARoundTripTakesItsTimeOnTheVirtualClock(t *testing.T) {
	got := echoes(t, linktest.Config{Conditions: linktest.Conditions{RoundTrip: 16 * tick}}, 3)
	if want := []arrival{{0, 16}, {1, 17}, {2, 18}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestABadNetworkLosesAndReordersTheSameWayForASeedAndALinkDropsTheDuplicates(t *testing.T) {
	config := linktest.Config{Seed: 7, Conditions: linktest.Conditions{RoundTrip: 15 * tick, Jitter: tick, Loss: .1, Duplicates: .2, Reordering: .1}}
	got := echoes(t, config, 100)
	if again := echoes(t, config, 100); !slices.Equal(got, again) {
		t.Errorf("two runs differ:\n%v\n%v", got, again)
	}
	bySending := func(a, b arrival) int { return a.sent - b.sent }
	if len(got) < 65 || len(got) > 95 || slices.IsSortedFunc(got, bySending) {
		t.Errorf("of 100, these came back: %v", got)
	}
	slices.SortFunc(got, bySending)
	if len(slices.CompactFunc(got, func(a, b arrival) bool { return a.sent == b.sent })) != len(got) {
		t.Error("a datagram arrived twice")
	}
}

func TestARelayInRealTimeCarriesBothKindsUntilItIsCut(t *testing.T) {
	relay, client, server := join(t, linktest.Config{Conditions: linktest.Conditions{RoundTrip: 4 * time.Millisecond}})
	client.Send([]byte("a"))
	client.Post([]byte("b"))
	for got := 0; got < 2; {
		if _, ok := server.Receive(); ok {
			got++
		} else {
			<-server.Arrived()
		}
	}
	relay.Close()
	<-client.Done()
	if got := client.Err().Error(); got != "the connection to the server was lost" {
		t.Errorf("the reason is %q", got)
	}
}
