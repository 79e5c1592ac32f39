package sim

import (
	"encoding/binary"
	"math/bits"
	"reflect"
	"unsafe"
)

// anyTable is what a snapshot needs of a table, whatever its component.
type anyTable interface {
	address(index int, add bool) unsafe.Pointer
	value(index int) reflect.Value // the zero Value for a row that is not in use
	next(index int) int
	length() int
	remove(index int)
	copyFrom(source anyTable)
	appendBytes(data []byte) []byte
}

const pageSize = 64

// table holds one kind of component by entity index. It grows a page at a time,
// so components never move.
type table[T any] struct {
	pages []*page[T]
	count int
	spans []span
}

type page[T any] struct {
	used uint64 // a bit for each row
	rows [pageSize]T
}

func (t *table[T]) get(index int) *T {
	n, row := index/pageSize, index%pageSize
	if n >= len(t.pages) || t.pages[n].used&(1<<row) == 0 {
		return nil
	}
	return &t.pages[n].rows[row]
}

func (t *table[T]) address(index int, add bool) unsafe.Pointer {
	row := t.get(index)
	if row == nil && add {
		var zero T
		row = t.set(index, zero)
	}
	return unsafe.Pointer(row)
}

func (t *table[T]) value(index int) reflect.Value { return reflect.ValueOf(t.get(index)).Elem() }

func (t *table[T]) length() int { return t.count }

func (t *table[T]) set(index int, value T) *T {
	if t.get(index) == nil {
		t.count++
	}
	t.grow(index/pageSize + 1)
	p, row := t.pages[index/pageSize], index%pageSize
	p.used |= 1 << row
	p.rows[row] = value
	return &p.rows[row]
}

func (t *table[T]) remove(index int) {
	if t.get(index) != nil {
		t.pages[index/pageSize].used &^= 1 << (index % pageSize)
		t.count--
	}
}

// next returns the first index in use from a given one on, or -1.
func (t *table[T]) next(index int) int {
	for ; index/pageSize < len(t.pages); index = (index/pageSize + 1) * pageSize {
		if rest := t.pages[index/pageSize].used >> (index % pageSize); rest != 0 {
			return index + bits.TrailingZeros64(rest)
		}
	}
	return -1
}

func (t *table[T]) grow(pages int) {
	for len(t.pages) < pages {
		t.pages = append(t.pages, &page[T]{})
	}
}

func (t *table[T]) copyFrom(source anyTable) {
	from := source.(*table[T])
	t.grow(len(from.pages))
	t.pages = t.pages[:len(from.pages)]
	t.count = from.count
	for i, p := range from.pages {
		t.pages[i].used = p.used
		if p.used != 0 {
			t.pages[i].rows = p.rows
		}
	}
}

func (t *table[T]) appendBytes(data []byte) []byte {
	data = binary.LittleEndian.AppendUint32(data, uint32(t.count))
	for i := t.next(0); i >= 0; i = t.next(i + 1) {
		row := t.get(i)
		raw := unsafe.Slice((*byte)(unsafe.Pointer(row)), unsafe.Sizeof(*row))
		data = appendRow(data, i, raw, t.spans)
	}
	return data
}

// appendRow appends what is hashed of a row: its index, and its bytes without their padding.
func appendRow(data []byte, index int, row []byte, spans []span) []byte {
	data = binary.LittleEndian.AppendUint32(data, uint32(index))
	for _, s := range spans {
		data = append(data, row[s.from:s.to]...)
	}
	return data
}
