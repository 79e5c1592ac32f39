package protocol

import (
	"encoding/binary"
	"math"

	"github.com/flinch-game/flinch/sim"
)

func appendNumbers(data []byte, numbers ...uint32) []byte {
	for _, n := range numbers {
		data = binary.AppendUvarint(data, uint64(n))
	}
	return data
}

func appendFlag(data []byte, flag bool) []byte {
	if flag {
		return append(data, 1)
	}
	return append(data, 0)
}

func appendFloats(data []byte, floats ...float32) []byte {
	for _, x := range floats {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
	}
	return data
}

// reader decodes a message. A read that fails returns zero, and makes end return an error.
type reader struct {
	rest   []byte
	failed bool
}

var zeros [math.MaxUint8]byte

func (r *reader) take(size uint8) (taken []byte) {
	if int(size) > len(r.rest) {
		r.failed = true
		return zeros[:size]
	}
	taken, r.rest = r.rest[:size], r.rest[size:]
	return taken
}

func (r *reader) number(limit uint64) uint64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n > limit {
		r.failed = true
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

func (r *reader) flag() bool     { return r.number(1) == 1 }
func (r *reader) word() uint32   { return uint32(r.number(math.MaxUint32)) }
func (r *reader) float() float32 { return math.Float32frombits(binary.LittleEndian.Uint32(r.take(4))) }
func (r *reader) axis() sim.Axis { return sim.Axis(r.take(1)[0]) }
func (r *reader) text() string   { return string(r.take(uint8(r.number(math.MaxUint8)))) }

func (r *reader) end() error {
	if r.failed || len(r.rest) > 0 {
		return ErrGarbled
	}
	return nil
}
