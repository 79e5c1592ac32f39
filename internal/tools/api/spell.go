package api

import (
	"fmt"
	"go/types"
	"iter"
	"strings"
)

// spell writes a type without the names of parameters, which may change freely.
func (l *lister) spell(t types.Type) string {
	switch t := t.(type) {
	case *types.Named:
		return l.name(t.Obj(), t.TypeArgs())
	case *types.Alias:
		return l.name(t.Obj(), t.TypeArgs())
	case *types.TypeParam:
		return fmt.Sprint("$", t.Index())
	case *types.Pointer:
		return "*" + l.spell(t.Elem())
	case *types.Slice:
		return "[]" + l.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), l.spell(t.Elem()))
	case *types.Map:
		return "map[" + l.spell(t.Key()) + "]" + l.spell(t.Elem())
	case *types.Chan:
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + l.spell(t.Elem())
	case *types.Signature:
		return "func" + l.signature(t)
	case *types.Struct:
		return "struct{" + join(t.Fields(), "; ", func(f *types.Var) string { return f.Name() + " " + l.spell(f.Type()) }) + "}"
	case *types.Interface:
		if t.IsMethodSet() {
			return "interface{" + join(t.Methods(), "; ", func(m *types.Func) string { return m.Name() + l.signature(m.Signature()) }) + "}"
		}
	}
	return types.TypeString(t, (*types.Package).Name)
}

func (l *lister) name(o *types.TypeName, args *types.TypeList) string {
	name := o.Name()
	if o.Pkg() == nil {
		return name // error, any or comparable
	}
	if o.Pkg() != l.pkg.Package {
		name = o.Pkg().Name() + "." + name
	}
	domain, _, _ := strings.Cut(o.Pkg().Path(), "/")
	switch own := l.own(o.Pkg().Path()); {
	case !o.Exported() || own != nil && !own.public():
		l.refuse("mentions " + name + ", which outsiders cannot name")
	case own == nil && strings.Contains(domain, "."):
		l.refuse("mentions " + name + ", which is a third party's and may change")
	}
	if args.Len() > 0 {
		name += "[" + join(args.Types(), ", ", l.spell) + "]"
	}
	return name
}

func (l *lister) signature(s *types.Signature) string {
	typeOf := func(v *types.Var) string {
		if s.Variadic() && v == s.Params().At(s.Params().Len()-1) {
			return "..." + strings.TrimPrefix(l.spell(v.Type()), "[]")
		}
		return l.spell(v.Type())
	}
	params, results := "("+join(s.Params().Variables(), ", ", typeOf)+")", join(s.Results().Variables(), ", ", typeOf)
	if s.Results().Len() > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace(params + " " + results)
}

func (l *lister) typeParams(list *types.TypeParamList) string {
	if list.Len() == 0 {
		return ""
	}
	return "[" + join(list.TypeParams(), ", ", func(p *types.TypeParam) string { return l.spell(p) + " " + l.spell(p.Constraint()) }) + "]"
}

func join[T any](items iter.Seq[T], between string, spell func(T) string) string {
	var words []string
	for item := range items {
		words = append(words, spell(item))
	}
	return strings.Join(words, between)
}
