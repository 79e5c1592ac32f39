// Package opentrack is a [facetrack.PoseSource] that listens to the program
// opentrack, whose output is set to "UDP over network".
//
// Each datagram is six little-endian float64: x, y and z in centimetres, to the
// person's left, upward and backward; then yaw, pitch and roll in degrees, of
// which the first two are to the right and upward.
//
// When opentrack loses the face it goes on sending its last pose, so a pose that
// does not change at all for half a second counts as no head.
package opentrack

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

// DefaultAddress is where opentrack sends to, unless told otherwise.
const DefaultAddress = "127.0.0.1:4242"

const (
	datagramSize = 6 * 8

	// The head counts as lost after so long without a datagram, or without one that differs from the last.
	maxSilence = 250 * time.Millisecond
	maxFreeze  = 500 * time.Millisecond

	// The camera that the sightings are as if seen by, in centimetres.
	faceWidth       = 15
	cameraDistance  = 60
	nearestDistance = 10
	maxMagnitude    = 1e4 // centimetres or degrees; anything larger is garbage
)

// A Listener keeps the latest pose. Its methods are safe for concurrent use.
type Listener struct {
	conn net.PacketConn
	done chan struct{}

	mu       sync.Mutex
	latest   facetrack.Sighting
	datagram [datagramSize]byte // the latest; it also holds the roll, which a sighting lacks
	heard    time.Time
	changed  time.Time
}

// Listen listens on an address, such as "4242" or "0.0.0.0:4242". Without a
// host it is loopback, and without a port it is the default one.
func Listen(address string) (*Listener, error) {
	conn, err := net.ListenPacket("udp", complete(address))
	if err != nil {
		if inner, ok := errors.AsType[*net.OpError](err); ok {
			err = inner.Err
		}
		return nil, fmt.Errorf("cannot listen for opentrack on %q (%w): give a free address such as %s", address, err, DefaultAddress)
	}
	l := &Listener{conn: conn, done: make(chan struct{})}
	go l.receive()
	return l, nil
}

func complete(address string) string {
	address = strings.TrimSpace(address)
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = address, ""
		if strings.Trim(address, "0123456789") == "" {
			host, port = "", address
		}
	}
	defaultHost, defaultPort, _ := net.SplitHostPort(DefaultAddress)
	return net.JoinHostPort(cmp.Or(host, defaultHost), cmp.Or(port, defaultPort))
}

// Addr returns the address that is listened on.
func (l *Listener) Addr() net.Addr { return l.conn.LocalAddr() }

// Sight returns the latest pose, or no head after a quarter of a second of silence or half a second of
// identical datagrams. It never fails.
func (l *Listener) Sight() (facetrack.Sighting, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.heard) > maxSilence || l.heard.Sub(l.changed) >= maxFreeze {
		return facetrack.Sighting{}, nil
	}
	return l.latest, nil
}

// Close stops listening.
func (l *Listener) Close() error {
	err := l.conn.Close()
	<-l.done
	return err
}

func (l *Listener) receive() {
	defer close(l.done)
	buffer := make([]byte, datagramSize+1) // so that a longer one is seen to be
	for {
		n, _, err := l.conn.ReadFrom(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			l.accept(buffer[:n])
		}
	}
}

// accept makes a datagram the latest, unless it is garbage.
func (l *Listener) accept(datagram []byte) {
	sighting, ok := decode(datagram)
	if !ok {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.latest = sighting
	l.heard = time.Now()
	if pose := [datagramSize]byte(datagram); pose != l.datagram || l.changed.IsZero() {
		l.datagram = pose
		l.changed = l.heard
	}
}

func decode(datagram []byte) (facetrack.Sighting, bool) {
	var v [6]float64
	if len(datagram) != datagramSize {
		return facetrack.Sighting{}, false
	}
	for i := range v {
		v[i] = math.Float64frombits(binary.LittleEndian.Uint64(datagram[8*i:]))
		if !(math.Abs(v[i]) < maxMagnitude) {
			return facetrack.Sighting{}, false
		}
	}
	distance := max(cameraDistance+v[2], nearestDistance)
	return facetrack.Sighting{
		X: v[0] / distance, Y: -v[1] / distance, Width: faceWidth / distance,
		Yaw: -v[3] * math.Pi / 180, Pitch: v[4] * math.Pi / 180,
	}, true
}
