package sandbox

import (
	"math/big"

	"go.starlark.net/syntax"
)

// expr returns the rewritten form of an expression, which may be nil.
func (r *rewriter) expr(e syntax.Expr) syntax.Expr {
	if e == nil || !r.descend(e) {
		return e
	}
	defer r.ascend()
	r.frame.maxOperands = max(r.frame.maxOperands, r.frame.operands+r.depth)
	switch e := e.(type) {
	case *syntax.Ident:
		r.checkName(e)
	case *syntax.Literal:
		if n, ok := e.Value.(*big.Int); ok && n.BitLen() > maxIntBits {
			r.fail(e.TokenPos, "%v", errIntSize)
		}
	case *syntax.ParenExpr:
		e.X = r.expr(e.X)
	case *syntax.CondExpr:
		e.Cond = r.expr(e.Cond)
		e.True = r.expr(e.True)
		e.False = r.expr(e.False)
	case *syntax.UnaryExpr:
		return r.unary(e)
	case *syntax.BinaryExpr:
		return r.binary(e)
	case *syntax.DotExpr:
		r.checkName(e.Name)
		e.X = r.expr(e.X)
		if methodNames[e.Name.Name] {
			return r.hook(hookMethod, e.Dot, e)
		}
	case *syntax.IndexExpr:
		e.X = r.hook(hookPush, e.Lbrack, r.expr(e.X))
		e.Y = r.hook(hookLookup, e.Lbrack, r.expr(e.Y))
	case *syntax.SliceExpr:
		e.X = r.hook(hookSlice, e.Lbrack, r.expr(e.X))
		e.Lo = r.expr(e.Lo)
		e.Hi = r.expr(e.Hi)
		e.Step = r.expr(e.Step)
	case *syntax.CallExpr:
		e.Fn = r.expr(e.Fn)
		r.list(e.Args)
	case *syntax.ListExpr:
		r.list(e.List)
		return r.hook(hookMade, e.Lbrack, e)
	case *syntax.TupleExpr:
		at := syntax.Start(e)
		r.list(e.List)
		return r.hook(hookMade, at, e)
	case *syntax.DictExpr:
		return r.dict(e)
	case *syntax.Comprehension:
		return r.comprehension(e)
	case *syntax.LambdaExpr:
		entry := r.function("lambda", e.Lambda, e.Params, func() { e.Body = r.expr(e.Body) })
		e.Body = &syntax.BinaryExpr{X: entry, OpPos: e.Lambda, Op: syntax.OR, Y: e.Body}
		return r.hook(hookMade, e.Lambda, e)
	}
	return e
}

// list rewrites expressions whose values are on the stack together.
func (r *rewriter) list(list []syntax.Expr) {
	r.frame.operands += len(list)
	for i, e := range list {
		list[i] = r.expr(e)
	}
	r.frame.operands -= len(list)
}

func (r *rewriter) unary(e *syntax.UnaryExpr) syntax.Expr {
	e.X = r.expr(e.X)
	switch e.Op {
	case syntax.STAR:
		e.X = r.hook(hookArgs, e.OpPos, e.X)
	case syntax.STARSTAR:
		e.X = r.hook(hookKeywords, e.OpPos, e.X)
	case syntax.MINUS, syntax.TILDE:
		return r.hook(hookMade, e.OpPos, e)
	}
	return e
}

func (r *rewriter) binary(e *syntax.BinaryExpr) syntax.Expr {
	e.X = r.expr(e.X)
	e.Y = r.expr(e.Y)
	switch e.Op {
	case syntax.AND, syntax.OR, syntax.SLASH, syntax.EQ: // The last is a keyword argument.
		return e
	case syntax.PLUS, syntax.MINUS, syntax.STAR:
		if isFloat(e.X) || isFloat(e.Y) {
			return e // No string, list or integer can come of it.
		}
	}
	return r.hook(operatorHook(e.Op), e.OpPos, e.X, e.Y)
}

func isFloat(e syntax.Expr) bool {
	literal, ok := e.(*syntax.Literal)
	return ok && literal.Token == syntax.FLOAT
}

func (r *rewriter) dict(e *syntax.DictExpr) syntax.Expr {
	keyHook := hookKey
	if len(e.List) > smallTable {
		keyHook = hookEntry
	}
	for _, entry := range e.List {
		r.entry(entry.(*syntax.DictEntry), keyHook)
	}
	if keyHook == hookEntry {
		return r.withKeySet(e, e.Lbrace)
	}
	return r.hook(hookMade, e.Lbrace, e)
}

func (r *rewriter) entry(e *syntax.DictEntry, keyHook string) {
	e.Key = r.hook(keyHook, e.Colon, r.expr(e.Key))
	e.Value = r.expr(e.Value)
}

// withKeySet keeps a set on the operand stack while a dict is built. The dict is out of reach until it is complete,
// so its keys are charged as they enter the set.
func (r *rewriter) withKeySet(dict syntax.Expr, at syntax.Position) syntax.Expr {
	return r.hook(hookSecond, at, r.hook(hookKeySet, at, number(0, at)), dict)
}

func (r *rewriter) comprehension(e *syntax.Comprehension) syntax.Expr {
	for _, clause := range e.Clauses {
		if !r.descend(clause) { // Each clause encloses the rest.
			return e
		}
		defer r.ascend()
		switch clause := clause.(type) {
		case *syntax.ForClause:
			clause.X = r.expr(clause.X)
			r.target(clause.Vars)
		case *syntax.IfClause:
			clause.Cond = r.expr(clause.Cond)
		}
	}
	if entry, ok := e.Body.(*syntax.DictEntry); ok {
		r.entry(entry, hookEntry)
		return r.withKeySet(e, e.Lbrack)
	}
	e.Body = r.hook(hookElement, e.Lbrack, r.expr(e.Body))
	return e
}
