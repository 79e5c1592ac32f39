package transport

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"runtime"
	"strings"
	"testing"
)

func expectEnd(t *testing.T, c *Conn, words string) {
	t.Helper()
	<-c.ended
	if !strings.Contains(c.Err().Error(), words) {
		t.Errorf("it ended with %q, want %q", c.Err(), words)
	}
}

func expectWorking(t *testing.T, l *Listener) {
	t.Helper()
	client, server := join(t, l)
	client.Post([]byte("still here"))
	expect(t, server, "still here", false)
}

// The server's tests have a thousand, which all leave in good order.
func TestJoinsLeakNothingHoweverTheyEnd(t *testing.T) {
	l := listen(t)
	visit := func(times int) (heap int64, descriptors int) {
		for i := range times {
			client, server := join(t, l)
			client.Post([]byte("hello"))
			expect(t, server, "hello", false)
			switch i % 3 {
			case 0:
				client.Close("left")
			case 1:
				server.Close("sent away")
			default:
				client.tcp.Close() // as in a crash
			}
			<-client.Done()
			<-server.Done()
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&memory)
		open, _ := os.ReadDir("/dev/fd") // where there is none, none are counted
		return int64(memory.HeapAlloc), len(open)
	}
	heap, descriptors := visit(10)
	if heapAfter, after := visit(150); heapAfter-heap > 200_000 || after > descriptors {
		t.Errorf("the heap went from %d to %d bytes, and descriptors from %d to %d", heap, heapAfter, descriptors, after)
	}
}

func TestADatagramAllocatesNothing(t *testing.T) {
	client, server := join(t, listen(t))
	payload := make([]byte, 300)
	if allocs := testing.AllocsPerRun(200, func() {
		client.Post(payload)
		server.Post(next(t, server).Data)
		next(t, client)
	}); allocs > 0 {
		t.Errorf("a round trip allocates %v times", allocs)
	}
}

func TestAQuietPeerStaysAndASilentOneIsDropped(t *testing.T) {
	l := listen(t)
	client, server := join(t, l)
	for range 3 * timeoutHeartbeats {
		_, before := server.Traffic()
		client.heartbeat()
		client.heartbeat()
		for _, now := server.Traffic(); now == before; _, now = server.Traffic() {
			runtime.Gosched()
		}
		server.heartbeat()
		client.deliver(sealBy(server, ""), addressOf(client))
	}
	if _, ok := server.Receive(); ok || server.Err() != nil {
		t.Fatalf("keepalives were received, or it ended: %v", server.Err())
	}
	for server.Err() == nil {
		server.heartbeat()
	}
	expectEnd(t, client, "nothing has come from the client")
}

func TestAClientIsToldWhenUDPNeverArrives(t *testing.T) {
	l := listen(t)
	l.socket.udp.Close()
	client, _ := join(t, l)
	for range timeoutHeartbeats + 1 {
		client.heartbeat()
	}
	expectEnd(t, client, "not by UDP")
}

func TestAClientThatReadsNothingIsDropped(t *testing.T) {
	l := listen(t)
	tcp, err := net.Dial("tcp", l.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer tcp.Close()
	if _, err := clientHandshake(&countingConn{Conn: tcp}); err != nil {
		t.Fatal(err)
	}
	server := l.Accept()
	for chunk := make([]byte, 1<<20); server.Err() == nil; {
		server.Send(chunk)
	}
	expectEnd(t, server, "too slow")
	expectWorking(t, l)
}

func TestAFloodIsHeldToAFewMessagesAndTheLatestDatagrams(t *testing.T) {
	client, server := join(t, listen(t))
	for i := range 2 * maxDatagrams {
		server.deliver(sealBy(client, string(rune('A'+i))), addressOf(client))
	}
	expect(t, server, string(rune('A'+maxDatagrams)), false)
	for chunk := make([]byte, MaxFromClient); client.Err() == nil; runtime.Gosched() {
		client.Send(chunk)
	}
	server.Close("")
	<-server.Done()
	if server.messages.count > 3 {
		t.Errorf("%d messages were kept", server.messages.count)
	}
}

func TestAGarbledOrOversizedFrameEndsOnlyItsOwnConnection(t *testing.T) {
	l := listen(t)
	for _, bad := range [][]byte{{9, 0, 0, 0, 0}, {frameWelcome, 0, 0, 0, 0}, {frameMessage, 0, 1, 0, 0}} {
		client, _ := join(t, l)
		if _, err := client.stream.Write(bad); err != nil {
			t.Fatal(err)
		}
		expectEnd(t, client, "garbled or too long")
	}
	client, _ := join(t, l)
	client.Send(make([]byte, MaxFromClient+1))
	expectEnd(t, client, "too long for the server")
	expectWorking(t, l)
}

func TestIdleHandshakesShutNobodyOut(t *testing.T) {
	l := listen(t)
	var idle []net.Conn
	for range maxHandshakes {
		tcp, err := net.Dial("tcp", l.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		defer tcp.Close()
		idle = append(idle, tcp)
	}
	expectWorking(t, l)
	if _, err := idle[0].Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("the oldest was not closed: %v", err)
	}
}

func TestClientsHearWhyAListenerHasClosed(t *testing.T) {
	l := listen(t)
	client, _ := join(t, l)
	l.Close("the server has stopped")
	expectEnd(t, client, "the server has stopped")
}

func TestFailuresToJoinAreWordedForAPlayer(t *testing.T) {
	stranger, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer stranger.Close()
	go func() {
		if tcp, err := stranger.Accept(); err == nil {
			_, _ = io.WriteString(tcp, "HTTP/1.1 400 Bad Request\r\n\r\n")
			tcp.Close()
		}
	}()
	l := listen(t)
	gone := listen(t)
	gone.Close("")
	late, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	for _, c := range []struct {
		ctx            context.Context
		address, words string
	}{
		{t.Context(), gone.Addr().String(), "no server is running there"},
		{t.Context(), stranger.Addr().String(), "not a Flinch server"},
		{t.Context(), "127.0.0.1:1:2", "HOST:PORT"},
		{late, l.Addr().String(), "there is no answer"},
	} {
		if _, err := Dial(c.ctx, c.address, nil); err == nil || !strings.HasPrefix(err.Error(), "cannot join "+c.address+": ") || !strings.Contains(err.Error(), c.words) {
			t.Errorf("got %v, want %q", err, c.words)
		}
	}
	if _, err := Listen(l.Addr().String(), NewIdentity(), nil); err == nil || !strings.Contains(err.Error(), "cannot listen at") {
		t.Errorf("a port that is taken gave %v", err)
	}
}

func TestADatagramFromAStrangerGetsNoReply(t *testing.T) {
	l := listen(t)
	l.socket.deliver([]byte("flinch?"), netip.MustParseAddrPort(l.Addr().String()))
	if sent := l.Counters().Sent; sent != 0 {
		t.Errorf("%d datagrams were sent", sent)
	}
}

func TestAnOriginIsAnIPv4AddressOrAnIPv6Network(t *testing.T) {
	for address, want := range map[string]string{
		"192.0.2.7:1":              "192.0.2.7/32",
		"[::ffff:192.0.2.7]:2":     "192.0.2.7/32",
		"[2001:db8:0:1:a:b:c:d]:3": "2001:db8:0:1::/64",
		"[fe80::1%eth0]:4":         "fe80::/64",
	} {
		if got := Origin(net.TCPAddrFromAddrPort(netip.MustParseAddrPort(address))); got.String() != want {
			t.Errorf("%s is of %v, want %s", address, got, want)
		}
	}
}
