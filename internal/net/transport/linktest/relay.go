// Package linktest puts a bad network between a server and its clients, all on loopback.
package linktest

import (
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/flinch-game/flinch/internal/net/transport"
)

// Conditions describes the simulated network. They apply to datagrams in each direction.
type Conditions struct {
	RoundTrip  time.Duration
	Jitter     time.Duration // each way takes up to this much more or less
	Loss       float64       // shares, from 0 to 1
	Duplicates float64
	Reordering float64 // held back until later ones have passed
}

// reorderDelay is longer than the time between two datagrams of a game.
const reorderDelay = 60 * time.Millisecond

// realStep is how often a relay in real time releases what is due.
const realStep = time.Millisecond

// Config describes a relay.
type Config struct {
	Conditions
	Seed uint64

	// Virtual gives the relay a clock that only Advance moves. Streams and keepalives, which follow the real clock, then
	// pass at once: a client can join while the clock is stopped.
	Virtual bool
}

// Relay is a proxy in front of a server, which delays, drops, duplicates and reorders datagrams.
type Relay struct {
	server  netip.AddrPort
	tcp     *net.TCPListener
	front   *net.UDPConn // faces the clients
	began   time.Time
	closed  chan struct{}
	running sync.WaitGroup
	t       testing.TB
	watched []Endpoint // for the test's goroutine

	mu     sync.Mutex
	config Config
	clock  time.Duration
	flows  []*flow
	held   []delayedDatagram // the soonest first

	received, delivered map[uint16]int64 // datagrams, by the port of the client or server
}

// flow is one client's datagrams. Each direction has its own random numbers, so that a run does not depend on how they
// interleave.
type flow struct {
	client   netip.AddrPort
	back     *net.UDPConn // faces the server
	up, down *rand.Rand
}

func (f *flow) seed(seed uint64, number int) {
	f.up = rand.New(rand.NewPCG(seed, uint64(2*number)))
	f.down = rand.New(rand.NewPCG(seed, uint64(2*number+1)))
}

type delayedDatagram struct {
	due  time.Duration
	data []byte
	by   *net.UDPConn
	to   netip.AddrPort
}

// NewRelay starts a relay to a server on loopback, which lasts until the test ends.
func NewRelay(t testing.TB, server string, config Config) *Relay {
	t.Helper()
	to, err := netip.ParseAddrPort(server)
	if err != nil || !to.Addr().IsLoopback() || !to.Addr().Is4() {
		t.Fatalf("a relay needs a server at 127.0.0.1, not %s", server)
	}
	tcp, front, err := transport.Bind("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &Relay{
		server: to, tcp: tcp, front: front, config: config, began: time.Now(),
		t: t, closed: make(chan struct{}), received: map[uint16]int64{}, delivered: map[uint16]int64{},
	}
	r.running.Go(r.acceptStreams)
	r.running.Go(func() { read(front, r.fromClient) })
	if !config.Virtual {
		r.running.Go(r.runRealClock)
	}
	t.Cleanup(r.Close)
	return r
}

// Addr returns the address that clients join.
func (r *Relay) Addr() string { return r.tcp.Addr().String() }

// SetConditions changes the conditions for the datagrams that arrive from now on. It also reseeds the random numbers, so
// that the outcome does not depend on what came before.
func (r *Relay) SetConditions(w Conditions) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.config.Conditions = w
	for i, f := range r.flows {
		f.seed(r.config.Seed, i)
	}
}

// Close cuts every connection, with no reason given.
func (r *Relay) Close() {
	r.mu.Lock()
	if !r.isClosed() {
		close(r.closed)
	}
	for _, f := range r.flows {
		f.back.Close()
	}
	r.mu.Unlock()
	r.tcp.Close()
	r.front.Close()
	r.running.Wait()
}

func (r *Relay) isClosed() bool {
	select {
	case <-r.closed:
		return true
	default:
		return false
	}
}

// read passes each of a socket's datagrams to take, until the socket is closed.
func read(socket *net.UDPConn, take func(data []byte, from netip.AddrPort)) {
	buffer := make([]byte, transport.MaxDatagram+transport.Overhead)
	for {
		n, from, err := socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			take(slices.Clone(buffer[:n]), from)
		}
	}
}

func (r *Relay) fromClient(data []byte, client netip.AddrPort) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.received[client.Port()]++
	if f := r.flowOf(client); f != nil {
		r.schedule(delayedDatagram{data: data, by: f.back, to: r.server}, f.up)
	}
}

func (r *Relay) flowOf(client netip.AddrPort) *flow {
	if i := slices.IndexFunc(r.flows, func(f *flow) bool { return f.client == client }); i >= 0 {
		return r.flows[i]
	}
	if r.isClosed() {
		return nil
	}
	back, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil
	}
	f := &flow{client: client, back: back}
	f.seed(r.config.Seed, len(r.flows))
	r.flows = append(r.flows, f)
	r.running.Go(func() {
		read(back, func(data []byte, _ netip.AddrPort) {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.received[r.server.Port()]++
			r.schedule(delayedDatagram{data: data, by: r.front, to: client}, f.down)
		})
	})
	return f
}

// schedule drops a datagram, or queues one or two copies of it with their delays.
func (r *Relay) schedule(p delayedDatagram, rng *rand.Rand) {
	w := r.config.Conditions
	if r.config.Virtual && len(p.data) == transport.SealSize && w.Loss < 1 {
		r.send(p)
		return
	}
	if rng.Float64() < w.Loss {
		return
	}
	copies := 1
	if rng.Float64() < w.Duplicates {
		copies++
	}
	for range copies {
		p.due = r.clock + w.RoundTrip/2 + time.Duration((2*rng.Float64()-1)*float64(w.Jitter))
		if rng.Float64() < w.Reordering {
			p.due += reorderDelay
		}
		i := len(r.held)
		for i > 0 && r.held[i-1].due > p.due {
			i--
		}
		r.held = slices.Insert(r.held, i, p)
	}
}

// send writes a datagram to its socket. The caller holds the lock.
func (r *Relay) send(p delayedDatagram) {
	if _, err := p.by.WriteToUDPAddrPort(p.data, p.to); err == nil {
		r.delivered[p.to.Port()]++
	}
}

// release sets the clock, and sends what is due.
func (r *Relay) release(now time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.clock = now
	for ; len(r.held) > 0 && r.held[0].due <= now; r.held = r.held[1:] {
		r.send(r.held[0])
	}
}

func (r *Relay) runRealClock() {
	ticker := time.NewTicker(realStep)
	defer ticker.Stop()
	for {
		select {
		case <-r.closed:
			return
		case <-ticker.C:
			r.release(time.Since(r.began))
		}
	}
}
