package linktest

import (
	"runtime"
	"time"

	"github.com/flinch-game/flinch/internal/net/transport"
)

const settleTimeout = 30 * time.Second // for datagrams on loopback, after which the test fails

// Endpoint is a server or a client, all of whose datagrams go through the relay.
type Endpoint interface{ Counters() transport.Counters }

// Watch makes Advance keep in step with an endpoint. It returns once the relay has everything that the endpoint has
// sent so far, so clients that are watched as they join get the same random numbers in every run.
func (r *Relay) Watch(e Endpoint) {
	r.watched = append(r.watched, e)
	r.awaitSent(e)
}

// Advance moves the clock of a virtual relay. All that the watched endpoints posted before the call counts as sent at
// the old time, and when it returns, they can receive all that is due by the new time. Call it from the test's goroutine.
func (r *Relay) Advance(by time.Duration) {
	for _, e := range r.watched {
		r.awaitSent(e)
	}
	r.release(r.clock + by)
	for _, e := range r.watched {
		delivered := r.count(r.delivered, e)
		r.await(e, func() bool { return e.Counters().Read >= delivered })
	}
}

func (r *Relay) awaitSent(e Endpoint) {
	sent := e.Counters().Sent
	r.await(e, func() bool { return r.count(r.received, e) >= sent })
}

func (r *Relay) count(byPort map[uint16]int64, e Endpoint) int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return byPort[e.Counters().Port]
}

// await returns when a count has caught up, or never will because the endpoint or the relay has closed.
func (r *Relay) await(e Endpoint, caughtUp func() bool) {
	const spins = 100 // after which it sleeps between polls, to leave a busy machine's cores to the sockets
	began := time.Now()
	for polls := 0; !caughtUp() && !e.Counters().Closed && !r.isClosed(); polls++ {
		switch {
		case polls < spins:
			runtime.Gosched()
		case time.Since(began) < settleTimeout:
			time.Sleep(time.Microsecond)
		default:
			r.t.Fatalf("a datagram to or from port %d was lost on loopback", e.Counters().Port)
		}
	}
}
