package sim

import (
	"unsafe"

	"github.com/flinch-game/flinch/internal/raw"
)

// Raw is for the engine. It returns the kinds of component and of event.
func (r *Rules) Raw() (components, events []raw.Kind) {
	for _, k := range r.kinds {
		components = append(components, k.Kind)
	}
	return components, r.events
}

// Raw is for the engine. It returns the components, without their types.
func (s *Snapshot) Raw() raw.Tables { return rawTables{s} }

type rawTables struct{ *Snapshot }

func (t rawTables) Slots() int                         { return len(t.generations) }
func (t rawTables) Get(kind, slot int) unsafe.Pointer  { return t.tables[kind].address(slot, false) }
func (t rawTables) Need(kind, slot int) unsafe.Pointer { return t.tables[kind].address(slot, true) }
func (t rawTables) Remove(kind, slot int)              { t.tables[kind].remove(slot) }
func (t rawTables) SetTick(tick int32)                 { t.tick = Tick(tick) }

func (t rawTables) Generation(slot int) uint32 {
	if slot >= len(t.generations) {
		return 0
	}
	return t.generations[slot]
}

func (t rawTables) Renew(slot int, generation uint32) {
	for len(t.generations) <= slot {
		t.generations = append(t.generations, 0)
	}
	for _, table := range t.tables {
		table.remove(slot)
	}
	t.generations[slot], t.free = generation, t.free[:0] // which slots are free is the server's business
}
