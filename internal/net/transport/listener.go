package transport

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// protocolName is agreed in the handshake. Its number is the version of the frames and the datagrams.
const protocolName = "flinch/1"

const (
	handshakeTimeout = 10 * time.Second
	maxHandshakes    = 512
	maxConns         = 2048
	acceptPause      = 50 * time.Millisecond // after a failure, as when descriptors have run out
	portTries        = 20
)

// Listener accepts clients' connections.
type Listener struct {
	tcp         *net.TCPListener
	socket      *socket
	config      *tls.Config
	fingerprint string
	log         *slog.Logger
	running     sync.WaitGroup

	mu       sync.Mutex
	closed   bool
	halfOpen []*countingConn // the oldest first
	ready    []*Conn
}

// Listen opens TCP and UDP at one address. Port 0 picks one that is free for both. The log may be nil.
func Listen(address string, identity tls.Certificate, log *slog.Logger) (*Listener, error) {
	if identity.Leaf == nil {
		return nil, errors.New("a server needs a key")
	}
	tcp, udp, err := Bind(address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen at %s: %w", address, cause(err))
	}
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	l := &Listener{
		tcp: tcp, socket: newSocket(udp), fingerprint: fingerprint(identity.Leaf), log: log,
		config: &tls.Config{
			Certificates: []tls.Certificate{identity}, MinVersion: tls.VersionTLS13,
			NextProtos: []string{protocolName}, SessionTicketsDisabled: true,
		},
	}
	l.running.Go(l.acceptStreams)
	return l, nil
}

// Bind opens one port for both TCP and UDP.
func Bind(address string) (*net.TCPListener, *net.UDPConn, error) {
	wanted, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, nil, err
	}
	for try := 1; ; try++ {
		tcp, err := net.ListenTCP("tcp", wanted)
		if err != nil {
			return nil, nil, err
		}
		udp, err := net.ListenUDP("udp", &net.UDPAddr{IP: wanted.IP, Zone: wanted.Zone, Port: tcp.Addr().(*net.TCPAddr).Port})
		if err == nil {
			return tcp, udp, nil
		}
		tcp.Close()
		if wanted.Port != 0 || try == portTries {
			return nil, nil, err
		}
	}
}

// Addr returns the address at which the listener listens.
func (l *Listener) Addr() net.Addr { return l.tcp.Addr() }

// Fingerprint returns the fingerprint of the listener's key.
func (l *Listener) Fingerprint() string { return l.fingerprint }

// Counters returns the totals of the listener's UDP port.
func (l *Listener) Counters() Counters { return l.socket.counters() }

// Accept returns a client that has finished its handshake, or nil. It never waits.
func (l *Listener) Accept() *Conn {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.ready) == 0 {
		return nil
	}
	c := l.ready[0]
	l.ready = slices.Delete(l.ready, 0, 1)
	return c
}

// Close ends the listener and all its connections with a reason, and waits for their goroutines.
func (l *Listener) Close(reason string) {
	l.mu.Lock()
	again := l.closed
	l.closed = true
	l.ready = nil
	for _, m := range l.halfOpen {
		m.Close()
	}
	l.mu.Unlock()
	if again {
		return
	}
	l.tcp.Close()
	l.socket.each(func(c *Conn) { c.Close(reason) })
	l.running.Wait()
	l.socket.close()
}

func (l *Listener) acceptStreams() {
	for {
		tcp, err := l.tcp.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			l.log.Debug("cannot accept", "error", err)
			time.Sleep(acceptPause)
			continue
		}
		m := &countingConn{Conn: tcp}
		l.trackHandshake(m)
		l.running.Go(func() { l.serve(m) })
	}
}

// trackHandshake records a half-open connection. At the limit it closes the oldest one of the host that has most, so
// that no host can shut others out.
func (l *Listener) trackHandshake(m *countingConn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		m.Close()
	}
	if len(l.halfOpen) == maxHandshakes {
		counts := map[netip.Prefix]int{}
		victim := 0
		for _, h := range l.halfOpen {
			counts[Origin(h.RemoteAddr())]++
		}
		for i, h := range l.halfOpen {
			if counts[Origin(h.RemoteAddr())] > counts[Origin(l.halfOpen[victim].RemoteAddr())] {
				victim = i
			}
		}
		l.halfOpen[victim].Close()
		l.halfOpen = slices.Delete(l.halfOpen, victim, victim+1)
	}
	l.halfOpen = append(l.halfOpen, m)
}

// Origin returns the part of a peer's address that limits apply to: a whole IPv4 address, or an IPv6 /64, within which
// one host can take any number of addresses.
func Origin(peer net.Addr) netip.Prefix {
	host := peer.(*net.TCPAddr).AddrPort().Addr().Unmap()
	return netip.PrefixFrom(host, min(host.BitLen(), 64)).Masked()
}

func hostOf(c net.Conn) netip.Addr { return c.RemoteAddr().(*net.TCPAddr).AddrPort().Addr() }

func (l *Listener) serve(m *countingConn) {
	c, err := l.handshake(m)
	l.mu.Lock()
	l.halfOpen = slices.DeleteFunc(l.halfOpen, func(h *countingConn) bool { return h == m })
	if err == nil {
		l.admit(c)
	}
	l.mu.Unlock()
	if err != nil {
		l.log.Debug("handshake failed", "address", m.RemoteAddr().String(), "error", plainReason(err.Error()))
		m.Close()
		return
	}
	c.run()
	close(c.done)
}

func (l *Listener) handshake(m *countingConn) (*Conn, error) {
	stream := tls.Server(m, l.config)
	if err := errors.Join(m.SetDeadline(time.Now().Add(handshakeTimeout)), stream.Handshake(), m.SetDeadline(time.Time{})); err != nil {
		return nil, err
	}
	return newConn(asServer, stream, m)
}

// admit is called with the lock held, so that Close misses no connection.
func (l *Listener) admit(c *Conn) {
	c.socket = l.socket
	c.source = sourceControl(c.tcp.LocalAddr().(*net.TCPAddr).AddrPort().Addr())
	if l.closed || len(l.ready) >= maxConns || !l.socket.add(c) {
		c.Close("the server is busy: try again")
		return
	}
	c.mu.Lock()
	c.unsent = appendFrame(c.unsent, frameWelcome, nil)
	c.mu.Unlock()
	c.queued.raise()
	l.ready = append(l.ready, c)
}
