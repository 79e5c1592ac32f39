// Package replication turns a match into a stream of small packets, and back. It serves the network and replays alike,
// and knows the plugins' components and events only by reflection.
//
// A [Source] quantises the world into a row of whole numbers for each entity, once for all who watch. A [Sender] has
// one watcher. It fills each packet with the rows and events that matter most to them, and codes each row against the
// last one of that entity that they have acknowledged, so a lost packet needs no repeat. A [Receiver] keeps the
// latest few rows of each entity, and shows the match at any tick between them.
package replication

import (
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/sim"
)

// Stride is the ticks from one snapshot to the next.
const Stride sim.Tick = raw.Stride

// frame counts snapshots: it is a tick over the Stride.
type frame int32

func (f frame) tick() sim.Tick { return sim.Tick(f) * Stride }

// Ack is what a receiver has had.
type Ack struct {
	Latest  uint32 // packet, counted in snapshots
	Earlier uint32 // a bit for each of those before it, from the lowest
	Bulks   uint32 // how many bulk messages
}
