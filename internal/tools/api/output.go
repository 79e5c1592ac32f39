package api

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"
)

// Output returns a line for each key of the JSON that the program writes: in the event log, in the server's log
// and as a subcommand's answer. It is read from the source, since much of it takes a window, a camera or a player.
func (t *Tree) Output() (lines []string) {
	bodies := map[types.Object]ast.Node{}
	for _, p := range t.packages {
		each(p.files, func(f *ast.FuncDecl) { bodies[t.info.Defs[f.Name]] = f })
	}
	for _, p := range t.packages {
		each(p.files, func(f *ast.FuncDecl) { lines = append(lines, t.event(f)...) })
		each(p.files, func(call *ast.CallExpr) { lines = append(lines, t.logEntry(call, bodies)...) })
		each(p.files, func(literal *ast.CompositeLit) {
			if t.isLiteralOf(literal, "Subcommand") {
				lines = append(lines, t.answers(t.text(t.field(literal, "Name")), t.reach(literal, p, bodies))...)
			}
		})
	}
	return append(lines, t.declaredKinds(lines, bodies)...)
}

// declaredKinds describes the answer of `flinch inspect` for each kind of content that a plugin can inspect. They share
// one type, whose keys are among the given lines. Only a kind whose report has values gets that key.
func (t *Tree) declaredKinds(given []string, bodies map[types.Object]ast.Node) (lines []string) {
	const command = "command inspect, "
	for _, p := range t.packages {
		each(p.files, func(literal *ast.CompositeLit) {
			if !t.isLiteralOf(literal, "ContentKind") || t.field(literal, "Inspect") == nil {
				return
			}
			hasValues := false
			each(t.reach(literal, p, bodies), func(report *ast.CompositeLit) {
				hasValues = hasValues || t.isLiteralOf(report, "Report") && t.field(report, "Values") != nil
			})
			for _, line := range given {
				if key, ok := strings.CutPrefix(line, command+"answer "); ok && (hasValues || !strings.HasPrefix(key, ".values")) {
					lines = append(lines, command+t.text(t.field(literal, "Name"))+" answer "+key)
				}
			}
		})
	}
	return lines
}

func (t *Tree) isLiteralOf(literal *ast.CompositeLit, typeName string) bool {
	named, ok := t.info.TypeOf(literal).(*types.Named)
	return ok && named.Obj().Name() == typeName
}

// event describes the receiver of an EventName method.
func (t *Tree) event(f *ast.FuncDecl) (lines []string) {
	if f.Name.Name != "EventName" || f.Recv == nil {
		return nil
	}
	each(f.Body.List, func(r *ast.ReturnStmt) {
		if name := t.text(r.Results[0]); name != "" {
			lines = append(lines, "event "+name)
			lines = append(lines, jsonKeys("event "+name+", key ", "", t.info.TypeOf(f.Recv.List[0].Type))...)
		}
	})
	return lines
}

// logEntry describes a call of a slog.Logger. Its keys are among its arguments, or in a list that one of them returns.
func (t *Tree) logEntry(call *ast.CallExpr, bodies map[types.Object]ast.Node) []string {
	f := t.callee(call)
	if f == nil || !slices.Contains([]string{"(*log/slog.Logger).Info", "(*log/slog.Logger).Warn", "(*log/slog.Logger).Error"}, f.FullName()) {
		return nil
	}
	entry, pairs := "server log "+t.text(call.Args[0]), call.Args[1:]
	if call.Ellipsis.IsValid() {
		if source, ok := pairs[0].(*ast.CallExpr); ok && bodies[t.callee(source)] != nil {
			each([]ast.Node{bodies[t.callee(source)]}, func(list *ast.CompositeLit) { pairs = list.Elts })
		}
	}
	lines := []string{entry}
	for pair := range slices.Chunk(pairs, 2) {
		if key := t.text(pair[0]); key != "" {
			lines = append(lines, entry+", key ."+key)
		}
	}
	return lines
}

// reach returns a node, and every function of its package that it leads to.
func (t *Tree) reach(from ast.Node, p *pkg, bodies map[types.Object]ast.Node) []ast.Node {
	code := []ast.Node{from}
	for i := 0; i < len(code); i++ {
		each(code[i:i+1], func(name *ast.Ident) {
			if f, ok := t.info.Uses[name].(*types.Func); ok && f.Pkg() == p.Package {
				if body := bodies[f.Origin()]; body != nil && !slices.Contains(code, body) {
					code = append(code, body)
				}
			}
		})
	}
	return code
}

// answers describes whatever a subcommand's code hands to a function named printResult, or encodes to its call's Out.
func (t *Tree) answers(command string, code []ast.Node) (lines []string) {
	each(code, func(call *ast.CallExpr) {
		f := t.callee(call)
		if f == nil || f.Name() != "printResult" && !strings.HasSuffix(types.ExprString(call.Fun), ".Out).Encode") {
			return
		}
		for i, param := range slices.Collect(f.Origin().Signature().Params().Variables()) {
			if open, ok := param.Type().Underlying().(*types.Interface); !ok || !open.Empty() {
				continue
			}
			for _, answer := range t.concrete(t.info.TypeOf(call.Args[i]), code) {
				for _, kind := range t.kinds(answer, code) {
					lines = append(lines, jsonKeys("command "+command+", "+kind+"answer ", "", answer)...)
				}
			}
			break
		}
	})
	return lines
}

// concrete returns a type, or for an interface with methods, the types with keys for JSON that some code might put in it.
func (t *Tree) concrete(of types.Type, code []ast.Node) (found []types.Type) {
	contract, ok := of.Underlying().(*types.Interface)
	if !ok || contract.Empty() {
		return []types.Type{of}
	}
	each(code, func(e ast.Expr) {
		if is := t.info.TypeOf(e); is != nil && isTagged(is) && types.Implements(is, contract) && !slices.Contains(found, is) {
			found = append(found, is)
		}
	})
	return found
}

// kinds tells apart the answers of a command that has several, by what its code puts in their field Kind.
func (t *Tree) kinds(answer types.Type, code []ast.Node) (kinds []string) {
	each(code, func(literal *ast.CompositeLit) {
		if types.Identical(t.info.TypeOf(literal), answer) {
			if kind := t.text(t.field(literal, "Kind")); kind != "" {
				kinds = append(kinds, kind+" ")
			}
		}
	})
	if kinds == nil {
		return []string{""}
	}
	return kinds
}

// field returns what a struct's literal gives for a field, or nil.
func (t *Tree) field(literal *ast.CompositeLit, name string) ast.Expr {
	s, ok := t.info.TypeOf(literal).Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	for i, value := range literal.Elts {
		key := s.Field(i).Name()
		if pair, keyed := value.(*ast.KeyValueExpr); keyed {
			key, value = types.ExprString(pair.Key), pair.Value
		}
		if key == name {
			return value
		}
	}
	return nil
}

// text returns the value of a constant string, or "" for anything else.
func (t *Tree) text(e ast.Expr) string {
	if value := t.info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

// callee returns the function or method that is called by name, or nil.
func (t *Tree) callee(call *ast.CallExpr) *types.Func {
	name, _ := call.Fun.(*ast.Ident)
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	f, _ := t.info.Uses[name].(*types.Func)
	return f
}
