package replication

import (
	"math"
	"math/bits"
	"reflect"
	"unsafe"
)

// Each field is quantised to an integer. A real number is counted in its steps or, if it is sent exactly, is the bits
// of its float32.

func (f *Field) isExact(own bool) bool { return f.Form == Real && f.Step == 0 || own && f.Step != 0 }

func (f *Field) isReal() bool { return f.Form == Real || f.Form == Angle }

// quantise returns the quantised value of this field of the struct at in.
func (f *Field) quantise(in unsafe.Pointer, own bool) int64 {
	const maxSteps = 1 << 50 // steps
	if !f.isReal() {
		return f.integer(in)
	}
	switch x := f.real(in); {
	case math.IsNaN(x):
		return 0
	case f.isExact(own):
		return int64(math.Float32bits(float32(x)))
	case f.Form == Angle:
		return wrapAngle(int64(math.Round(max(-maxSteps, min(x/f.Step, maxSteps)))))
	default:
		return int64(math.Round(max(-maxSteps, min(x/f.Step, maxSteps))))
	}
}

// wrapAngle returns the same angle within half a turn of zero, in steps.
func wrapAngle(steps int64) int64 { return (steps+angleSteps/2)&(angleSteps-1) - angleSteps/2 }

// dequantise returns the number that a quantised value stands for. It is always finite.
func (f *Field) dequantise(value int64, own bool) float64 {
	const largest = 1e30
	x := float64(value)
	if f.isExact(own) {
		x = float64(math.Float32frombits(uint32(value)))
	} else if f.isReal() {
		x *= f.Step
	}
	if math.IsNaN(x) {
		return 0
	}
	return max(-largest, min(x, largest))
}

// golombOrder returns the exponential-Golomb order for a delta against a baseline that is age frames old. A moving
// value has gone further from an older baseline.
func (f *Field) golombOrder(age frame) int {
	const fine = 5 // from this order on, a field is precise enough for age to matter
	if f.Form == Angle || f.order >= fine {
		return f.order + min(bits.Len(uint(age/3)), 3)
	}
	return max(f.order, 1)
}

// writeDelta writes a quantised value as a delta against its value age frames ago.
func (f *Field) writeDelta(w *bitWriter, was, now int64, age frame, own bool) {
	switch {
	case f.isExact(own): // the leading bits are mostly the same
		change := uint64(was ^ now)
		length := bits.Len64(change | 1)
		w.put(uint64(length-1), 5)
		w.put(change, length)
	case f.Bits > 0:
		w.put(uint64(now), f.Bits)
	case f.Form == Handle:
		w.number(uint64(uint32(now)), 6)
		w.number(uint64(now)>>32, 1)
	case f.Form == Angle:
		w.signed(wrapAngle(now-was), f.golombOrder(age))
	default:
		w.signed(now-was, f.golombOrder(age))
	}
}

func (f *Field) readDelta(r *bitReader, was int64, age frame, own bool) int64 {
	switch {
	case f.isExact(own):
		return was ^ int64(r.get(int(r.get(5))+1))
	case f.Bits > 0:
		return int64(r.get(f.Bits))
	case f.Form == Handle:
		slot := r.number(6)
		return int64(uint64(uint32(slot)) | r.number(1)<<32)
	case f.Form == Angle:
		return wrapAngle(was + r.signed(f.golombOrder(age)))
	default:
		return was + r.signed(f.golombOrder(age))
	}
}

func (f *Field) real(in unsafe.Pointer) float64 {
	if at := unsafe.Add(in, f.offset); f.kind == reflect.Float32 {
		return float64(*(*float32)(at))
	}
	return *(*float64)(unsafe.Add(in, f.offset))
}

func (f *Field) setReal(in unsafe.Pointer, x float64) {
	switch at := unsafe.Add(in, f.offset); f.kind {
	case reflect.Float32:
		*(*float32)(at) = float32(x)
	case reflect.Float64:
		*(*float64)(at) = x
	default:
		f.setInteger(in, int64(x))
	}
}

func (f *Field) integer(in unsafe.Pointer) int64 {
	switch at := unsafe.Add(in, f.offset); f.kind {
	case reflect.Bool, reflect.Uint8:
		return int64(*(*uint8)(at))
	case reflect.Int8:
		return int64(*(*int8)(at))
	case reflect.Int16:
		return int64(*(*int16)(at))
	case reflect.Uint16:
		return int64(*(*uint16)(at))
	case reflect.Int32:
		return int64(*(*int32)(at))
	case reflect.Uint32:
		return int64(*(*uint32)(at))
	case reflect.Int, reflect.Uint:
		return int64(*(*int)(at))
	default:
		return *(*int64)(at)
	}
}

func (f *Field) setInteger(in unsafe.Pointer, n int64) {
	switch at := unsafe.Add(in, f.offset); f.kind {
	case reflect.Bool:
		*(*bool)(at) = n != 0
	case reflect.Int8, reflect.Uint8:
		*(*int8)(at) = int8(n)
	case reflect.Int16, reflect.Uint16:
		*(*int16)(at) = int16(n)
	case reflect.Int32, reflect.Uint32:
		*(*int32)(at) = int32(n)
	case reflect.Int, reflect.Uint:
		*(*int)(at) = int(n)
	case reflect.Int64, reflect.Uint64:
		*(*int64)(at) = n
	case reflect.Float32, reflect.Float64:
		f.setReal(in, float64(n))
	}
}

func (f *Field) text(in unsafe.Pointer) *string { return (*string)(unsafe.Add(in, f.offset)) }

// set stores a quantised value in this field of a struct. The field as is the stream's description of it.
func (f *Field) set(in unsafe.Pointer, as *Field, value int64, own bool) {
	if as.isReal() {
		f.setReal(in, as.dequantise(value, own))
	} else {
		f.setInteger(in, f.renumber(as, value))
	}
}
