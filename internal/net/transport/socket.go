package transport

import (
	"encoding/binary"
	"errors"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"
)

const (
	heartbeatPeriod = time.Second
	maxOutgoing     = 4096    // datagrams that wait to be written; more are lost
	kernelBuffer    = 4 << 20 // bytes asked for; the system may give fewer
)

// Counters are the totals of one UDP port, in datagrams. Keepalives and rejected datagrams count too.
// The relay in package linktest reads them, to know when all that was sent has arrived.
type Counters struct {
	Port   uint16
	Sent   int64 // queued for the system, and perhaps not yet written
	Read   int64 // and either ready to be received, or rejected
	Closed bool  // whether the totals are final
}

// socket is a UDP port, and the connections that share it.
type socket struct {
	udp     *net.UDPConn
	posted  signal
	closed  chan struct{}
	running sync.WaitGroup

	sentCount, readCount atomic.Int64

	connsMu sync.RWMutex
	conns   map[uint32]*Conn

	outMu    sync.Mutex
	outgoing []outgoingDatagram
}

type outgoingDatagram struct {
	to      netip.AddrPort
	control []byte // chooses the source address; nil leaves that to the system
	data    []byte
}

func newSocket(udp *net.UDPConn) *socket {
	_, _ = udp.SetReadBuffer(kernelBuffer), udp.SetWriteBuffer(kernelBuffer) // smaller ones only lose more in a burst
	s := &socket{udp: udp, posted: newSignal(), closed: make(chan struct{}), conns: map[uint32]*Conn{}}
	s.running.Go(s.read)
	s.running.Go(s.write)
	s.running.Go(s.runHeartbeats)
	return s
}

func (s *socket) close() {
	close(s.closed)
	s.udp.Close()
	s.running.Wait()
}

func (s *socket) counters() Counters {
	c := Counters{Port: uint16(s.udp.LocalAddr().(*net.UDPAddr).Port), Sent: s.sentCount.Load(), Read: s.readCount.Load()}
	select {
	case <-s.closed:
		c.Closed = true
	default:
	}
	return c
}

// add fails if the socket is full, or by rare chance has a connection of that number.
func (s *socket) add(c *Conn) bool {
	s.connsMu.Lock()
	defer s.connsMu.Unlock()
	if len(s.conns) >= maxConns || s.conns[c.id] != nil {
		return false
	}
	s.conns[c.id] = c
	return true
}

func (s *socket) remove(c *Conn) {
	s.connsMu.Lock()
	defer s.connsMu.Unlock()
	if s.conns[c.id] == c {
		delete(s.conns, c.id)
	}
}

func (s *socket) each(do func(*Conn)) {
	s.connsMu.RLock()
	defer s.connsMu.RUnlock()
	for _, c := range s.conns {
		do(c)
	}
}

func (s *socket) read() {
	buffer := make([]byte, MaxDatagram+SealSize)
	for {
		n, from, err := s.udp.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil { // any other error is about one datagram, such as one that is too long
			s.deliver(buffer[:n], from)
			s.readCount.Add(1)
		}
	}
}

func (s *socket) deliver(datagram []byte, from netip.AddrPort) {
	if len(datagram) < headerSize {
		return
	}
	s.connsMu.RLock()
	c := s.conns[binary.BigEndian.Uint32(datagram)]
	s.connsMu.RUnlock()
	if c != nil {
		c.deliver(datagram, from)
	}
}

// post queues the datagram that fill writes over a spare buffer.
func (s *socket) post(to netip.AddrPort, control []byte, fill func(buffer []byte) []byte) {
	s.outMu.Lock()
	defer s.outMu.Unlock()
	n := len(s.outgoing)
	if n >= maxOutgoing {
		return
	}
	if n == cap(s.outgoing) {
		s.outgoing = append(s.outgoing, outgoingDatagram{})
	}
	s.outgoing = s.outgoing[:n+1]
	s.outgoing[n] = outgoingDatagram{to, control, fill(s.outgoing[n].data)}
	s.sentCount.Add(1)
	s.posted.raise()
}

func (s *socket) write() {
	var batch []outgoingDatagram
	for {
		select {
		case <-s.closed:
			return
		case <-s.posted:
		}
		s.outMu.Lock()
		batch, s.outgoing = s.outgoing, batch[:0]
		s.outMu.Unlock()
		for _, l := range batch {
			s.send(l)
		}
	}
}

// send ignores errors, since any datagram may be lost.
func (s *socket) send(l outgoingDatagram) {
	if l.control == nil {
		_, _ = s.udp.WriteToUDPAddrPort(l.data, l.to)
		return
	}
	_, _, _ = s.udp.WriteMsgUDPAddrPort(l.data, l.control, l.to)
}

func (s *socket) runHeartbeats() {
	ticker := time.NewTicker(heartbeatPeriod)
	defer ticker.Stop()
	for {
		select {
		case <-s.closed:
			return
		case <-ticker.C:
			s.each((*Conn).heartbeat)
		}
	}
}
