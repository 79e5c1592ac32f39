package replication

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/sim"
)

// These limit the memory that a stream can make a receiver allocate. A few bits can stand for a large component, so the
// size of the messages is no bound.
const (
	maxAdded          = 1 << 14  // entities at once, beyond those that the match began with
	maxHistoryBytes   = 96 << 20 // of the rows that are kept, with those of the message that is being read
	maxSnapshotBytes  = 32 << 20 // added to a snapshot's tables, each of which reaches to the last slot that uses it
	maxComponentBytes = 4 << 20  // of one kind, since plugins build colliders and meshes from each instance
	maxWaitingEvents  = 4 * maxFrameEvents
)

// ErrTooLarge is a stream that is well formed, but would take too much memory.
var ErrTooLarge = errors.New("the match is too large")

var errHistory = fmt.Errorf("%w: its recent states take over %d MB", ErrTooLarge, maxHistoryBytes>>20)

const (
	rowBytes   = int(unsafe.Sizeof(row{}))
	partBytes  = int(unsafe.Sizeof(part{}))
	valueBytes = int(unsafe.Sizeof(int64(0)))
)

// footprint is the memory that a stream's rows add to the snapshot that shows them. It never shrinks, because the
// tables do not.
type footprint struct {
	kinds    []kindFootprint // by local component number
	bytes    int
	mapSlots int
}

type kindFootprint struct {
	used  []bool // by slot, whether it has ever had the component
	count int    // of those that the map did not make
}

// Exempt excludes the entities that the map made from the memory limits, since a map has limits of its own. Call it
// before the first Read.
func (r *Receiver) Exempt(start *sim.Snapshot) {
	tables := privileged.Of(start)
	r.footprint.mapSlots = tables.Slots()
	for kind := range r.footprint.kinds {
		used := make([]bool, tables.Slots())
		for slot := range used {
			used[slot] = tables.Get(kind, slot) != nil
		}
		r.footprint.kinds[kind].used = used
	}
}

// add counts a component in a slot.
func (f *footprint) add(b *binding, slot int) error {
	k := &f.kinds[b.kind]
	size := int(b.record.goType.Size())
	if more := slot + 1 - len(k.used); more > 0 {
		f.bytes += more * size
		k.used = append(k.used, make([]bool, more)...)
	}
	// The map's own entities may all gain a component, as panes gain cracks, and are bounded by the tables' size.
	if !k.used[slot] && slot >= f.mapSlots {
		k.used[slot] = true
		k.count++
	}
	switch {
	case f.bytes > maxSnapshotBytes:
		return fmt.Errorf("%w: its entities take over %d MB", ErrTooLarge, maxSnapshotBytes>>20)
	case k.count*size > maxComponentBytes:
		return fmt.Errorf("%w: its %q components take over %d MB", ErrTooLarge, b.record.Name, maxComponentBytes>>20)
	}
	return nil
}

// checkSize returns an error if the rows that have just been read would take the match past a limit.
func (r *Receiver) checkSize() error {
	for _, a := range r.newRows {
		if a.slot >= r.footprint.mapSlots+maxAdded {
			return fmt.Errorf("%w: it has over %d entities beside the map's", ErrTooLarge, maxAdded)
		}
		for _, p := range a.row.parts {
			b := &r.kinds[p.kind]
			if b.record == nil {
				continue
			}
			if err := r.footprint.add(b, a.slot); err != nil {
				return err
			}
		}
	}
	return nil
}

// bytes returns the memory of a track's rows. Shared values count in full for each row, except a row that only repeats
// the one before it.
func (t *track) bytes() (total int) {
	for i, r := range t.rows {
		total += rowBytes
		if i == 0 || len(r.parts) == 0 || len(t.rows[i-1].parts) == 0 || &r.parts[0] != &t.rows[i-1].parts[0] {
			total += int(r.bytes)
		}
	}
	return total
}
