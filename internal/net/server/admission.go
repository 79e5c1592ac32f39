package server

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"
)

// DefaultPerAddress is how many seats one address may hold, unless the server is told. It is enough for a LAN party
// behind one router.
const DefaultPerAddress = 64

// A join is pending from its hello until it has loaded the map. When a newcomer needs its seat, it is stalled if it is
// too old, or if its address has too many.
const (
	stalledAfter      = 10 * time.Second
	maxProtectedJoins = 8   // pending from one address
	maxConnecting     = 512 // connections that have yet to send a hello
)

var (
	errBusy      = errors.New("the server is busy; try again")
	errDisplaced = errors.New("your seat went to another player while the map was loading")
)

// makeRoom returns why there is no seat for a newcomer, or nil. At a limit, it drops a stalled join if there is one.
func (s *Server) makeRoom(newcomer *client, now time.Time) error {
	sameAddress := slices.DeleteFunc(slices.Clone(s.seated), func(c *client) bool { return c.origin != newcomer.origin })
	var candidates []*client
	var full error
	switch {
	case len(sameAddress) >= s.config.PerAddress && s.config.PerAddress < s.config.MaxSeats:
		candidates = sameAddress
		full = fmt.Errorf("the server takes %d players from one address; its owner can raise that with --max-per-address", s.config.PerAddress)
	case len(s.seated) >= s.config.MaxSeats:
		candidates = s.seated
		full = fmt.Errorf("the server is full: it takes %d", s.config.MaxSeats)
	default:
		return nil
	}
	stalled := findStalled(candidates, newcomer.origin, now)
	if stalled == nil {
		return full
	}
	stalled.dropReason = errDisplaced
	s.dropClients()
	return nil
}

// findStalled returns the pending join that should give way to a newcomer, or nil. The address with the most of them
// gives way first, so that a host cannot keep its seats by joining again and again. The clients are oldest first.
func findStalled(clients []*client, newcomer netip.Prefix, now time.Time) *client {
	pending := slices.DeleteFunc(slices.Clone(clients), func(c *client) bool { return c.listed })
	counts := countByOrigin(pending)
	var stalled *client
	for _, c := range pending {
		count := counts[c.origin]
		hasMostSeats := 2*count > len(clients) && count > counts[newcomer]+1
		tooMany := count > maxProtectedJoins || hasMostSeats
		tooOld := now.Sub(c.seatedAt) >= stalledAfter
		if (tooMany || tooOld) && (stalled == nil || count > counts[stalled.origin]) {
			stalled = c
		}
	}
	return stalled
}

// limitConnecting closes the oldest connections that have yet to send a hello, of any address that has more of them
// than it may have seats. If there are too many in all, the busiest address loses its oldest.
func (s *Server) limitConnecting() {
	if len(s.connecting) <= min(s.config.PerAddress, maxConnecting) {
		return
	}
	counts := countByOrigin(s.connecting)
	for {
		oldest := 0
		for i, c := range s.connecting {
			if counts[c.origin] > counts[s.connecting[oldest].origin] {
				oldest = i
			}
		}
		c := s.connecting[oldest]
		if counts[c.origin] <= s.config.PerAddress && len(s.connecting) <= maxConnecting {
			return
		}
		counts[c.origin]--
		s.connecting = slices.Delete(s.connecting, oldest, oldest+1)
		s.refuse(c, errBusy)
	}
}

func countByOrigin(clients []*client) map[netip.Prefix]int {
	counts := map[netip.Prefix]int{}
	for _, c := range clients {
		counts[c.origin]++
	}
	return counts
}
