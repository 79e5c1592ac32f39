package sandbox

import (
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/syntax"
)

// These limits keep the resolver and the compiler within linear time and a small stack.
const (
	maxSyntaxDepth   = 400
	maxFunctionDepth = 10
	maxParams        = 255
	maxNameBytes     = 100
)

// rewriter sends the costly operations of one file through hooks. A hook is applied by indexing, as in $+[x][y] for
// x + y, which keeps the order of evaluation and, unlike a call, allocates nothing.
type rewriter struct {
	hooks     map[string]bool // those in use
	params    map[functionName][]string
	depth     int
	functions int // how many enclose the current node
	frame     frameSize
	err       error
}

// frameSize estimates the slots that each call of a function allocates.
type frameSize struct{ locals, operands, maxOperands int }

// rewrite changes a file in place, and adds the parameters of its functions to a map.
func rewrite(file *syntax.File, params map[functionName][]string) error {
	r := &rewriter{hooks: map[string]bool{}, params: params}
	body := r.statements(file.Stmts)
	// Each hook is copied to a global of the same name, which is read by index, where a predeclared name is hashed.
	start := syntax.MakePosition(&file.Path, 1, 1)
	file.Stmts = nil
	for _, name := range slices.Sorted(maps.Keys(r.hooks)) {
		file.Stmts = append(file.Stmts, &syntax.AssignStmt{OpPos: start, Op: syntax.EQ, LHS: ident(name, start), RHS: ident(name, start)})
	}
	file.Stmts = append(file.Stmts, body...)
	return r.err
}

func ident(name string, at syntax.Position) *syntax.Ident {
	return &syntax.Ident{NamePos: at, Name: name}
}

func number(n int, at syntax.Position) syntax.Expr {
	return &syntax.Literal{Token: syntax.INT, TokenPos: at, Value: int64(n)}
}

func index(x, key syntax.Expr, at syntax.Position) syntax.Expr {
	return &syntax.IndexExpr{X: x, Lbrack: at, Y: key, Rbrack: at}
}

// hook returns an expression that applies a hook to some operands.
func (r *rewriter) hook(name string, at syntax.Position, operands ...syntax.Expr) syntax.Expr {
	r.hooks[name] = true
	var applied syntax.Expr = ident(name, at)
	for _, operand := range operands {
		applied = index(applied, operand, at)
	}
	return applied
}

func (r *rewriter) fail(at syntax.Position, format string, args ...any) {
	if r.err == nil {
		r.err = errorAt(at, fmt.Errorf(format, args...))
	}
}

// descend reports whether the rewriter may go one level down, into a node. If it may, the caller defers ascend.
func (r *rewriter) descend(node syntax.Node) bool {
	if r.err == nil && r.depth >= maxSyntaxDepth {
		r.fail(syntax.Start(node), "the code is nested more than %d deep", maxSyntaxDepth)
	}
	if r.err != nil {
		return false
	}
	r.depth++
	return true
}

func (r *rewriter) ascend() { r.depth-- }

func (r *rewriter) checkName(id *syntax.Ident) {
	if len(id.Name) > maxNameBytes {
		r.fail(id.NamePos, "a name is longer than %d characters", maxNameBytes)
	}
}

func (r *rewriter) statements(list []syntax.Stmt) (out []syntax.Stmt) {
	for _, s := range list {
		r.statement(s)
		out = append(out, s)
		if def, ok := s.(*syntax.DefStmt); ok {
			out = append(out, &syntax.ExprStmt{X: r.hook(hookMade, def.Def, ident(def.Name.Name, def.Def))})
		}
	}
	return out
}

func (r *rewriter) statement(s syntax.Stmt) {
	if !r.descend(s) {
		return
	}
	defer r.ascend()
	switch s := s.(type) {
	case *syntax.ExprStmt:
		s.X = r.expr(s.X)
	case *syntax.ReturnStmt:
		s.Result = r.expr(s.Result)
	case *syntax.AssignStmt:
		r.assignment(s)
	case *syntax.IfStmt:
		s.Cond = r.expr(s.Cond)
		s.True = r.statements(s.True)
		s.False = r.statements(s.False)
	case *syntax.ForStmt:
		s.X = r.expr(s.X)
		r.target(s.Vars)
		s.Body = r.statements(s.Body)
	case *syntax.WhileStmt:
		s.Cond = r.expr(s.Cond)
		if _, constant := s.Cond.(*syntax.Literal); constant {
			s.Cond = r.hook(hookMade, s.While, s.Cond) // Otherwise the loop has no position to report.
		}
		s.Body = r.statements(s.Body)
	case *syntax.DefStmt:
		r.def(s)
	case *syntax.LoadStmt:
		for _, name := range slices.Concat(s.From, s.To) {
			r.checkName(name)
		}
	}
}

// assignment turns an augmented assignment into a plain one. The parts of its target are still evaluated once, and
// wait on the operand stack.
func (r *rewriter) assignment(s *syntax.AssignStmt) {
	s.RHS = r.expr(s.RHS)
	if s.Op == syntax.EQ {
		r.target(s.LHS)
		return
	}
	at := s.OpPos
	var old syntax.Expr
	switch target := unparen(s.LHS).(type) {
	case *syntax.Ident:
		r.target(target)
		old = ident(target.Name, target.NamePos)
	case *syntax.DotExpr:
		r.checkName(target.Name)
		read := *target
		if id, ok := target.X.(*syntax.Ident); ok {
			read.X = r.expr(ident(id.Name, id.NamePos))
		} else {
			read.X = r.hook(hookPush, at, r.expr(target.X))
			target.X = r.hook(hookPop, at, number(0, at))
		}
		old = &read
	case *syntax.IndexExpr:
		container := r.hook(hookPush, at, r.expr(target.X))
		key := r.hook(hookLookup, target.Lbrack, r.expr(target.Y))
		old = index(r.hook(hookPush, at, container), r.hook(hookPush, at, key), target.Lbrack)
		target.X = r.hook(hookPeek, at, number(1, at))
		target.Y = r.hook(hookStore, target.Lbrack, r.hook(hookPop, at, number(0, at)))
	default:
		r.fail(at, "%s needs a variable, a field or an element on its left", s.Op)
		return
	}
	s.RHS = r.hook(operatorHook(s.Op), at, old, s.RHS)
	s.Op = syntax.EQ
}

func unparen(e syntax.Expr) syntax.Expr {
	if paren, ok := e.(*syntax.ParenExpr); ok {
		return unparen(paren.X)
	}
	return e
}

// target rewrites what is assigned to.
func (r *rewriter) target(e syntax.Expr) {
	if !r.descend(e) {
		return
	}
	defer r.ascend()
	var parts []syntax.Expr
	switch e := unparen(e).(type) {
	case *syntax.Ident:
		r.checkName(e)
		r.frame.locals++
	case *syntax.DotExpr:
		r.checkName(e.Name)
		e.X = r.expr(e.X)
	case *syntax.IndexExpr:
		e.X = r.hook(hookPush, e.Lbrack, r.expr(e.X))
		e.Y = r.hook(hookStore, e.Lbrack, r.expr(e.Y))
	case *syntax.TupleExpr:
		parts = e.List
	case *syntax.ListExpr:
		parts = e.List
	default:
		r.fail(syntax.Start(e), "only a variable, a field or an element can be assigned to")
	}
	r.frame.locals += len(parts) // Unpacking puts them all on the stack.
	for _, part := range parts {
		r.target(part)
	}
}

func (r *rewriter) def(s *syntax.DefStmt) {
	r.target(s.Name)
	entry := r.function(s.Name.Name, s.Def, s.Params, func() { s.Body = r.statements(s.Body) })
	first := 0
	if doc, ok := s.Body[0].(*syntax.ExprStmt); ok {
		if _, isText := doc.X.(*syntax.Literal); isText {
			first = 1
		}
	}
	s.Body = slices.Insert(s.Body, first, syntax.Stmt(&syntax.ExprStmt{X: entry}))
}

// function rewrites the defaults and the body of a function. It returns an expression that each call must begin with,
// whose value is None.
func (r *rewriter) function(name string, at syntax.Position, params []syntax.Expr, rewriteBody func()) (entry syntax.Expr) {
	if len(params) > maxParams {
		r.fail(at, "a function has more than %d parameters", maxParams)
	}
	if r.functions >= maxFunctionDepth {
		r.fail(at, "functions are nested more than %d deep", maxFunctionDepth)
	}
	var names []string
	var gathered []string // *args and **kwargs
	for _, param := range params {
		switch param := param.(type) {
		case *syntax.Ident:
			names = append(names, param.Name)
		case *syntax.BinaryExpr:
			names = append(names, param.X.(*syntax.Ident).Name)
			param.Y = r.expr(param.Y)
		case *syntax.UnaryExpr:
			if id, ok := param.X.(*syntax.Ident); ok {
				gathered = append(gathered, id.Name)
			}
		}
	}
	for _, param := range slices.Concat(names, gathered) {
		r.checkName(ident(param, at))
	}
	r.params[functionName{at.Filename(), name}] = names

	outer := r.frame
	r.frame = frameSize{locals: len(params)}
	r.functions++
	rewriteBody()
	r.functions--
	entry = r.hook(hookEnter, at, number(r.frame.locals+r.frame.maxOperands, at))
	r.frame = outer
	r.frame.locals += len(params) // The defaults are on the stack while the function is made.
	for _, name := range gathered {
		entry = r.hook(hookSecond, at, r.hook(hookMade, at, ident(name, at)), entry)
	}
	return entry
}
