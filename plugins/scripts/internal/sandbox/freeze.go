package sandbox

import (
	"fmt"
	"iter"

	"go.starlark.net/starlark"
)

var errFreezeDepth = fmt.Errorf("cannot be frozen: it is nested more than %d deep, or holds an inner function that calls itself", maxValueDepth)

// freeze freezes a file's globals and every closure that it made, since a builtin may have kept one.
func (l *loader) freeze(file string, globals starlark.StringDict) error {
	for _, name := range globals.Keys() {
		if err := l.freezeValue(globals[name]); err != nil {
			return &scriptError{fmt.Sprintf("%s: %s %v", file, name, err), err}
		}
	}
	for _, closure := range l.closures {
		if err := l.freezeClosure(closure); err != nil {
			return &scriptError{fmt.Sprintf("%s: a value of %s %v", file, closure, err), err}
		}
	}
	return nil
}

// freezeClosure stands in for a function's Freeze, which never returns if the function captures itself.
func (l *loader) freezeClosure(closure starlark.Value) error {
	for v := range children(closure) {
		if err := l.freezeValue(v); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) freezeValue(v starlark.Value) error {
	if _, ok := v.(*starlark.Function); ok {
		return nil // It is among the closures of this file, or of one that has run.
	}
	if err := l.chargeFreeze(v, 0); err != nil {
		return err
	}
	v.Freeze()
	return nil
}

// chargeFreeze visits what Freeze will: lists, dicts and sets once, but tuples and functions by every path to them.
func (l *loader) chargeFreeze(v starlark.Value, depth int) error {
	if err := l.Charge(1, 0); err != nil {
		return err
	}
	switch v.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set:
		if l.frozen[v] {
			return nil
		}
		l.frozen[v] = true
	case starlark.Tuple, *starlark.Function, *starlark.Builtin:
	default:
		return nil
	}
	if depth > maxValueDepth {
		return errFreezeDepth
	}
	for child := range children(v) {
		if err := l.chargeFreeze(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// children yields the values that a container, a function or a bound method holds.
func children(v starlark.Value) iter.Seq[starlark.Value] {
	return func(yield func(starlark.Value) bool) {
		more := true
		visit := func(child starlark.Value) { more = more && (child == nil || yield(child)) }
		switch v := v.(type) {
		case *starlark.Dict:
			v.Entries()(func(key, value starlark.Value) bool { return yield(key) && yield(value) })
		case starlark.Iterable:
			starlark.Elements(v)(yield)
		case *starlark.Builtin:
			visit(v.Receiver())
		case *starlark.Function:
			for i := range v.NumParams() {
				visit(v.ParamDefault(i))
			}
			for i := range v.NumFreeVars() {
				_, captured := v.FreeVar(i)
				visit(captured)
			}
		}
	}
}
