package sim

import (
	"encoding/binary"
	"hash/fnv"
	"math/rand/v2"
	"strconv"
)

// Entity is a handle to something in a world. The zero value is nobody. A handle may be kept in a component, and
// is safe to use after its entity is despawned: it then has no components, and never comes to mean another entity.
type Entity uint64

func (e Entity) index() int { return int(uint32(e)) }

// MarshalJSON writes a short number for the event log, which no other entity of the match has.
func (e Entity) MarshalJSON() ([]byte, error) {
	return strconv.AppendUint(nil, uint64(e>>33)*1e6+uint64(e.index()), 10), nil
}

// Snapshot is everything that a match remembers at one tick. The zero value is
// ready for [World.Save].
type Snapshot struct {
	snapshotAccess
	tick        Tick
	random      rand.PCG
	rules       *Rules
	generations []uint32 // by index; odd while the entity lives
	free        []uint32
	tables      []anyTable
}

func (s *Snapshot) state() *Snapshot { return s }

// Tick returns how many steps the match has taken.
func (s *Snapshot) Tick() Tick { return s.tick }

// Exists reports whether an entity has been spawned and not yet despawned. A dead player still exists: see [Living].
func (s *Snapshot) Exists(e Entity) bool {
	return e != 0 && e.index() < len(s.generations) && s.entityAt(e.index()) == e
}

func (s *Snapshot) entityAt(index int) Entity {
	return Entity(s.generations[index])<<32 | Entity(index)
}

// Hash returns a fingerprint of the whole state. It is the same for one program
// on one machine, given one seed and the same commands.
func (s *Snapshot) Hash() uint64 {
	data, _ := s.random.MarshalBinary() // never fails
	data = binary.LittleEndian.AppendUint32(data, uint32(s.tick))
	for _, g := range s.generations {
		data = binary.LittleEndian.AppendUint32(data, g)
	}
	for _, index := range s.free {
		data = binary.LittleEndian.AppendUint32(data, index)
	}
	for _, t := range s.tables {
		data = t.appendBytes(data)
	}
	h := fnv.New64a()
	h.Write(data)
	return h.Sum64()
}

func (s *Snapshot) initTables(r *Rules) {
	s.rules = r
	s.tables = nil
	for _, k := range r.kinds {
		s.tables = append(s.tables, k.newTable())
	}
}

func (s *Snapshot) copyFrom(source *Snapshot) {
	if s.rules != source.rules {
		s.initTables(source.rules)
	}
	s.tick = source.tick
	s.random = source.random
	s.generations = append(s.generations[:0], source.generations...)
	s.free = append(s.free[:0], source.free...)
	for i, t := range s.tables {
		t.copyFrom(source.tables[i])
	}
}

// Save copies the world's state into a snapshot, whose memory it reuses.
func (w *World) Save(into *Snapshot) { into.copyFrom(&w.Snapshot) }

// Restore puts the world back as it was when the snapshot was saved.
func (w *World) Restore(from *Snapshot) {
	w.copyFrom(from)
	w.events = w.events[:0]
	w.authors = w.authors[:0]
	w.bodyGrid.fresh = false
	for _, restore := range w.rules.restorers {
		restore(w)
	}
}

// Spawn returns a new entity, with no components.
func (w *World) Spawn() Entity {
	index := len(w.generations)
	if last := len(w.free) - 1; last >= 0 {
		index = int(w.free[last])
		w.free = w.free[:last]
	} else {
		w.generations = append(w.generations, 0)
	}
	w.generations[index]++
	if w.predicting {
		w.predictedSpawns = append(w.predictedSpawns, w.entityAt(index))
	}
	return w.entityAt(index)
}

// Despawn ends an entity, unless it is the one that holds the [Match]. Handles to it go stale, and are safe to use.
func (w *World) Despawn(e Entity) {
	if !w.Exists(e) || e.index() == 0 {
		return
	}
	for _, t := range w.tables {
		t.remove(e.index())
	}
	w.generations[e.index()]++
	w.free = append(w.free, uint32(e.index()))
}
