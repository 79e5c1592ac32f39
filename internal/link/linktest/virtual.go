package linktest

import (
	"net"
	"net/netip"
	"os"
	"slices"
	"time"

	"github.com/flinch-game/flinch/internal/link"
)

const (
	probeWait  = 250 * time.Millisecond
	probeTries = 40
)

// Advance moves the clock of a virtual relay. All that was posted before the call counts as sent at the old time, and
// when it returns, all that is due by the new time can be received. Call it from one goroutine.
func (r *Relay) Advance(by time.Duration) {
	if r.isClosed() {
		return
	}
	r.mu.Lock()
	flows, now := slices.Clone(r.flows), r.clock+by
	r.mu.Unlock()

	r.await(r.server)
	for _, f := range flows {
		r.await(f.client)
		r.await(addressOf(f.back))
	}
	r.await(addressOf(r.front))
	for _, to := range r.release(now) {
		r.await(to)
	}
}

func addressOf(socket *net.UDPConn) netip.AddrPort {
	return socket.LocalAddr().(*net.UDPAddr).AddrPort()
}

// await returns when a socket's owner has dealt with all that came before, or has gone.
func (r *Relay) await(address netip.AddrPort) {
	for range probeTries {
		prober := r.probers[address]
		if prober == nil {
			var err error
			if prober, err = net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(address)); err != nil {
				return
			}
			r.probers[address] = prober
		}
		if !os.IsTimeout(probe(prober)) {
			return
		}
		prober.Close() // so that a late echo is not taken for the next one
		delete(r.probers, address)
	}
}

func probe(prober *net.UDPConn) error {
	if err := prober.SetDeadline(time.Now().Add(probeWait)); err != nil {
		return err
	}
	if _, err := prober.Write([]byte(link.Probe)); err != nil {
		return err
	}
	_, err := prober.Read(make([]byte, len(link.Echo)))
	return err
}

// AwaitClients returns when so many clients have sent their first datagram, as each does on joining. Advance cannot wait
// for a client before then, so a test that must go the same way each time calls this after each has joined.
func (r *Relay) AwaitClients(count int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for len(r.flows) < count {
		r.newFlow.Wait()
	}
}
