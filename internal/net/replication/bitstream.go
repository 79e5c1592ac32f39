package replication

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// bitWriter appends bits, starting from the lowest of each byte.
type bitWriter struct {
	data []byte
	bits int
}

// maxBitsAtOnce is the most bits that fit a 64-bit word, wherever in a byte they begin.
const maxBitsAtOnce = 56

func (w *bitWriter) put(value uint64, count int) {
	if count > maxBitsAtOnce {
		w.put(value, maxBitsAtOnce)
		value, count = value>>maxBitsAtOnce, count-maxBitsAtOnce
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

func (w *bitWriter) flag(on bool) {
	if on {
		w.put(1, 1)
	} else {
		w.put(0, 1)
	}
}

// number writes an exponential-Golomb code of the given order. It is shortest for values of about that many bits.
func (w *bitWriter) number(value uint64, order int) {
	high := value >> order
	if high == 1<<64-1 { // one more would wrap round
		w.put(0, 64)
		return
	}
	length := bits.Len64(high+1) - 1
	if size := 2*length + 1 + order; size <= maxBitsAtOnce {
		w.put((value<<length|(high+1)&^(1<<length))<<(length+1)|1<<length, size)
		return
	}
	w.put(1<<length, length+1)
	w.put(high+1, length)
	w.put(value, order)
}

// signed writes a zigzag-encoded number.
func (w *bitWriter) signed(value int64, order int) { w.number(uint64(value<<1^value>>63), order) }

// rewind truncates the output to a number of bits.
func (w *bitWriter) rewind(to int) {
	w.bits = to
	w.data = w.data[:(to+7)/8]
	if to%8 != 0 {
		w.data[to/8] &= 1<<(to%8) - 1
	}
}

// bitReader reads what a bitWriter wrote. Past the end it returns zeros, and sets failed.
type bitReader struct {
	data   []byte
	bits   int
	failed bool
}

func (r *bitReader) get(count int) (value uint64) {
	r.failed = r.failed || r.bits+count > 8*len(r.data)
	if r.failed {
		return 0
	}
	if at := r.bits >> 3; count <= maxBitsAtOnce && at+8 <= len(r.data) {
		value = binary.LittleEndian.Uint64(r.data[at:]) >> (r.bits & 7) & (1<<count - 1)
		r.bits += count
		return value
	}
	for done := 0; done < count; {
		used := r.bits % 8
		n := min(count-done, 8-used)
		value |= uint64(r.data[r.bits/8]>>used) & (1<<n - 1) << done
		done += n
		r.bits += n
	}
	return value
}

func (r *bitReader) flag() bool { return r.get(1) == 1 }

func (r *bitReader) number(order int) uint64 {
	length := 0
	for !r.flag() && !r.failed {
		length++
		if length == 64 {
			return 1<<64 - 1
		}
	}
	high := (1<<length | r.get(length)) - 1
	return high<<order | r.get(order)
}

func (r *bitReader) signed(order int) int64 {
	n := r.number(order)
	return int64(n>>1) ^ -int64(n&1)
}

// below reads a number that must be under a limit. If it is not, the reader fails.
func (r *bitReader) below(limit, order int) int {
	n := r.number(order)
	r.failed = r.failed || n >= uint64(max(limit, 0))
	if r.failed {
		return 0
	}
	return int(n)
}
