// Package replication turns a match into a stream of small packets, and back. It serves the network and replays alike,
// and knows the plugins' components and events only by reflection.
//
// A [Source] quantises the world into a row of integers for each entity, once for all viewers. A [Sender] serves
// one viewer. It fills each packet with the rows and events that matter most to them (interest management), and
// applies delta compression to each row against the last one that they acknowledged, so a lost packet needs no resend.
// A [Receiver] keeps the latest few rows of each entity, and interpolates the match at any tick between them.
package replication

import (
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/sim"
)

// Stride is the ticks from one snapshot to the next.
const Stride sim.Tick = raw.Stride

// frame is a snapshot's sequence number: its tick divided by Stride.
type frame int32

func (f frame) tick() sim.Tick { return sim.Tick(f) * Stride }

// Ack acknowledges what a receiver has received.
type Ack struct {
	Latest  uint32 // the frame of the newest packet
	Earlier uint32 // a bit for each of the frames before it, starting from the lowest
	Bulks   uint32 // the number of bulk messages
}
