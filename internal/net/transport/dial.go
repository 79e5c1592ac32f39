package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"syscall"
)

var errNotFlinch = errors.New("it is not a Flinch server of this version")

// refusedOnWindows is WSAECONNREFUSED, which is not syscall.ECONNREFUSED there.
const refusedOnWindows = syscall.Errno(10061)

// Dial joins a server. Before anything is sent, trust is asked about the fingerprint of the server's key, and its error is
// returned as it is. Without trust, any key will do. The context bounds the joining, and not the connection.
func Dial(ctx context.Context, address string, trust func(fingerprint string) error) (*Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	tcp, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, dialError(ctx, address, err)
	}
	stop := context.AfterFunc(ctx, func() { tcp.Close() })
	c, err := clientHandshake(&countingConn{Conn: tcp})
	if !stop() {
		err = ctx.Err()
	}
	if err != nil {
		tcp.Close()
		return nil, dialError(ctx, address, err)
	}
	if trust != nil {
		err = trust(fingerprint(c.stream.ConnectionState().PeerCertificates[0]))
	}
	if err == nil {
		err = c.openSocket()
	}
	if err != nil {
		tcp.Close()
		return nil, err
	}
	go func() {
		c.run()
		c.socket.close()
		close(c.done)
	}()
	return c, nil
}

// clientHandshake does the TLS handshake, and waits for the welcome frame.
func clientHandshake(m *countingConn) (*Conn, error) {
	// No authority vouches for a server. The handshake still proves that it holds its key, and Dial's caller judges the key.
	stream := tls.Client(m, &tls.Config{InsecureSkipVerify: true, MinVersion: tls.VersionTLS13, NextProtos: []string{protocolName}})
	if stream.Handshake() != nil {
		return nil, errNotFlinch
	}
	c, err := newConn(asClient, stream, m)
	if err != nil {
		return nil, err
	}
	switch kind, body, err := readFrame(stream, maxReasonBytes); {
	case err != nil:
		return nil, errors.New("the connection was lost")
	case kind != frameWelcome:
		return nil, errors.New(plainReason(string(body)))
	}
	return c, nil
}

// openSocket gives a client its own UDP port, and tells the server of it.
func (c *Conn) openSocket() error {
	local, remote := c.tcp.LocalAddr().(*net.TCPAddr), c.tcp.RemoteAddr().(*net.TCPAddr).AddrPort()
	udp, err := net.ListenUDP("udp", &net.UDPAddr{IP: local.IP, Zone: local.Zone})
	if err != nil {
		return fmt.Errorf("cannot open a UDP port: %w", cause(err))
	}
	c.socket = newSocket(udp)
	c.address = netip.AddrPortFrom(remote.Addr().Unmap(), remote.Port())
	c.socket.add(c)
	c.Post(nil)
	return nil
}

// dialError rewords a failure to join for a player.
func dialError(ctx context.Context, address string, err error) error {
	var (
		lookup *net.DNSError
		form   *net.AddrError
	)
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		err = context.Canceled
	case errors.As(err, &form):
		err = fmt.Errorf("%s; an address is HOST or HOST:PORT", form.Err)
	case errors.As(err, &lookup):
		err = errors.New("no such host or port is known")
	case ctx.Err() != nil || os.IsTimeout(err):
		err = errors.New("there is no answer; check the address, and the server's firewall")
	case errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, refusedOnWindows):
		err = errors.New("no server is running there")
	}
	return fmt.Errorf("cannot join %s: %w", address, cause(err))
}

// cause strips the names of operations and system calls from an error.
func cause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
