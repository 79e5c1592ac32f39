package transport

import (
	"net"
	"net/netip"
	"testing"
)

func TestRepliesLeaveFromTheAddressThatWasDialled(t *testing.T) {
	l, err := Listen(":0", NewIdentity(), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close("")
	for _, host := range []string{"127.0.0.2", "127.0.0.1", "127.9.8.7"} {
		dialled := netip.AddrPortFrom(netip.MustParseAddr(host), l.Counters().Port)
		client, err := Dial(t.Context(), dialled.String(), nil)
		if err != nil {
			t.Fatal(err)
		}
		server := l.Accept()
		client.Post([]byte("here"))
		expect(t, server, "here", false)

		// The client's port is replaced by one that shows where its datagrams come from.
		client.socket.udp.Close()
		port, err := net.ListenUDP("udp", client.socket.udp.LocalAddr().(*net.UDPAddr))
		if err != nil {
			t.Fatal(err)
		}
		server.Post([]byte("reply"))
		_, from, err := port.ReadFromUDPAddrPort(make([]byte, MaxDatagram))
		if err != nil || from != dialled {
			t.Errorf("the client dialled %v, and the reply came from %v: %v", dialled, from, err)
		}
		port.Close()
	}
}
