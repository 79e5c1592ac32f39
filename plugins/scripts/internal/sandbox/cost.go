package sandbox

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"
)

// These are the prices of values. A slot's includes a small value that it holds, such as a float, since making one is free.
const (
	slotBytes   = 32            // an element of a list or tuple
	appendBytes = 2 * slotBytes // an element of a list that grows, and so has spare capacity
	headerBytes = 32            // a list or tuple without its elements
	tableBytes  = 512           // a dict or set without its entries
	entryBytes  = 256           // an entry of a dict or set
	bigIntBytes = 192           // an integer of more than 64 bits

	bytesPerStep = 8  // of text that is scanned, or elements that are moved
	tableSteps   = 4  // making a dict or set
	numberSteps  = 4  // converting a number, to print it or to compare a float with an integer
	bigSteps     = 24 // any work on a number that needs math/big
)

const (
	maxIntBits    = 1024 // Every float fits.
	maxValueDepth = 100
	unaffordable  = math.MaxInt64 >> 8 // more than any budget, with room to add to it
)

var (
	errIntSize    = fmt.Errorf("an integer has more than %d bits", maxIntBits)
	errValueDepth = fmt.Errorf("a value is nested more than %d deep, or contains itself", maxValueDepth)
)

// times multiplies two counts without overflow.
func times(a, b int64) int64 {
	if a <= 0 || b <= 0 {
		return 0
	}
	if a > unaffordable/b {
		return unaffordable
	}
	return a * b
}

// length returns the length of a value, or 0 if it has none.
func length(v starlark.Value) int64 { return min(int64(max(starlark.Len(v), 0)), unaffordable) }

// intOf returns an integer's value, or 0 for anything else and for one of more than 64 bits.
func intOf(v starlark.Value) int64 {
	if i, ok := v.(starlark.Int); ok {
		n, _ := i.Int64()
		return n
	}
	return 0
}

// isSmall reports whether Starlark holds an integer without math/big.
func isSmall(i starlark.Int) bool {
	n, ok := i.Int64()
	return ok && n == int64(int32(n))
}

// chargeInt pays for an integer that an operation made or used, and refuses one that is too large.
func (m *Machine) chargeInt(i starlark.Int) error {
	switch n, fits := i.Int64(); {
	case fits && n == int64(int32(n)):
		return nil
	case fits:
		return m.Charge(numberSteps, 2*slotBytes)
	case i.BigInt().BitLen() > maxIntBits:
		return errIntSize
	}
	return m.Charge(bigSteps, bigIntBytes)
}

// chargeElements pays for copying the elements of an iterable. It returns the iterable, or else its elements if their
// number was not known. Anything else is left for Starlark to refuse.
func (m *Machine) chargeElements(v starlark.Value, bytesEach int64) (starlark.Value, error) {
	iterable, ok := v.(starlark.Iterable)
	if !ok {
		return v, nil
	}
	if starlark.Len(v) >= 0 {
		return v, m.Charge(length(v), headerBytes+times(length(v), bytesEach))
	}
	var elements starlark.Tuple
	for element := range starlark.Elements(iterable) {
		if err := m.Charge(1, appendBytes+bytesEach); err != nil {
			return nil, err
		}
		elements = append(elements, element)
	}
	return elements, nil
}

// walk adds up the cost of visiting all of a value, as printing, hashing and comparing do. A value that is shared
// counts each time, so a small one can cost more than any budget.
type walk struct {
	*Machine
	printing bool
	numbers  int64
	floats   bool
	text     int64 // an upper bound on the bytes of its printed form
}

func (w *walk) visit(v starlark.Value, depth int) error {
	const (
		escapeBytes    = 4   // \xff
		numberBytes    = 28  // -9223372036854775808.000000
		bigNumberBytes = 350 // 1024 bits in octal
	)
	steps, text := int64(1), int64(len("False"))
	switch x := v.(type) {
	case starlark.NoneType, starlark.Bool:
	case starlark.String, starlark.Bytes:
		steps, text = 1+length(v)/bytesPerStep, text+length(v)*escapeBytes
	case starlark.Int:
		w.numbers++
		text = numberBytes
		if !isSmall(x) {
			steps, text = bigSteps, bigNumberBytes
		}
	case starlark.Float:
		w.numbers++
		w.floats = true
		steps, text = 2*numberSteps, numberBytes
		if _, exponent := math.Frexp(float64(x)); exponent > 63 || exponent < -63 {
			steps, text = 2*bigSteps, bigNumberBytes
		}
	case starlark.Tuple, *starlark.List, *starlark.Dict, *starlark.Set:
		return w.visitContainer(v, depth)
	default:
		if w.printing {
			steps, text = bigSteps, int64(len(v.String()))
		}
	}
	w.text += text + int64(len(", "))
	return w.Charge(steps, 0)
}

func (w *walk) visitContainer(v starlark.Value, depth int) error {
	if depth >= maxValueDepth {
		return errValueDepth
	}
	w.text += int64(len("set([]), "))
	if err := w.Charge(2, 0); err != nil {
		return err
	}
	if sequence, ok := v.(starlark.Indexable); ok {
		for i := range sequence.Len() {
			if err := w.visit(sequence.Index(i), depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	table := walk{Machine: w.Machine, printing: w.printing} // The loop's closure moves this to the heap, and not w.
	for child := range children(v) {
		if err := table.visit(child, depth+1); err != nil {
			return err
		}
	}
	w.text += table.text
	if w.printing {
		return nil
	}
	if err := w.Charge(tableSteps+w.tables.sweepSteps(), 0); err != nil {
		return err
	}
	return w.chargeKeys(v.(starlark.Iterable)) // Comparing tables looks each key up.
}

// chargeWalk pays for comparing a value with another.
func (m *Machine) chargeWalk(v starlark.Value) error {
	w := walk{Machine: m}
	return w.visit(v, 0)
}

// textSize pays for the time to print a value as str does, and returns an upper bound on the bytes.
func (m *Machine) textSize(v starlark.Value) (int64, error) {
	if text, ok := v.(starlark.String); ok {
		return int64(len(text)), nil
	}
	return m.quotedSize(v)
}

// quotedSize is textSize for repr.
func (m *Machine) quotedSize(v starlark.Value) (int64, error) {
	w := walk{Machine: m, printing: true}
	err := w.visit(v, 0)
	return w.text, err
}

// chargeText pays for text that is built piece by piece, in a buffer that grows.
func (m *Machine) chargeText(size int64) error { return m.Charge(0, times(size, 2)) }
