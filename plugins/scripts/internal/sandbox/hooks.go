package sandbox

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// The hooks have names that no script can write. Each returns its operand unless it says otherwise.
const (
	hookPrefix   = "$"
	hookEnter    = "$enter"    // begins a call whose frame has so many slots, and returns None
	hookMade     = "$made"     // pays for a new value, whose size the source bounds
	hookElement  = "$element"  // pays for an element of a list comprehension
	hookKey      = "$key"      // pays for a key of a small dict that is being built
	hookLookup   = "$lookup"   // pays for indexing the value that it pops
	hookStore    = "$store"    // pays for assigning to a key of the value that it pops
	hookKeySet   = "$keyset"   // returns a new set
	hookEntry    = "$entry"    // adds a key to the set on top of the stack
	hookSlice    = "$slice"    // returns a value that pays for being sliced
	hookMethod   = "$method"   // returns the metered form of a built-in method
	hookArgs     = "$args"     // pays for *args
	hookKeywords = "$keywords" // pays for **kwargs
	hookPush     = "$push"
	hookPop      = "$pop"    // returns the top of the stack
	hookPeek     = "$peek"   // returns the value so far below the top of the stack
	hookSecond   = "$second" // returns the second of two operands
)

// freeFrameSlots is the size of frame that the steps of a call pay for.
const freeFrameSlots = 64

func operatorHook(op syntax.Token) string { return hookPrefix + op.String() }

// hook is a function that rewritten code applies by indexing.
type hook func(starlark.Value) (starlark.Value, error)

func (h hook) Get(operand starlark.Value) (starlark.Value, bool, error) {
	result, err := h(operand)
	return result, true, err
}

func (hook) String() string        { return "hook" }
func (hook) Type() string          { return "hook" }
func (hook) Freeze()               {}
func (hook) Truth() starlark.Bool  { return true }
func (hook) Hash() (uint32, error) { return 0, nil }

func (m *Machine) addHooks() {
	for name, h := range map[string]hook{
		hookEnter:   m.enter,
		hookMade:    m.made,
		hookElement: func(v starlark.Value) (starlark.Value, error) { return v, m.Charge(0, appendBytes) },
		hookKey:     func(key starlark.Value) (starlark.Value, error) { return key, m.chargeKey(key) },
		hookLookup:  func(key starlark.Value) (starlark.Value, error) { return key, m.chargeLookup(m.pop(), key) },
		hookStore:   func(key starlark.Value) (starlark.Value, error) { return key, m.chargeInsert(m.pop(), key) },
		hookKeySet:  func(starlark.Value) (starlark.Value, error) { return m.made(new(starlark.Set)) },
		hookEntry: func(key starlark.Value) (starlark.Value, error) {
			return key, m.rehearse(m.peek(0).(*starlark.Set), key)
		},
		hookSlice:    m.sliceable,
		hookMethod:   m.meterMethod,
		hookArgs:     func(args starlark.Value) (starlark.Value, error) { return m.chargeElements(args, appendBytes) },
		hookKeywords: m.keywords,
		hookPush:     m.push,
		hookPop:      func(starlark.Value) (starlark.Value, error) { return m.pop(), nil },
		hookPeek:     func(depth starlark.Value) (starlark.Value, error) { return m.peek(int(intOf(depth))), nil },
		hookSecond: m.binaryHook(func(y starlark.Value) (starlark.Value, error) {
			m.pop()
			return y, nil
		}),
	} {
		m.builtins[name] = h
	}
	for _, op := range operators {
		m.builtins[operatorHook(op)] = m.binaryHook(func(y starlark.Value) (starlark.Value, error) { return m.operate(op, m.pop(), y) })
	}
}

// binaryHook returns a hook that pushes the first of two operands. The given hook takes the second, and pops the first.
func (m *Machine) binaryHook(second hook) hook {
	return func(x starlark.Value) (starlark.Value, error) {
		m.operands = append(m.operands, x)
		return second, nil
	}
}

func (m *Machine) push(v starlark.Value) (starlark.Value, error) {
	m.operands = append(m.operands, v)
	return v, nil
}

func (m *Machine) peek(depth int) starlark.Value { return m.operands[len(m.operands)-1-depth] }

func (m *Machine) pop() starlark.Value {
	last := len(m.operands) - 1
	v := m.operands[last]
	m.operands[last] = nil
	m.operands = m.operands[:last]
	return v
}

func (m *Machine) enter(slots starlark.Value) (starlark.Value, error) {
	if err := m.checkDepth(); err != nil {
		return nil, err
	}
	n := intOf(slots)
	if n <= freeFrameSlots {
		return starlark.None, m.Charge(n/8, 0)
	}
	return starlark.None, m.Charge(n/8, (n-freeFrameSlots)*slotBytes)
}

// made pays for a value after it is made, which is safe if its size is bounded.
func (m *Machine) made(v starlark.Value) (starlark.Value, error) {
	switch x := v.(type) {
	case starlark.Int:
		return v, m.chargeInt(x)
	case starlark.Tuple, *starlark.List:
		return v, m.Charge(0, headerBytes+length(v)*slotBytes)
	case *starlark.Dict, *starlark.Set:
		return v, m.Charge(tableSteps, tableBytes+length(v)*entryBytes)
	case *starlark.Function:
		m.willFreeze(v)
		return v, m.Charge(0, 3*headerBytes+int64(x.NumParams()+2*x.NumFreeVars())*slotBytes)
	}
	return v, nil
}

func (m *Machine) willFreeze(closure starlark.Value) {
	if m.loader != nil {
		m.loader.closures = append(m.loader.closures, closure)
	}
}

func (m *Machine) keywords(v starlark.Value) (starlark.Value, error) {
	dict, ok := v.(*starlark.Dict)
	if !ok {
		return v, m.Charge(length(v), length(v)*entryBytes)
	}
	const searchSteps = 16 // Each is compared with every parameter's name.
	if err := m.Charge(length(v)*searchSteps, length(v)*entryBytes); err != nil {
		return nil, err
	}
	return v, m.chargeKeys(dict)
}

func (m *Machine) sliceable(v starlark.Value) (starlark.Value, error) {
	switch v.(type) {
	case starlark.String, starlark.Bytes:
		return meteredSlice{v.(starlark.Sliceable), m, 1}, nil
	case starlark.Tuple, *starlark.List:
		return meteredSlice{v.(starlark.Sliceable), m, slotBytes}, nil
	}
	return v, nil
}

// meteredSlice is a string or a sequence that is about to be sliced.
type meteredSlice struct {
	starlark.Sliceable
	machine      *Machine
	elementBytes int64
}

func (s meteredSlice) Slice(start, end, step int) starlark.Value {
	n := int64((end-start)/step) + 1
	if s.machine.Charge(n/bytesPerStep, headerBytes+n*s.elementBytes) != nil {
		return starlark.None // The next instruction fails.
	}
	return s.Sliceable.Slice(start, end, step)
}
