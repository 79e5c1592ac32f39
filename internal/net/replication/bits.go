package replication

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// writer appends bits, from the lowest of each byte.
type writer struct {
	data []byte
	bits int
}

// atOnce is the most bits that fit a word, wherever in a byte they begin.
const atOnce = 56

func (w *writer) put(value uint64, count int) {
	if count > atOnce {
		w.put(value, atOnce)
		value, count = value>>atOnce, count-atOnce
	}
	at, used := w.bits>>3, w.bits&7
	if cap(w.data) < at+8 {
		w.data = slices.Grow(w.data, 8)
	}
	word := w.data[at : at+8]
	binary.LittleEndian.PutUint64(word, uint64(word[0])&(1<<used-1)|value&(1<<count-1)<<used)
	w.bits += count
	w.data = w.data[:(w.bits+7)>>3]
}

func (w *writer) flag(on bool) {
	if on {
		w.put(1, 1)
	} else {
		w.put(0, 1)
	}
}

// number writes Golomb's exponential code, of an order: it is shortest for values of about that many bits.
func (w *writer) number(value uint64, order int) {
	high := value >> order
	if high == 1<<64-1 { // one more would wrap round
		w.put(0, 64)
		return
	}
	length := bits.Len64(high+1) - 1
	if size := 2*length + 1 + order; size <= atOnce {
		w.put((value<<length|(high+1)&^(1<<length))<<(length+1)|1<<length, size)
		return
	}
	w.put(1<<length, length+1)
	w.put(high+1, length)
	w.put(value, order)
}

func (w *writer) signed(value int64, order int) { w.number(uint64(value<<1^value>>63), order) }

// rewind takes back all that was written after some bits.
func (w *writer) rewind(to int) {
	w.bits, w.data = to, w.data[:(to+7)/8]
	if to%8 != 0 {
		w.data[to/8] &= 1<<(to%8) - 1
	}
}

// reader takes what a writer wrote. Past the end it gives zeros, and is spent.
type reader struct {
	data  []byte
	bits  int
	spent bool
}

func (r *reader) get(count int) (value uint64) {
	r.spent = r.spent || r.bits+count > 8*len(r.data)
	if r.spent {
		return 0
	}
	if at := r.bits >> 3; count <= atOnce && at+8 <= len(r.data) {
		value = binary.LittleEndian.Uint64(r.data[at:]) >> (r.bits & 7) & (1<<count - 1)
		r.bits += count
		return value
	}
	for done := 0; done < count; {
		used := r.bits % 8
		n := min(count-done, 8-used)
		value |= uint64(r.data[r.bits/8]>>used) & (1<<n - 1) << done
		done, r.bits = done+n, r.bits+n
	}
	return value
}

func (r *reader) flag() bool { return r.get(1) == 1 }

func (r *reader) number(order int) uint64 {
	length := 0
	for !r.flag() && !r.spent {
		length++
		if length == 64 {
			return 1<<64 - 1
		}
	}
	high := (1<<length | r.get(length)) - 1
	return high<<order | r.get(order)
}

func (r *reader) signed(order int) int64 {
	n := r.number(order)
	return int64(n>>1) ^ -int64(n&1)
}

// below reads a number that must be under a limit. If it is not, the reader is spent.
func (r *reader) below(limit, order int) int {
	n := r.number(order)
	r.spent = r.spent || n >= uint64(max(limit, 0))
	if r.spent {
		return 0
	}
	return int(n)
}
