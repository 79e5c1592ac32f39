package transport

import (
	"errors"
	"io"
	"net"
	"sync/atomic"
	"time"
)

// linger is how long a connection that has ended may take to give its reason.
const linger = time.Second

// messageCost is the bytes that a waiting message is charged beside its own, so that empty ones are limited too.
const messageCost = 64

// run serves the stream until both ends have finished with it.
func (c *Conn) run() {
	written := make(chan struct{})
	go func() {
		defer close(written)
		c.writeFrames()
	}()
	c.Close(c.readFrames())
	// To close a socket with bytes unread is to reset it, and the peer might then never read the reason.
	_, _ = io.Copy(io.Discard, c.tcp)
	<-written
	c.tcp.Close()
	c.socket.remove(c)
}

func (c *Conn) startLingering() {
	_ = c.tcp.SetDeadline(time.Now().Add(linger)) // it fails only if the socket is closed already
}

// readFrames returns why it has stopped.
func (c *Conn) readFrames() string {
	for c.awaitRoom() {
		kind, body, err := readFrame(c.stream, c.maxMessageIn)
		switch {
		case err != nil && !errors.Is(err, errGarbled):
			return "the connection to " + c.peer + " was lost"
		case kind == frameClose:
			return string(body)
		case kind != frameMessage:
			return "a message from " + c.peer + " was garbled or too long"
		}
		c.mu.Lock()
		if c.err == nil {
			*c.messages.push() = body
			c.unreceived += messageCost + len(body)
		}
		c.mu.Unlock()
		c.arrived.raise()
	}
	return ""
}

// awaitRoom holds back a peer that sends faster than its messages are received. It is false once the connection has ended.
func (c *Conn) awaitRoom() bool {
	for {
		c.mu.Lock()
		room := c.unreceived < c.maxUnreceived
		lasts := c.err == nil
		c.mu.Unlock()
		if room || !lasts {
			return lasts
		}
		select {
		case <-c.taken:
		case <-c.ended:
		}
	}
}

func (c *Conn) writeFrames() {
	for last := false; !last; {
		select {
		case <-c.queued:
		case <-c.ended:
		}
		c.mu.Lock()
		frames := c.unsent
		c.unsent = nil
		last = c.err != nil
		c.mu.Unlock()
		if _, err := c.stream.Write(frames); err != nil {
			return // the reader finds out too, and may yet be given a reason
		}
	}
	_ = c.tcp.CloseWrite() // the reader's deadline covers a failure
}

// The bytes of IPv4 and TCP with timestamps that head a segment, and the most that follow them.
const (
	tcpHeaders  = 20 + 32
	segmentSize = 1448
)

// countingConn counts the bytes of a stream, with an estimate of its headers: every segment is taken to be acknowledged.
type countingConn struct {
	net.Conn
	sent, received atomic.Int64
}

func (m *countingConn) Read(data []byte) (int, error) {
	n, err := m.Conn.Read(data)
	count(n, &m.received, &m.sent)
	return n, err
}

func (m *countingConn) Write(data []byte) (int, error) {
	n, err := m.Conn.Write(data)
	count(n, &m.sent, &m.received)
	return n, err
}

func (m *countingConn) CloseWrite() error { return m.Conn.(*net.TCPConn).CloseWrite() }

func count(bytes int, forth, back *atomic.Int64) {
	headers := (bytes + segmentSize - 1) / segmentSize * tcpHeaders
	forth.Add(int64(bytes + headers))
	back.Add(int64(headers))
}
