package sandbox

import (
	"fmt"
	"hash/crc32"
	"math/bits"
	"slices"

	"go.starlark.net/starlark"
)

// A script can choose keys that all fall in one bucket of a dict or set, and then every lookup scans them all. So the
// buckets of large tables are counted here, and once any chain is long, every key costs more.
const (
	smallTable    = 16  // entries of a table that is not counted
	freeChain     = 48  // entries in a bucket, which ordinary keys do not reach
	mixedKeySteps = 100 // a number in a key, where floats and integers may collide and be compared as fractions
	keysPerBucket = 6.5
	maxKeyBytes   = 256 << 10 // when printed, as it is in an error
)

var errKeySize = fmt.Errorf("a key or an index is larger than %d KB", maxKeyBytes>>10/4)

// tableBounds holds for every dict and set that the running call can reach.
type tableBounds struct {
	chain   int64 // entries in a bucket
	entries int64 // that a table has ever had, since it never shrinks
	floats  bool  // whether any key has held a float
}

// collisions returns the factor by which the cost of a key rises.
func (b tableBounds) collisions() int64 { return b.chain - freeChain }

// sweepSteps returns the cost of visiting every bucket of a table, which may be empty by now.
func (b tableBounds) sweepSteps() int64 { return b.entries / bytesPerStep }

// chainCounts has an upper bound on the entries in each bucket of one table.
type chainCounts struct {
	buckets []int32
	room    int64 // how many keys may be added before the next count
}

// chargeKey pays for hashing a key and finding it.
func (m *Machine) chargeKey(key starlark.Value) error {
	if m.budget == nil {
		return nil
	}
	w := walk{Machine: m}
	before := m.thread.Steps
	if err := w.visit(key, 0); err != nil {
		return err
	}
	if w.text > maxKeyBytes {
		return errKeySize
	}
	m.tables.floats = m.tables.floats || w.floats
	if m.tables.floats {
		if err := m.Charge(w.numbers*mixedKeySteps, 0); err != nil {
			return err
		}
	}
	return m.Charge(times(int64(m.thread.Steps-before), m.tables.collisions()), 0)
}

// chargeLookup pays for indexing any value.
func (m *Machine) chargeLookup(container, key starlark.Value) error {
	if elementBytes(container) > 0 {
		return nil
	}
	return m.chargeKey(key)
}

func (m *Machine) chargeKeys(table starlark.Iterable) error {
	for key := range starlark.Elements(table) {
		if err := m.chargeKey(key); err != nil {
			return err
		}
	}
	return nil
}

// chargeInsert pays for adding a key to a dict or set, or for assigning to an element of anything else.
func (m *Machine) chargeInsert(table, key starlark.Value) error {
	if err := m.chargeLookup(table, key); err != nil {
		return err
	}
	if !isNewKey(table, key) {
		return nil
	}
	// The key is hashed again each time that the table grows.
	if err := m.chargeKey(key); err != nil {
		return err
	}
	if err := m.Charge(tableSteps, entryBytes); err != nil || length(table) < smallTable {
		return err
	}
	counts := m.chains[table]
	if counts == nil || counts.room == 0 || int64(*counts.bucket(key)) > m.tables.chain {
		if err := m.countChains(table); err != nil {
			return err
		}
		counts = m.chains[table]
	}
	counts.room--
	*counts.bucket(key)++
	return nil
}

// isNewKey reports whether a key can be added to a dict or set that lacks it.
func isNewKey(table, key starlark.Value) bool {
	switch table := table.(type) {
	case *starlark.Dict:
		_, found, err := table.Get(key)
		return !found && err == nil
	case *starlark.Set:
		found, err := table.Has(key)
		return !found && err == nil
	}
	return false
}

// rehearse pays for a key of a table that is out of reach, by adding it to a set that stands in for the table.
func (m *Machine) rehearse(keys *starlark.Set, key starlark.Value) error {
	if err := m.chargeInsert(keys, key); err != nil {
		return err
	}
	_ = keys.Insert(key) // Starlark reports an unhashable key when it reaches it.
	return nil
}

// countChains counts the keys in each bucket of a table, and raises the bounds to cover it.
func (m *Machine) countChains(table starlark.Value) error {
	n := length(table)
	if n < smallTable || !isTable(table) {
		return nil
	}
	if err := m.chargeKeys(table.(starlark.Iterable)); err != nil {
		return err
	}
	counts := &chainCounts{buckets: make([]int32, 1<<bits.Len(uint(float64(n-1)/keysPerBucket))), room: n}
	for key := range starlark.Elements(table.(starlark.Iterable)) {
		*counts.bucket(key)++
	}
	m.chains[table] = counts
	m.tables.entries = max(m.tables.entries, 2*n)
	if longest := int64(slices.Max(counts.buckets)); longest > m.tables.chain {
		m.tables.chain = longest + longest/4 // The margin puts off the next count.
	}
	return nil
}

func (c *chainCounts) bucket(key starlark.Value) *int32 {
	return &c.buckets[stableHash(key)&uint32(len(c.buckets)-1)]
}

// stableHash is a key's hash, except that it is the same on every machine. Starlark hashes long text with a random seed.
func stableHash(key starlark.Value) uint32 {
	const minSeededBytes = 12
	text := ""
	switch key := key.(type) {
	case starlark.String:
		text = string(key)
	case starlark.Bytes:
		text = string(key)
	case starlark.Callable:
		text = key.Name()
	case starlark.Tuple:
		hashes := make(starlark.Tuple, len(key))
		for i, element := range key {
			hashes[i] = hashed{hash: stableHash(element)}
		}
		hash, _ := hashes.Hash()
		return hash
	}
	if len(text) >= minSeededBytes {
		return crc32.ChecksumIEEE([]byte(text))
	}
	hash, _ := key.Hash() // The key is known to be hashable.
	return hash
}

// hashed stands for an element of a tuple that is being hashed.
type hashed struct {
	starlark.NoneType
	hash uint32
}

func (h hashed) Hash() (uint32, error) { return h.hash, nil }

func isTable(v starlark.Value) bool {
	switch v.(type) {
	case *starlark.Dict, *starlark.Set:
		return true
	}
	return false
}

// chargeSource pays for adding the elements of an iterable to a table, or if pairs is set, their first elements.
// It returns what to use in the iterable's place.
func (m *Machine) chargeSource(source starlark.Value, pairs bool) (starlark.Value, error) {
	if _, isMapping := source.(starlark.IterableMapping); isMapping && starlark.Len(source) < 0 {
		return source, nil // It pays for itself, and collecting its keys would lose its values.
	}
	source, err := m.chargeElements(source, appendBytes)
	iterable, ok := source.(starlark.Iterable)
	if err != nil || !ok {
		return source, err
	}
	_, isMapping := source.(starlark.IterableMapping)
	keys := new(starlark.Set)
	defer delete(m.chains, keys)
	for key := range starlark.Elements(iterable) {
		if pairs && !isMapping {
			key = firstElement(key)
		}
		if err := m.rehearse(keys, key); err != nil {
			return nil, err
		}
	}
	return source, m.Charge(tableSteps, tableBytes)
}

func firstElement(v starlark.Value) starlark.Value {
	if iterable, ok := v.(starlark.Iterable); ok {
		for first := range starlark.Elements(iterable) {
			return first
		}
	}
	return starlark.None
}
