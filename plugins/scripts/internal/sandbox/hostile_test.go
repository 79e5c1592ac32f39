package sandbox

import (
	"fmt"
	"strings"
)

const (
	anyBudget = "ran past its budget"
	shared    = "t = (1,)\nfor i in range(60): t = (t, t)\n"           // 2^60 elements in 60 tuples
	chain     = "t = ()\nfor i in range(5000): t = (t,)\n"             // deep, and not wide
	megabyte  = "s = 'a' * 1000000\n"                                  // a long string
	colliding = "keys = [i << 32 for i in range(2000)]\nd = {}\n"      // integers with one hash
	crowded   = "d = {(i << 32) + 1: 0 for i in range(47)}\n"          // the most collisions that are free
	emptied   = "d = {i: 0 for i in range(3000)}\nd.clear()\n"         // many buckets, and no entries
	huge      = "b = (1 << 500) * (1 << 500) + 12345\nc = b // 3000\n" // near the limit
)

func forever(statement string) string { return "while True: " + statement }
func hoard(value string) string       { return "l = [" + value + " for i in range(1 << 60)]" }

func numbered(format string, n int) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

func asTick(body string) string {
	return "def tick():\n " + strings.ReplaceAll(body, "\n", "\n ") + "\n"
}

// hostileScripts try to take all the time, memory or stack. Each is a function's body, and must fail with a message.
var hostileScripts = []struct{ name, body, want string }{
	{"loop", forever("pass"), "budget of steps"},
	{"calls", "def f(): pass\n" + forever("f()"), "budget of steps"},
	{"recursion", "tick()", "nested more than 200"},
	{"nested calls", "nested(tick)", "nested more than 200"},
	{"recursive key", "sorted([1], key = lambda x: tick())", "nested more than 200"},
	{"huge frame", "def f(x):\n if x: return [" + strings.Repeat("x,", 20000) + "]\n" + forever("f(0)"), anyBudget},
	{"many locals", "def f(x):\n if x:" + numbered(" a%d=1;", 5000) + "\n" + forever("f(0)"), anyBudget},
	{"many keywords", "def f(" + numbered("a%d=0,", 250) + "): pass\nk = dict(" + numbered("a%d=0,", 250) + ")\n" + forever("f(**k)"), anyBudget},
	{"written keywords", "def f(" + numbered("a%d=0,", 250) + "): pass\n" + forever("f("+numbered("a%d=0,", 250)+")"), anyBudget},

	{"string repeat", "'a' * 1000000000", "budget of memory"},
	{"list repeat", "1000000000 * [0]", "budget of memory"},
	{"string doubling", "s = 'a'\n" + forever("s += s"), "budget of memory"},
	{"list doubling", "s = [1]\n" + forever("s += s"), anyBudget},
	{"field doubling", "s = [['a']]\n" + forever("s[0][0] *= 2"), "budget of memory"},
	{"append", "l = []\n" + forever("l.append(len(l) * 0.5)"), anyBudget},
	{"hidden method", "l = [1]\nf = getattr(l, 'extend')\n" + forever("f(l)"), anyBudget},
	{"keep strings", hoard("'a' * 10000"), "budget of memory"},
	{"keep dicts", hoard("{}"), anyBudget},
	{"keep sets", hoard("set()"), anyBudget},
	{"keep floats", hoard("(" + strings.Repeat("i / 3, ", 50) + ")"), anyBudget},
	{"keep ranges", hoard("(" + strings.Repeat("range(i), ", 50) + ")"), anyBudget},
	{"keep methods", hoard("(" + strings.Repeat("''.join, ", 50) + ")"), anyBudget},
	{"keep closures", hoard("lambda: i"), anyBudget},
	{"keep keywords", "def f(*a, **k): return k\n" + hoard("f()"), anyBudget},
	{"keep integers", huge + hoard("-b"), anyBudget},
	{"keep slices", "s = [0] * 10000\n" + hoard("s[:]"), anyBudget},
	{"keep entries", "{i: i for i in range(1 << 60)}", anyBudget},
	{"linked list", "t = ()\n" + forever("t = [t]"), anyBudget},

	{"list of range", "list(range(1 << 60))", anyBudget},
	{"set of range", "set(range(1 << 60))", anyBudget},
	{"bytes of range", "bytes(range(1 << 60))", anyBudget},
	{"sorted range", "sorted(iterable = range(1 << 60))", anyBudget},
	{"zip of ranges", "zip(range(1 << 60), range(1 << 60))", anyBudget},
	{"all of range", "all(range(1, 1 << 60))", anyBudget},
	{"max of range", "max(range(1 << 60))", anyBudget},
	{"star of range", "max(*range(1 << 60))", anyBudget},
	{"range overflow", "range(0, 1 << 62, 1 << 40)[::1 << 24]", "internal error"},
	{"sorting", "l = [i * 7919 % 1009 for i in range(5000)]\n" + forever("sorted(l)"), anyBudget},
	{"front insert", "l = [0] * 50000\n" + forever("l.insert(0, l.pop(0))"), anyBudget},
	{"search", "l = [0] * 50000\n" + forever("0.5 in l"), anyBudget},
	{"index", "l = [0] * 5000 + [1e300]\n" + forever("l.index(1e300)"), anyBudget},
	{"mixed lists", "a, b = [1] * 1000, [1.0] * 1000\n" + forever("a == b"), anyBudget},

	{"squaring", "x = 3\n" + forever("x *= x"), "more than 1024 bits"},
	{"shifting", "x = 3\n" + forever("x <<= 500"), "more than 1024 bits"},
	{"long digits", "int('9' * 1000000)", "more than 1024 bits"},
	{"parsing", forever("int('9' * 300)"), anyBudget},
	{"slow float", forever("float('2.2250738585072011e-308')"), anyBudget},
	{"big division", huge + forever("b / c / b / c / b / c"), anyBudget},
	{"big with float", huge + forever("b * 0.5"), anyBudget},
	{"big remainder", huge + forever("b % c"), anyBudget},
	{"float remainder", forever("1e308 % 3e-308"), anyBudget},
	{"float digits", forever("'%f' % 1e308"), anyBudget},
	{"float to int", forever("int(1e308)"), anyBudget},

	{"join", megabyte + "s.join([s] * 10000)", "budget of memory"},
	{"replace", megabyte + "s.replace('a', s[:5000].upper())", anyBudget},
	{"format", megabyte + "('{0}' * 10000).format(s)", anyBudget},
	{"interpolate", megabyte + "'%(k)s' * 10000 % {'k': s}", anyBudget},
	{"separator", megabyte + "print(sep = s, *range(10000))", anyBudget},
	{"split", "s = 'a ' * 20000\n" + hoard("s.split()"), anyBudget},
	{"split limit", forever("'a b'.rsplit(None, 1 << 30)"), anyBudget},
	{"elements", megabyte + forever("s.elems()"), anyBudget},
	{"quoting", "s = '\\x01' * 100000\n" + hoard("repr(s)"), anyBudget},
	{"title", "s = 'é' * 10000\n" + forever("s.title()"), anyBudget},
	{"letters", "s = '世' * 10000\n" + forever("s.isalpha()"), anyBudget},
	{"strip", "s, t = 'é' * 10000, 'è' * 100 + 'é'\n" + forever("s.strip(t)"), anyBudget},
	{"find", megabyte + forever("'aaaaaaab' in s"), anyBudget},
	{"long name", megabyte + forever("hasattr('', s)"), anyBudget},
	{"long key", "{}['a' * 100000]", "a key or an index is larger"},
	{"printing", forever("print(1)"), "budget of steps"},

	{"print shared", shared + "str(t)", anyBudget},
	{"hash shared", shared + "{t: 1}", anyBudget},
	{"compare shared", "t = [0] * 100\nfor i in range(7): t = [t] * 100\nt == t", anyBudget},
	{"sort shared", "t = [0] * 100\nfor i in range(7): t = [t] * 100\nsorted([t, t])", anyBudget},
	{"pass shared", shared + "show(t)", anyBudget},
	{"fail shared", shared + "fail(t)", anyBudget},
	{"print deep", chain + "'%s' % t", "nested more than 100"},
	{"hash deep", chain + "set([t])", "nested more than 100"},

	{"colliding keys", colliding + "for k in keys: d[k] = 1\n" + forever("d[keys[-1]]"), anyBudget},
	{"colliding set", colliding + forever("set(keys)"), anyBudget},
	{"colliding updates", colliding + forever("d.update([(len(d) << 32, 0)])"), anyBudget},
	{"colliding functions", "{(lambda: 0): 0 for i in range(1 << 60)}", anyBudget},
	{"one bucket", "d = {i << 16: 0 for i in range(30000)}\n" + forever("d[0]"), anyBudget},
	{"few collisions", crowded + forever("d[1]"), anyBudget},
	{"few collisions with a float", crowded + "d.pop(1)\n" + forever("1.0 in d"), anyBudget},
	{"float keys", "d = {i / 64: 0 for i in range(1, 48)}\n" + forever("0 in d"), anyBudget},
	{"clear", emptied + forever("d.clear()"), anyBudget},

	{"deep brackets", strings.Repeat("[", 100_000), "excessive nesting"},
	{"deep sum", strings.Repeat("1+", 100_000) + "1", "nested more than 400"},
	{"deep calls", "tick" + strings.Repeat("()", 100_000), "nested more than 400"},
	{"deep clauses", "[1 for i in []" + strings.Repeat(" if 1", 40_000) + "]", "nested more than 400"},
	{"deep lambdas", strings.Repeat("lambda: ", 300) + "1", "nested more than 10"},
	{"many branches", "x = 0\n" + strings.Repeat("if x:x\n", 30_000) + "fail()", "fail"},
	{"dense source", "x = 0\n[" + strings.Repeat("x+x,", 60_000) + "]\nfail()", "fail"},
	{"dense lambdas", "[" + strings.Repeat("lambda:0,", 28_000) + "]\nfail()", "fail"},
	{"dense updates", "x = [0]\n" + strings.Repeat("x[0]+=1;", 30_000) + "fail()", "fail"},
	{"unknown names", numbered("a%[1]d=b%[1]d;", 15_000), "unknown name"},
	{"colliding literal", "{" + numbered("%d<<32:0,", 15_000) + "}", anyBudget},
}
