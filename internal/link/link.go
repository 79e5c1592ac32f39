// Package link joins a client to a server: TLS over TCP for what must arrive, and UDP on the same port for what may be lost.
package link

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
)

// Overhead is the bytes that a datagram takes on the wire beside its payload, with the headers of UDP and IPv4.
const Overhead = 28 + 24

// LargestDatagram is the most that Post takes.
const LargestDatagram = 1200

var errTodo = errors.New("not yet written")

// Identity returns the server's key, which it makes and keeps in a file if there is none.
func Identity(file string) (tls.Certificate, error) { return tls.Certificate{}, errTodo }

// Listener takes clients.
type Listener struct{}

// Listen opens TCP and UDP at one address. Port 0 picks one that is free for both.
func Listen(address string, identity tls.Certificate, log *slog.Logger) (*Listener, error) {
	return nil, errTodo
}

// Addr returns where it listens.
func (l *Listener) Addr() net.Addr { return nil }

// Fingerprint returns that of its key.
func (l *Listener) Fingerprint() string { return "" }

// Accept returns a client that has finished its handshake, or nil. It never waits.
func (l *Listener) Accept() *Conn { return nil }

// Close ends the listener and all its connections with a reason, and waits for their goroutines.
func (l *Listener) Close(reason string) {}

// Dial joins a server. Before anything is sent, trust is asked about the fingerprint of the server's key.
func Dial(ctx context.Context, address string, trust func(fingerprint string) error) (*Conn, error) {
	return nil, errTodo
}

// Message is something that has arrived. Its data is good until the next Receive.
type Message struct {
	Data     []byte
	Reliable bool
}

// Conn is one end of a connection. None of its methods waits.
type Conn struct{}

// Send queues a message that will arrive, in order. A peer that lets too many pile up is dropped.
func (c *Conn) Send(data []byte) {}

// Post sends a datagram, which may be lost or overtaken, but never arrives twice or altered.
func (c *Conn) Post(data []byte) {}

// Receive returns the next message, if there is one.
func (c *Conn) Receive() (m Message, ok bool) { return m, false }

// Arrived has a value when there may be something to receive, or the connection has ended.
func (c *Conn) Arrived() <-chan struct{} { return nil }

// Err returns why the connection has ended, in words for a player, or nil while it lasts.
func (c *Conn) Err() error { return errTodo }

// Close ends the connection. The peer is told the reason, after what has been sent.
func (c *Conn) Close(reason string) {}

// Addr returns the peer's.
func (c *Conn) Addr() net.Addr { return nil }

// Traffic returns the bytes so far, as on the wire: with the headers of IP, UDP, TCP and TLS.
func (c *Conn) Traffic() (sent, received int64) { return 0, 0 }
