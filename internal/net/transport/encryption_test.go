package transport

import (
	"bytes"
	"math"
	"net"
	"net/netip"
	"slices"
	"testing"
)

func sealPair() (*sealer, *opener) {
	key := make([]byte, keySize)
	return &sealer{gcm: newGCM(key), id: 7}, &opener{gcm: newGCM(key)}
}

func TestALateDatagramIsTakenOnceUnlessItIsBehindTheWindow(t *testing.T) {
	s, o := sealPair()
	var sent [][]byte
	for range replayWindow + 2 {
		sent = append(sent, s.seal(nil, []byte("x")))
	}
	for _, c := range []struct {
		index      int
		newest, ok bool
	}{{replayWindow + 1, true, true}, {replayWindow + 1, false, false}, {2, false, true}, {2, false, false}, {1, false, false}, {0, false, false}} {
		if _, newest, ok := o.open(slices.Clone(sent[c.index])); newest != c.newest || ok != c.ok {
			t.Errorf("got newest %v and ok %v, want %+v", newest, ok, c)
		}
	}
}

func TestNoNonceIsUsedTwice(t *testing.T) {
	s, _ := sealPair()
	s.counter = math.MaxUint32 - 1
	if last, beyond := s.seal(nil, nil), s.seal(nil, nil); len(last) != SealSize || len(beyond) != 0 {
		t.Errorf("the last datagram is %x, and the next %x", last, beyond)
	}
}

// sealBy returns a datagram as a connection would post it.
func sealBy(c *Conn, payload string) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sealer.seal(nil, []byte(payload))
}

// otherPort returns a way to send datagrams to a listener from a port of their own, and wait until they are dealt with.
func otherPort(t *testing.T, l *Listener) (from netip.AddrPort, send func(...[]byte)) {
	t.Helper()
	udp, err := net.DialUDP("udp", nil, l.socket.udp.LocalAddr().(*net.UDPAddr))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { udp.Close() })
	marker, arrival := join(t, l)
	return udp.LocalAddr().(*net.UDPAddr).AddrPort(), func(datagrams ...[]byte) {
		for _, d := range datagrams {
			if _, err := udp.Write(d); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := udp.Write(sealBy(marker, "done")); err != nil { // It arrives after all that went before it.
			t.Fatal(err)
		}
		expect(t, arrival, "done", false)
	}
}

func addressOf(c *Conn) netip.AddrPort {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.address
}

func TestForgedAlteredTruncatedAndReplayedDatagramsChangeNothing(t *testing.T) {
	l := listen(t)
	client, server := join(t, l)
	other, _ := join(t, l)
	_, send := otherPort(t, l)
	old := sealBy(client, "old")
	send(old)
	expect(t, server, "old", false)
	client.Post([]byte("home"))
	expect(t, server, "home", false)
	home := addressOf(server)

	good := sealBy(client, "good")
	forged := (&sealer{gcm: newGCM(make([]byte, keySize)), id: client.id, counter: 1 << 30}).seal(nil, []byte("forged"))
	var borrowed []byte
	for range 50 { // so that its counter is fresh
		borrowed = slices.Concat(old[:4], sealBy(other, "another client's")[4:])
		sealBy(server, "")
	}
	send(old, forged, borrowed, sealBy(server, "reflected"), append(slices.Clone(good), 0), make([]byte, 5000))
	for i := range good {
		altered := slices.Clone(good)
		altered[i] ^= 0x10
		send(altered, good[:i])
	}
	if m, ok := server.Receive(); ok || server.Err() != nil || addressOf(server) != home {
		t.Fatalf("the server received %q, ended with %v, or turned from %v to %v", m.Data, server.Err(), home, addressOf(server))
	}
	send(good)
	expect(t, server, "good", false)
}

func TestTheServerFollowsAClientToANewPortOnlyForItsNewestDatagram(t *testing.T) {
	l := listen(t)
	client, server := join(t, l)
	moved, send := otherPort(t, l)
	late := sealBy(client, "late")
	client.Post([]byte("home"))
	expect(t, server, "home", false)
	send(late)
	if addressOf(server) == moved {
		t.Error("it followed a datagram that had been overtaken")
	}
	client.Close("") // so that no keepalive takes the address back
	<-client.Done()
	server.deliver(sealBy(client, "moved"), moved)
	if addressOf(server) != moved {
		t.Error("it did not follow")
	}
	<-server.Done() // so that nothing is sent, wherever it turns
	server.deliver(sealBy(client, "forged"), netip.AddrPortFrom(moved.Addr().Next(), moved.Port()))
	if addressOf(server) != moved {
		t.Error("it followed to another host")
	}
}

func FuzzOpen(f *testing.F) {
	s, _ := sealPair()
	first, second := s.seal(nil, []byte("first")), s.seal(nil, []byte("second"))
	f.Add(first)
	f.Add(first[:SealSize])
	f.Fuzz(func(t *testing.T, datagram []byte) {
		_, o := sealPair()
		if _, _, ok := o.open(slices.Clone(datagram)); ok != (bytes.Equal(datagram, first) || bytes.Equal(datagram, second)) {
			t.Fatalf("ok is %v", ok)
		} else if _, _, later := o.open(slices.Clone(second)); !ok && !later {
			t.Fatal("it spoilt the next")
		}
	})
}

func FuzzFrames(f *testing.F) {
	f.Add(appendFrame(appendFrame(nil, frameMessage, []byte("hello")), frameClose, []byte("bye\n\xff")))
	f.Add([]byte{frameMessage, 0xff, 0xff, 0xff, 0xff})
	f.Fuzz(func(t *testing.T, stream []byte) {
		var again []byte
		for r := bytes.NewReader(stream); ; {
			kind, body, err := readFrame(r, MaxFromClient)
			if err != nil {
				break
			}
			if reason := plainReason(string(body)); reason != plainReason(reason) || len(reason) > maxReasonBytes {
				t.Fatalf("the reason %q is not plain", reason)
			}
			again = appendFrame(again, kind, body)
		}
		if !bytes.HasPrefix(stream, again) {
			t.Fatalf("%x was read as %x", stream, again)
		}
	})
}
