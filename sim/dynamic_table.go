package sim

import (
	"encoding/binary"
	"math/bits"
	"reflect"
	"unsafe"
)

// dynamicTable is a table whose row type is known only at run time. It is apart from table so that typed components
// keep a constant stride and calls that are inlined. A row holds no pointers, so it is copied and cleared as bytes.
type dynamicTable struct {
	pages   []dynamicPage
	count   int
	spans   []span
	rowType reflect.Type
	stride  int
}

// A dynamicPage gets its memory with its first row, so a component that few entities have stays small.
type dynamicPage struct {
	used  uint64        // a bit for each row
	rows  reflect.Value // a slice of pageSize rows
	bytes []byte        // the same memory
}

func newDynamicTable(rowType reflect.Type, spans []span) *dynamicTable {
	return &dynamicTable{spans: spans, rowType: rowType, stride: int(rowType.Size())}
}

func (t *dynamicTable) has(index int) bool {
	n := index / pageSize
	return n < len(t.pages) && t.pages[n].used&(1<<(index%pageSize)) != 0
}

func (t *dynamicTable) row(index int) []byte {
	return t.pages[index/pageSize].bytes[index%pageSize*t.stride:][:t.stride]
}

func (t *dynamicTable) length() int { return t.count }

func (t *dynamicTable) value(index int) reflect.Value {
	if !t.has(index) {
		return reflect.Value{}
	}
	return t.pages[index/pageSize].rows.Index(index % pageSize)
}

func (t *dynamicTable) address(index int, add bool) unsafe.Pointer {
	if !t.has(index) {
		if !add {
			return nil
		}
		t.grow(index/pageSize + 1)
		t.allocate(index / pageSize).used |= 1 << (index % pageSize)
		t.count++
		clear(t.row(index))
	}
	return unsafe.Add(t.pages[index/pageSize].rows.UnsafePointer(), index%pageSize*t.stride)
}

func (t *dynamicTable) remove(index int) {
	if t.has(index) {
		t.pages[index/pageSize].used &^= 1 << (index % pageSize)
		t.count--
	}
}

func (t *dynamicTable) next(index int) int {
	for ; index/pageSize < len(t.pages); index = (index/pageSize + 1) * pageSize {
		if rest := t.pages[index/pageSize].used >> (index % pageSize); rest != 0 {
			return index + bits.TrailingZeros64(rest)
		}
	}
	return -1
}

func (t *dynamicTable) grow(pages int) {
	for len(t.pages) < pages {
		t.pages = append(t.pages, dynamicPage{})
	}
}

// allocate returns a page, which it gives its memory if it has none.
func (t *dynamicTable) allocate(n int) *dynamicPage {
	p := &t.pages[n]
	if !p.rows.IsValid() {
		p.rows = reflect.MakeSlice(reflect.SliceOf(t.rowType), pageSize, pageSize)
		p.bytes = unsafe.Slice((*byte)(p.rows.UnsafePointer()), pageSize*t.stride)
	}
	return p
}

func (t *dynamicTable) copyFrom(source anyTable) {
	from := source.(*dynamicTable)
	t.grow(len(from.pages))
	t.pages = t.pages[:len(from.pages)]
	t.count = from.count
	for n := range from.pages {
		p := &from.pages[n]
		t.pages[n].used = p.used
		if p.used != 0 {
			copy(t.allocate(n).bytes, p.bytes)
		}
	}
}

func (t *dynamicTable) appendBytes(data []byte) []byte {
	data = binary.LittleEndian.AppendUint32(data, uint32(t.count))
	for i := t.next(0); i >= 0; i = t.next(i + 1) {
		data = appendRow(data, i, t.row(i), t.spans)
	}
	return data
}
