package replication

import (
	"math"
	"math/bits"
	"reflect"
	"unsafe"
)

// A field is sent as a lane: a whole number. A real one is counted in its steps, or if it is exact is its float32's bits.

func (f *Field) isExact(own bool) bool { return f.Form == Real && f.Step == 0 || own && f.Step != 0 }

func (f *Field) isReal() bool { return f.Form == Real || f.Form == Angle }

// sample returns the lane for the field of a struct.
func (f *Field) sample(in unsafe.Pointer, own bool) int64 {
	const furthest = 1 << 50 // steps
	if !f.isReal() {
		return f.whole(in)
	}
	switch x := f.real(in); {
	case math.IsNaN(x):
		return 0
	case f.isExact(own):
		return int64(math.Float32bits(float32(x)))
	case f.Form == Angle:
		return wrap(int64(math.Round(max(-furthest, min(x/f.Step, furthest)))))
	default:
		return int64(math.Round(max(-furthest, min(x/f.Step, furthest))))
	}
}

// wrap returns the same angle within half a turn of zero, in steps.
func wrap(steps int64) int64 { return (steps+angleSteps/2)&(angleSteps-1) - angleSteps/2 }

// value returns the number that a lane stands for. It is always finite.
func (f *Field) value(lane int64, own bool) float64 {
	const largest = 1e30
	x := float64(lane)
	if f.isExact(own) {
		x = float64(math.Float32frombits(uint32(lane)))
	} else if f.isReal() {
		x *= f.Step
	}
	if math.IsNaN(x) {
		return 0
	}
	return max(-largest, min(x, largest))
}

// orderAfter returns that of the code for a change over some frames. What moves has gone further in more of them.
func (f *Field) orderAfter(age frame) int {
	const fine = 5 // the order from which a number is fine enough for that
	if f.Form == Angle || f.order >= fine {
		return f.order + min(bits.Len(uint(age/3)), 3)
	}
	return max(f.order, 1)
}

// writeChange writes a lane, given what it was some frames ago.
func (f *Field) writeChange(w *writer, was, now int64, age frame, own bool) {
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
		w.signed(wrap(now-was), f.orderAfter(age))
	default:
		w.signed(now-was, f.orderAfter(age))
	}
}

func (f *Field) readChange(r *reader, was int64, age frame, own bool) int64 {
	switch {
	case f.isExact(own):
		return was ^ int64(r.get(int(r.get(5))+1))
	case f.Bits > 0:
		return int64(r.get(f.Bits))
	case f.Form == Handle:
		slot := r.number(6)
		return int64(uint64(uint32(slot)) | r.number(1)<<32)
	case f.Form == Angle:
		return wrap(was + r.signed(f.orderAfter(age)))
	default:
		return was + r.signed(f.orderAfter(age))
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
		f.setWhole(in, int64(x))
	}
}

func (f *Field) whole(in unsafe.Pointer) int64 {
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

func (f *Field) setWhole(in unsafe.Pointer, n int64) {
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

// set fills the field of a struct from a lane of another field, which is how the stream describes it.
func (f *Field) set(in unsafe.Pointer, as *Field, lane int64, own bool) {
	if as.isReal() {
		f.setReal(in, as.value(lane, own))
	} else {
		f.setWhole(in, f.renumber(as, lane))
	}
}
