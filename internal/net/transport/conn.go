package transport

import (
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
)

// timeoutHeartbeats is how many heartbeats may pass without a datagram before the peer counts as gone. Counting
// heartbeats and not time means that a process that was itself suspended does not drop its peers.
const timeoutHeartbeats = 10

// maxDatagrams is how many datagrams may wait to be received. Beyond that, the oldest is dropped.
const maxDatagrams = 128

// role holds the settings in which a client's end and a server's end differ.
type role struct {
	peer          string // what the other end is called
	keyOut, keyIn int    // which of the exported keys
	maxMessageOut int    // bytes in a message
	maxMessageIn  int
	maxUnsent     int  // bytes, beyond which the peer is dropped
	maxUnreceived int  // bytes, beyond which the stream is not read
	followsPort   bool // whether datagrams go to whichever port the peer's come from
}

var (
	asServer = role{
		peer: "the client", keyOut: 0, keyIn: 1, followsPort: true,
		maxMessageOut: MaxFromServer, maxMessageIn: MaxFromClient,
		maxUnsent: MaxFromServer + 1<<20, maxUnreceived: 2 * MaxFromClient,
	}
	asClient = role{
		peer: "the server", keyOut: 1, keyIn: 0,
		maxMessageOut: MaxFromClient, maxMessageIn: MaxFromServer,
		maxUnsent: 1 << 20, maxUnreceived: 2 * MaxFromServer,
	}
)

// Message is something that has arrived. Its data is good until the next Receive.
type Message struct {
	Data     []byte
	Reliable bool
}

// Conn is one end of a connection. None of its methods waits, and any goroutine may call them.
type Conn struct {
	role
	id     uint32
	stream *tls.Conn
	tcp    *countingConn
	socket *socket
	source []byte // on a server, the control message that sends datagrams from the address that the client dialled

	arrived, queued, taken signal
	ended, done            chan struct{}

	mu                 sync.Mutex
	err                error
	sealer             sealer
	opener             opener
	address            netip.AddrPort // where datagrams go
	gotDatagram        bool           // whether any has arrived
	sentSinceHeartbeat bool           // whether a datagram has been sent since the last heartbeat
	silence            int            // heartbeats since a datagram last arrived
	unsent             []byte         // frames
	messages           queue[[]byte]
	unreceived         int // bytes that the messages cost
	datagrams          queue[[]byte]
	lent               []byte // the last datagram that Receive returned
}

// newConn takes a stream that has finished its handshake.
func newConn(r role, stream *tls.Conn, m *countingConn) (*Conn, error) {
	state := stream.ConnectionState()
	if state.NegotiatedProtocol != protocolName {
		return nil, errNotFlinch
	}
	secret, err := state.ExportKeyingMaterial("EXPORTER-flinch-datagrams", nil, 2*keySize+4)
	if err != nil {
		return nil, err
	}
	id := binary.BigEndian.Uint32(secret[2*keySize:])
	return &Conn{
		role: r, id: id, stream: stream, tcp: m,
		sealer:  sealer{gcm: newGCM(secret[r.keyOut*keySize:][:keySize]), id: id},
		opener:  opener{gcm: newGCM(secret[r.keyIn*keySize:][:keySize])},
		arrived: newSignal(), queued: newSignal(), taken: newSignal(),
		ended: make(chan struct{}), done: make(chan struct{}),
	}, nil
}

// Send queues a reliable, ordered message. A peer that lets too many pile up is dropped.
func (c *Conn) Send(data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.err != nil:
	case len(data) > c.maxMessageOut:
		c.end(fmt.Sprintf("a message of %d bytes is too long for %s, which takes %d", len(data), c.peer, c.maxMessageOut))
	case len(c.unsent)+len(data) > c.maxUnsent:
		c.unsent = nil
		c.end(c.peer + " is too slow to keep up")
	default:
		c.unsent = appendFrame(c.unsent, frameMessage, data)
		c.queued.raise()
	}
}

// Post sends an unreliable datagram, which may be lost or reordered, but never arrives twice or altered. One that is
// empty, or longer than MaxDatagram, never arrives.
func (c *Conn) Post(data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.post(data)
}

func (c *Conn) post(data []byte) {
	if c.err != nil || !c.address.IsValid() || len(data) > MaxDatagram {
		return
	}
	c.sentSinceHeartbeat = true
	c.tcp.sent.Add(int64(len(data) + Overhead))
	c.socket.post(c.address, c.source, func(buffer []byte) []byte { return c.sealer.seal(buffer, data) })
}

// Receive returns the next message, if there is one; reliable ones come first. Messages that arrived before the
// connection ended can still be received.
func (c *Conn) Receive() (m Message, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.messages.count > 0:
		slot := c.messages.pop()
		m, *slot = Message{Data: *slot, Reliable: true}, nil
		c.unreceived -= messageCost + len(m.Data)
		c.taken.raise()
		return m, true
	case c.datagrams.count > 0:
		slot := c.datagrams.pop()
		c.lent, *slot = *slot, c.lent
		return Message{Data: c.lent}, true
	}
	return Message{}, false
}

// Arrived has a value when there may be something to receive, or the connection has ended.
func (c *Conn) Arrived() <-chan struct{} { return c.arrived }

// Err returns why the connection has ended, in words for a player, or nil while it lasts.
func (c *Conn) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// Close ends the connection. The peer is told the reason, after what has been sent.
func (c *Conn) Close(reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.end(reason)
}

// Done is closed once the connection's goroutines have finished, at most a second after it ends.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Addr returns the peer's address.
func (c *Conn) Addr() net.Addr { return c.stream.RemoteAddr() }

// Traffic returns the bytes so far, as on the wire: with the headers of IP, UDP, TCP and TLS.
func (c *Conn) Traffic() (sent, received int64) { return c.tcp.sent.Load(), c.tcp.received.Load() }

// Counters returns the totals of the connection's UDP port, which a server's connections share.
func (c *Conn) Counters() Counters { return c.socket.counters() }

// end is called with the lock held. The first reason stands.
func (c *Conn) end(reason string) {
	if c.err != nil {
		return
	}
	reason = plainReason(reason)
	c.err = errors.New(reason)
	c.unsent = appendFrame(c.unsent, frameClose, []byte(reason))
	c.startLingering()
	close(c.ended)
	c.arrived.raise()
}

// deliver decrypts and queues a datagram that carries this connection's ID.
func (c *Conn) deliver(datagram []byte, from netip.AddrPort) {
	c.mu.Lock()
	defer c.mu.Unlock()
	payload, newest, ok := c.opener.open(datagram)
	if !ok {
		return
	}
	c.tcp.received.Add(int64(len(payload) + Overhead))
	c.gotDatagram = true
	c.silence = 0
	// A NAT may give a client another port at any time, so follow the port. Never follow the host, which could be
	// spoofed to direct snapshots at a victim.
	if newest && c.followsPort && from.Addr().Unmap() == hostOf(c.tcp).Unmap() {
		c.address = from
	}
	if len(payload) == 0 || c.err != nil {
		return
	}
	if c.datagrams.count == maxDatagrams {
		c.datagrams.pop()
	}
	slot := c.datagrams.push()
	*slot = append((*slot)[:0], payload...)
	c.arrived.raise()
}

// heartbeat keeps a quiet connection alive with an empty datagram, and ends one whose peer is silent.
func (c *Conn) heartbeat() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.sentSinceHeartbeat {
		c.post(nil)
	}
	c.sentSinceHeartbeat = false
	c.silence++
	switch {
	case c.silence <= timeoutHeartbeats:
	case c.gotDatagram:
		c.end("nothing has come from " + c.peer + " for ten seconds")
	default:
		c.end("the server can be reached by TCP but not by UDP: its firewall or router must let both through on the same port")
	}
}
