package api

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"
)

// mayGrow, in an interface's comment, says that only this module implements it.
const mayGrow = "may gain methods"

// mayBeTuned, in the comment on some constants, says that their values are no part of the promise.
const mayBeTuned = "may be tuned"

// Names returns a line for each exported name, field and method of the public packages.
// Its error lists what cannot be promised: a variable that anyone could change, a type that
// outsiders cannot name or that is a third party's, and a name that only some builds have.
func (t *Tree) Names() ([]string, error) {
	l := &lister{Tree: t}
	for _, l.pkg = range t.packages {
		if !l.pkg.public() {
			continue
		}
		for _, name := range l.pkg.Scope().Names() {
			l.subject = name
			if ast.IsExported(name) {
				l.object(l.pkg.Scope().Lookup(name))
			}
		}
		l.refuseConditional()
	}
	return l.lines, errors.Join(l.faults...)
}

type lister struct {
	*Tree
	pkg     *pkg
	subject string // the name that is being listed
	lines   []string
	faults  []error
}

func (l *lister) add(format string, args ...any) {
	l.lines = append(l.lines, "pkg "+l.pkg.folder+", "+fmt.Sprintf(format, args...))
}

func (l *lister) refuse(why string) {
	l.faults = append(l.faults, fmt.Errorf("%s.%s %s", l.pkg.folder, l.subject, why))
}

func (l *lister) object(o types.Object) {
	switch o := o.(type) {
	case *types.Const:
		if strings.Contains(l.commentOn(o), mayBeTuned) {
			l.add("const %s %s", o.Name(), l.spell(o.Type()))
			return
		}
		value := o.Val().ExactString()
		if o.Val().Kind() == constant.Float {
			nearest, _ := constant.Float64Val(o.Val())
			value = fmt.Sprint(nearest)
		}
		l.add("const %s %s = %s", o.Name(), l.spell(o.Type()), value)
	case *types.Var:
		if !strings.HasPrefix(o.Name(), "Err") || o.Type().String() != "error" {
			l.refuse("is a variable that anyone could change; make it a constant or a function")
		}
		l.add("var %s %s", o.Name(), l.spell(o.Type()))
	case *types.Func:
		l.add("func %s%s%s", o.Name(), l.typeParams(o.Signature().TypeParams()), l.signature(o.Signature()))
	case *types.TypeName:
		if alias, ok := o.Type().(*types.Alias); ok {
			l.add("type %s%s = %s", o.Name(), l.typeParams(alias.TypeParams()), l.spell(alias.Rhs()))
		} else {
			l.named(o.Type().(*types.Named))
		}
	}
}

func (l *lister) named(t *types.Named) {
	name := t.Obj().Name() + l.typeParams(t.TypeParams())
	switch under := t.Underlying().(type) {
	case *types.Interface:
		l.contract("type "+name+" interface", t.Obj(), under)
		return
	case *types.Struct:
		l.add("type %s struct", name)
		l.fields("type "+name+" struct", under)
		if types.Comparable(t) && isValue(t, under) {
			l.add("type %s struct, comparable", name)
		}
	default:
		l.add("type %s %s", name, l.spell(under))
	}
	onValue := types.NewMethodSet(t)
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		receiver := t.Obj().Name()
		if onValue.Lookup(m.Obj().Pkg(), m.Obj().Name()) == nil {
			receiver = "*" + receiver
		}
		if m.Obj().Exported() {
			l.add("method (%s) %s%s", receiver, m.Obj().Name(), l.signature(m.Type().(*types.Signature)))
		}
	}
}

// isValue tells a struct that is copied and compared from one that hides its state behind a pointer.
func isValue(t *types.Named, s *types.Struct) bool {
	hides := slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return !f.Exported() })
	return !hides || types.NewMethodSet(t).Len() == types.NewMethodSet(types.NewPointer(t)).Len()
}

func (l *lister) fields(owner string, s *types.Struct) {
	for f := range s.Fields() {
		switch inner, ok := pointee(f.Type()).Underlying().(*types.Struct); {
		case f.Embedded() && f.Exported():
			l.add("%s, embedded %s", owner, l.spell(f.Type()))
		case f.Embedded() && ok:
			l.fields(owner, inner) // which outsiders see as the owner's
		case f.Exported():
			l.add("%s, %s %s", owner, f.Name(), l.spell(f.Type()))
		}
	}
}

func pointee(t types.Type) types.Type {
	if pointer, ok := t.(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func (l *lister) contract(owner string, name *types.TypeName, i *types.Interface) {
	l.add("%s", owner)
	sealed := strings.Contains(l.commentOn(name), mayGrow)
	for m := range i.Methods() {
		if m.Exported() {
			l.add("%s, %s%s", owner, m.Name(), l.signature(m.Signature()))
		} else {
			sealed = true
		}
	}
	if !i.IsMethodSet() {
		for terms := range i.EmbeddedTypes() {
			l.add("%s, %s", owner, l.spell(terms))
		}
	}
	if sealed {
		l.add("%s, %s", owner, mayGrow)
	}
}

// commentOn returns the comment on a type or a constant, or else on its group, on one line.
func (l *lister) commentOn(name types.Object) (comment string) {
	each(l.pkg.files, func(group *ast.GenDecl) {
		for _, spec := range group.Specs {
			var names []*ast.Ident
			var own *ast.CommentGroup
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names, own = []*ast.Ident{spec.Name}, spec.Doc
			case *ast.ValueSpec:
				names, own = spec.Names, spec.Doc
			}
			if slices.ContainsFunc(names, func(n *ast.Ident) bool { return l.info.Defs[n] == name }) {
				comment = strings.Join(strings.Fields(cmp.Or(own, group.Doc).Text()), " ")
			}
		}
	})
	return comment
}

// refuseConditional keeps the API the same for every platform and build tag.
func (l *lister) refuseConditional() {
	check := func(names ...*ast.Ident) {
		for _, name := range names {
			l.subject = name.Name
			if name.IsExported() {
				l.refuse("is in a file that only some builds have; declare it for all, and let it call what differs")
			}
		}
	}
	for _, file := range l.pkg.conditional {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if decl.Recv == nil || ast.IsExported(strings.TrimPrefix(types.ExprString(decl.Recv.List[0].Type), "*")) {
					check(decl.Name)
				}
			case *ast.GenDecl:
				each(decl.Specs, func(spec *ast.TypeSpec) { check(spec.Name) })
				each(decl.Specs, func(spec *ast.ValueSpec) { check(spec.Names...) })
			}
		}
	}
}
