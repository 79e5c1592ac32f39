// Package raw is how the engine reaches a snapshot's components without knowing their types, to send and to record them.
// It also has the two timings on which sim and the network code must agree.
package raw

import (
	"reflect"
	"unsafe"
)

// Kind is a kind of component or of event.
type Kind struct {
	Name  string
	Type  reflect.Type
	Lists map[string]func() []string // by field: the names for which its numbers stand
	// Dynamic is set for an event that is a sim.AnyEvent. Type is then that of its Fields.
	Dynamic bool
}

// Tables is a snapshot. Entities are addressed by slot, and components by the index of their kind.
type Tables interface {
	Slots() int
	// Generation is odd while the slot's entity lives.
	Generation(slot int) uint32
	// Renew gives a slot to another generation, which has no components yet.
	Renew(slot int, generation uint32)
	// Get returns a component, or nil.
	Get(kind, slot int) unsafe.Pointer
	// Need returns a component, and adds a zero one if there is none.
	Need(kind, slot int) unsafe.Pointer
	Remove(kind, slot int)
	SetTick(tick int32)
}

// Stride is the number of ticks between two snapshots that the server sends.
const Stride = 3

// MaxLag is how many ticks lag compensation may rewind to judge a remote player's shots and dodges: 350 ms.
const MaxLag = 21
