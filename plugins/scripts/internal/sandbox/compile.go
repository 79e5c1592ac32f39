package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/flinch-game/flinch/plugins/described"
)

var dialect = syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// compile turns a file's text into a program that pays for its work.
func (l *loader) compile(name, source string) (*starlark.Program, error) {
	file, err := dialect.Parse(name, source, 0)
	if failure, ok := errors.AsType[syntax.Error](err); ok {
		return nil, describeSyntax(failure, source)
	}
	if err != nil {
		return nil, err
	}
	if err := rewrite(file, l.params); err != nil {
		return nil, err
	}
	// The resolver is told that every name exists. It would suggest no predeclared name, and would search for a
	// suggestion at every use, which takes quadratic time.
	undefined := false
	program, err := starlark.FileProgram(file, func(name string) bool {
		undefined = undefined || !l.predeclared.Has(name)
		return true
	})
	if failures, ok := errors.AsType[resolve.ErrorList](err); ok {
		return nil, errorAt(failures[0].Pos, errors.New(failures[0].Msg))
	}
	if undefined {
		return nil, l.undefinedName(file)
	}
	return program, err
}

// undefinedName returns the error for the first name in a resolved file that nothing defines.
func (l *loader) undefinedName(file *syntax.File) error {
	var first *syntax.Ident
	known := map[string]bool{}
	for name := range l.predeclared {
		known[name] = true
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		id, ok := node.(*syntax.Ident)
		if !ok {
			return true
		}
		switch binding, _ := id.Binding.(*resolve.Binding); {
		case binding == nil:
		case binding.Scope != resolve.Predeclared:
			known[id.Name] = true
		case first == nil && !l.predeclared.Has(id.Name):
			first = id
		}
		return true
	})
	if known[first.Name] {
		return errorAt(first.NamePos, errors.New(first.Name+" is not defined here: it is set further down, or in another function"))
	}
	return errorAt(first.NamePos, unknownName(first.Name, slices.Sorted(maps.Keys(known))))
}

// unknownName suggests one of the known names. [described.Unknown] expects those in lower case, which constants are not.
func unknownName(name string, known []string) error {
	if instead, ok := foreignNames[name]; ok {
		return fmt.Errorf("unknown name %q (use %s)", name, instead)
	}
	known = slices.DeleteFunc(known, func(k string) bool { return strings.HasPrefix(k, hookPrefix) })
	lower := make([]string, len(known))
	for i, k := range known {
		lower[i] = strings.ToLower(k)
	}
	err := described.Unknown("name", name, lower)
	for i, k := range lower {
		if start, found := strings.CutSuffix(err.Error(), `"`+k+`"?)`); found {
			return fmt.Errorf("%s%q?)", start, known[i])
		}
	}
	return err
}
