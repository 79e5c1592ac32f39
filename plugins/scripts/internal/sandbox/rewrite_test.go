package sandbox

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"go.starlark.net/starlark"
)

// grammar has the forms of random programs. Each capital letter stands for one of its forms, and t traces a value.
var grammar = map[rune][]string{
	'N': {"0", "1", "2", "-3", "7", "0.5", "-2.0", "n", "r.x", "r.count", "9007199254740993", "9007199254740992.0", "t(N)", "(N O N)", "-N", "len(L)", "l[0]", "max(N, N)", "min(N, N)", "abs(N)", "int(N)", "float('nan')"},
	'T': {"'a b'", "''", "'é,b'", "s", "t(T)", "T + T", "T * 2", "T[N:]", "str(V)", "repr(V)", "'%s|%r' % (V, V)", "'{}{}'.format(V, V)", "'{0}{k}'.format(V, k = V)", "T.upper()", "T.replace(T, T)", "T.join(T.split())", "T.strip(T)"},
	'L': {"[]", "l", "[N, N]", "[T, T]", "[V, V]", "t(L)", "L + L", "N * L", "L[::-1]", "[V for i in L if V]", "list(r)", "sorted(L)", "sorted(L, key = t, reverse = V)", "sorted(L, t)", "sorted(iterable = r)", "zip(L, r)", "enumerate(L)", "D.items()", "T.rsplit(None, 9)", "list((T).elems())", "reversed(L)"},
	'D': {"{}", "d", "{V: V}", "{t(N): t(V),\n t(T): V}", "{t(i): V for i in L}", "dict(zip(L, L), k = V)", "D | D"},
	'S': {"set(L)", "set(r)", "S O S", "S.union(L)", "S.difference(L)", "S.symmetric_difference(r)"},
	'V': {"N", "N", "N", "T", "L", "D", "S", "r", "None", "(V, V)", "(V C V)", "(N C N)", "(L C L)", "(V\n O V)", "(r O V)", "(V if V else V)", "(V and V)", "(not V)", "(V in L)", "(V not in D)", "(T in T)", "D.get(V)", "any(L)", "all(r)", "max(L)", "min(L, key = t)", "(lambda a, b = V: (a, b, n))(V)", "g(V, *L, **{'k': V})", "getattr(l, 'pop')()", "S.issubset(L)"},
	'O': {"+", "+", "-", "*", "*", "/", "//", "%", "&", "|", "^", ">>", "<<"},
	'C': {"==", "!=", "<", "<=", ">", ">="},
	'P': {"n", "r.x", "t(r).count", "t(l)[t(0)]", "t(d)[t('k')]", "(l[-1])", "d[V]"},
	'X': {"t(V)", "t(V)", "P = V", "P O= N", "P O= V", "l += L", "l += r", "d |= D", "s += T", "P, P = V, V", "l.append(N)", "l.extend(L)", "l.insert(N, N)", "d.update(D)", "d.setdefault(V, V)", "for P in L + []: t(V)"},
}

func generate(rng *rand.Rand, form string, depth int) string {
	var out strings.Builder
	for i, r := range form {
		forms := grammar[r]
		if forms == nil || strings.HasPrefix(form[i:], "None") {
			out.WriteRune(r)
			continue
		}
		if depth > 3 {
			forms = forms[:2]
		}
		out.WriteString(generate(rng, forms[rng.IntN(len(forms))], depth+1))
	}
	return out.String()
}

// outcome runs a program, and returns what it traced, followed by the line and the text of its error.
func outcome(run func(starlark.StringDict) error) (trace string, err error) {
	var out strings.Builder
	err = run(starlark.StringDict{"r": newRecord(), "t": builtin("t", func(args starlark.Tuple) (starlark.Value, error) {
		fmt.Fprintln(&out, args[0])
		return args[0], nil
	})})
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return out.String(), err
	}
	stack := failure.CallStack
	if stack.At(0).Pos.Line == 0 {
		stack.Pop()
	}
	message := regexp.MustCompile(`.*cannot .* during iteration`).ReplaceAllString(failure.Msg, "changed during iteration")
	line := stack.At(0).Pos.Line
	if strings.HasPrefix(message, "invalid start index") {
		line = 0 // Plain Starlark gives a slice the line of whatever came before it.
	}
	fmt.Fprintln(&out, line, message)
	return out.String(), err
}

func TestRewrittenProgramsDoWhatPlainStarlarkDoes(t *testing.T) {
	const start = "def g(*a, **k): return a, k\ndef f(n, s, l, d):\n"
	const end = "  t((n, s, l, d, r.x, r.count))\nf(4, 'x', [1, 2.5], {'k': 1})\n"
	const programs = 2000
	rng := rand.New(rand.NewPCG(1, 2))
	finished := 0
	for range programs {
		source := start + generate(rng, "  X\n  X\n", 0) + end
		got, err := outcome(func(predeclared starlark.StringDict) error {
			_, err := New(nil).Load(folder(source), []string{mainFile}, predeclared, tickBudget())
			return err
		})
		if errors.Is(err, errMemory) || errors.Is(err, errValueDepth) {
			continue
		}
		want, plainErr := outcome(func(predeclared starlark.StringDict) error {
			_, err := starlark.ExecFileOptions(&dialect, new(starlark.Thread), mainFile, source, predeclared)
			return err
		})
		if got != want || (err == nil) != (plainErr == nil) {
			t.Fatalf("%s\ngave\n%s%v\nwant\n%s%v", source, got, err, want, plainErr)
		}
		if err == nil {
			finished++
		}
	}
	if finished < programs/5 {
		t.Errorf("only %d programs ran to their end", finished)
	}
}

func FuzzAnyScriptEndsWithinItsBudget(f *testing.F) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 20 {
		f.Add(generate(rng, "t = r = str\ndef tick(n = 1, s = '', l = [1], d = {}):\n  X\n  X\n", 0))
	}
	for _, script := range hostileScripts {
		if len(script.body) < 200 {
			f.Add(asTick(script.body))
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		loading, ticking := Budget{50_000, 1 << 20}, Budget{20_000, 1 << 20}
		_, err := play(folder(source), &loading, &ticking)
		if min(loading.Steps, loading.Bytes, ticking.Steps, ticking.Bytes) < 0 {
			t.Errorf("left %+v and %+v", loading, ticking)
		}
		if err != nil && len(err.Error()) > 8*maxTextBytes {
			t.Errorf("the error has %d bytes", len(err.Error()))
		}
	})
}
