package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

const mainFile = "scripts/main.star"

func tickBudget() *Budget { return &Budget{Steps: 1_000_000, Bytes: 16 << 20} }
func loadBudget() *Budget { return &Budget{Steps: 20_000_000, Bytes: 64 << 20} }

// folder returns a mod with a main file, and further files given as a name and then a text.
func folder(main string, others ...string) fstest.MapFS {
	files := fstest.MapFS{mainFile: {Data: []byte(main)}}
	for pair := range slices.Chunk(others, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

func builtin(name string, f func(starlark.Tuple) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return f(args)
	})
}

// play loads a mod, and calls its function tick if it has one, and then each function that it passed to keep.
func play(files fstest.MapFS, loading, ticking *Budget) (printed []string, err error) {
	m := New(func(text string) { printed = append(printed, text) })
	var kept []starlark.Value
	predeclared := starlark.StringDict{
		"keep": builtin("keep", func(args starlark.Tuple) (starlark.Value, error) {
			kept = append(kept, args...)
			return starlark.None, nil
		}),
		"nested": builtin("nested", func(args starlark.Tuple) (starlark.Value, error) {
			return m.Call(tickBudget(), args[0].(starlark.Callable), args[1:]...)
		}),
		"show": builtin("show", func(args starlark.Tuple) (starlark.Value, error) {
			if err := m.ChargeValue(args); err != nil {
				return nil, err
			}
			return starlark.String(args.String()), nil
		}),
		"careless": builtin("careless", func(args starlark.Tuple) (starlark.Value, error) {
			_, _ = m.Call(tickBudget(), args[0].(starlark.Callable))
			return starlark.None, nil
		}),
	}
	globals, err := m.Load(files, []string{mainFile}, predeclared, loading)
	if err != nil {
		return printed, err
	}
	for _, v := range append([]starlark.Value{globals[mainFile]["tick"]}, kept...) {
		if f, ok := v.(starlark.Callable); ok && err == nil {
			_, err = m.Call(ticking, f)
		}
	}
	return printed, err
}

func TestAnErrorGivesTheLineAndTheCallers(t *testing.T) {
	_, err := play(folder("load('lib.star', 'spin')\ndef tick():\n  nested(spin, 3)\n",
		"scripts/lib.star", "def spin(n):\n  if n == 0:\n    return 1 // n\n  spin(n - 1)\n"), loadBudget(), tickBudget())
	want := "scripts/lib.star:3: floored division by zero\n  in spin, called at scripts/lib.star:4\n  in spin, called at scripts/main.star:3"
	if err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	others := []string{
		"scripts/library.star", "value = 1\n_hidden = 2",
		"scripts/cycle.star", "load('main.star', 'x')",
		"scripts/broken.star", "\nx = 1 // 0",
		"secret.star", "x = 1",
	}
	for source, want := range map[string]string{
		"\nkepe(1)":                       `main.star:2: unknown name "kepe" (did you mean "keep"?)`,
		"MAX_SPEED = 1\nprint(MAX_SPED)":  `main.star:2: unknown name "MAX_SPED" (did you mean "MAX_SPEED"?)`,
		"x = true":                        `(did you mean "True"?)`,
		"print(x)\nx = 1":                 "main.star:1: x is not defined here",
		"[].apend(1)":                     "did you mean .append?",
		"def f(speed): pass\nf(sped = 1)": `main.star:2: function f got an unknown keyword argument "sped" (did you mean "speed"?)`,
		"def f(a): pass\n\nf()":           "main.star:3: function f missing 1 argument (a)",
		"sorted([], revers = True)":       `(did you mean "reverse"?)`,
		"break":                           "main.star:1: break not in a loop",
		"f() = 1":                         "main.star:1: only a variable",
		"a, b += 1":                       "main.star:1: += needs a variable",
		"set().difference()":              "main.star:1: difference: got 0 arguments, want 1",

		"import math":                  "has no import",
		"class A:\n  pass":             "has no classes",
		"try:\n  pass":                 "has no exceptions",
		"x = f'{1}'":                   "has no f-strings",
		"x = 1 is None":                `has no "is"`,
		"x = 2 ** 3":                   "has no ** operator",
		"x = any(i for i in range(3))": "has no generators",
		"def f():\n  global x":         stateAdvice,

		"def f(x: int): pass":              "has no type annotations",
		"x = {1, 2}":                       "has no set literals",
		"print(“a”)":                       "use straight quotes",
		"// note":                          "a comment begins with #",
		"if 1: pass\nelse if 2: pass":      "write elif",
		"x = 1 && 2":                       "write and, or and not",
		"x = 1\r\ny = # none\r\n\r\nz = 2": "main.star:2: got newline",
		"x = 1\ny =":                       "main.star:2: ",
		"if x = 1: pass":                   "compare with ==",
		"len + 1":                          "one side is a function",
		"len > 1":                          "one side is a function",
		"x++":                              "write += 1",
		"def f()\n  pass":                  "main.star:1: got newline, want ':' (the line should end with a colon)",
		"x = nil":                          `unknown name "nil" (use None)`,
		"None.fuel":                        "the value before the dot is None",
		"x = None\nx.fuel = 1":             "the value before the dot is None",
		"len.of":                           "is a function",
		"'%.1f' % 1.5":                     "round(x, 1)",
		"'{:.1f}'.format(1.5)":             "round(x, 1)",
		"for c in 'ab': pass":              "use text.elems()",
		"'a' + 1":                          "convert the number with str",
		"round('a')":                       "round: got string, want number",
		"round(1.5, 99)":                   "ndigits must be from 0 to 15",
		"round(float('nan'))":              "NaN",
		"sum(['a'])":                       "sum: unknown binary op",
		"sum(range(1 << 40))":              errSteps.Error(),
		"sum([[0] * 9999] * 9999, [])":     errMemory.Error(),

		"seen = []\ndef tick():\n  seen.append(1)":                      "main.star:3: append: cannot append to frozen list: " + stateAdvice,
		"seen = {1: [{}]}\ndef tick():\n  seen[1][0][2] = 3":            "frozen dict or set: " + stateAdvice,
		"n = 0\ndef tick():\n  n += 1":                                  stateAdvice,
		"def tick(seen = []):\n  seen += [1]":                           stateAdvice,
		"def f():\n  s = set()\n  return lambda: s.add(1)\ntick = f()":  stateAdvice,
		"def f():\n  s = []\n  keep(lambda: s.append(1))\nf()":          stateAdvice,
		"def f():\n  s = []\n  def g(): s.append(g)\n  keep(g)\nf()":    stateAdvice,
		"t = ()\nfor i in range(60): t = (t, t)":                        "main.star: t " + errSteps.Error(),
		"keep([1].pop)":                                                 "frozen list",
		"def f():\n  def g(): return g\n  return [g]\nheld = f()":       "main.star: held cannot be frozen",
		"def tick():\n  x = 0\n  while True:\n    pass":                 "main.star:3: " + errSteps.Error(),
		"def tick():\n  x = 0\n  while 1:\n    pass":                    "main.star:3: " + errSteps.Error(),
		"def spin():\n  while True: pass\ndef tick():\n careless(spin)": "main.star:4: " + errSteps.Error(),
		"def tick():\n  x = 'a' * 1000000000":                           "main.star:2: " + errMemory.Error(),
		"def tick():\n  tick()":                                         "calls are nested more than 200 deep",

		"load('libary.star', 'value')":   `main.star:1: cannot load "libary.star": unknown script "libary.star" (did you mean "library.star"?)`,
		"load('library.star', 'valeu')":  "did you mean value?",
		"load('library.star', h = '$+')": "not found",
		"load('../secret.star', 'x')":    "outside the mod's scripts folder",
		`load('..\\secret.star', 'x')`:   "outside the mod's scripts folder",
		"load('/secret.star', 'x')":      "outside the mod's scripts folder",
		"load('C:/secret.star', 'x')":    "outside the mod's scripts folder",
		"load('cycle.star', 'x')":        "cycle: scripts/main.star, scripts/cycle.star, scripts/main.star",
		"load('broken.star', 'x')":       "scripts/broken.star:2: floored division by zero\n  in scripts/broken.star, loaded at scripts/main.star:1",

		"#" + strings.Repeat(" ", maxSourceBytes): "scripts/main.star: larger than the limit of 256 KB",
	} {
		_, err := play(folder(source, others...), tickBudget(), tickBudget())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %s", source, err, want)
		}
	}
}

func TestEachFileRunsOnce(t *testing.T) {
	files := folder("load('parts/a.star', 'a')\nload('Shared.star', 'n')\ntotal = a + n",
		"scripts/parts/a.star", "load('../shared.star', 'n')\na = n * 2",
		"scripts/shared.star", "print('ran')\nn = 1")
	var printed []string
	m := New(func(text string) { printed = append(printed, text) })
	globals, err := m.Load(files, []string{mainFile, "scripts/shared.star"}, nil, loadBudget())
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(printed, slices.Sorted(maps.Keys(globals)), globals[mainFile])
	if want := "[scripts/shared.star:1: ran] [scripts/main.star scripts/parts/a.star scripts/shared.star] {total: 3}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFilesLoadAsEditorsSaveThem(t *testing.T) {
	const text = "def tick():\n\tif True:\n\t\tprint('café')\n"
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, source := range []string{text, "\ufeff" + text, string(wide), strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "é", "\xe9")} {
		printed, err := play(folder(source), loadBudget(), tickBudget())
		if err != nil || !slices.Equal(printed, []string{"scripts/main.star:3: café"}) {
			t.Errorf("%q printed %q, with error %v", source, printed, err)
		}
	}
}

func TestPrintingIsBounded(t *testing.T) {
	printed, err := play(folder("def tick():\n  while True: print('\\x1b' + 'a' * 3000)"), loadBudget(), tickBudget())
	if err == nil || len(printed) > 1000 || len(printed[0]) > maxTextBytes+40 || strings.Contains(printed[0], "\x1b") {
		t.Errorf("printed %d lines like %q, with error %v", len(printed), printed[0], err)
	}
}

func TestCallsShareABudgetAndAMachineWorksAfterRunningOut(t *testing.T) {
	m := New(nil)
	pay := builtin("pay", func(starlark.Tuple) (starlark.Value, error) { return starlark.String(m.Where()), m.Charge(400, 7) })
	globals, err := m.Load(folder("def tick():\n  'Does a thing.'\n  return '' + pay()"), []string{mainFile}, starlark.StringDict{"pay": pay}, loadBudget())
	if err != nil {
		t.Fatal(err)
	}
	tick := globals[mainFile]["tick"].(*starlark.Function)
	b := &Budget{Steps: 1000, Bytes: 1000}
	for range 2 {
		if at, err := m.Call(b, tick); err != nil || at != starlark.String("scripts/main.star:3") {
			t.Fatalf("got %v, %v", at, err)
		}
	}
	if _, err := m.Call(b, tick); !errors.Is(err, errSteps) || b.Steps != 0 || b.Bytes >= 1000-14 {
		t.Errorf("the third call left %+v, with error %v", b, err)
	}
	if _, err := m.Call(tickBudget(), tick); err != nil || len(m.operands) > 0 || tick.Doc() != "Does a thing." {
		t.Errorf("afterwards: error %v, operands %v, doc %q", err, m.operands, tick.Doc())
	}
}

func TestOrdinaryWorkFitsATickAndCostsTheSameEachTime(t *testing.T) {
	const source = `
def tick():
  grid = {}
  for i in range(2000):
    grid[(i % 50, i // 50)] = "a name with number %d" % i
  names = set(grid.values())
  seen = set()
  for i in range(2000):
    seen.add(i)
    seen.discard(i - 100)
  total = 0.0
  for name in sorted(list(names)[:500], key = len):
    total += min(len(name), 20.5) + float("0.5")
  return ", ".join([n.upper() for n in names])
`
	var left [2]Budget
	for i := range left {
		left[i] = *tickBudget()
		if _, err := play(folder(source), loadBudget(), &left[i]); err != nil {
			t.Fatal(err)
		}
	}
	if left[0] != left[1] || left[0].Steps < tickBudget().Steps/2 {
		t.Errorf("the two runs left %+v", left)
	}
}

// record is a value of another package: it has fields that can be set, and it adds to anything.
type record struct {
	starlark.NoneType
	fields starlark.StringDict
}

func (r *record) Type() string                             { return "record" }
func (r *record) String() string                           { return "record" }
func (r *record) AttrNames() []string                      { return r.fields.Keys() }
func (r *record) Attr(name string) (starlark.Value, error) { return r.fields[name], nil }
func (r *record) Iterate() starlark.Iterator {
	return starlark.Tuple{starlark.MakeInt(2), starlark.Float(1)}.Iterate()
}
func (r *record) SetField(name string, v starlark.Value) error {
	r.fields[name] = v
	return nil
}

func (r *record) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	return starlark.String(fmt.Sprint(op, y.Type(), side)), nil
}

func newRecord() *record {
	return &record{fields: starlark.StringDict{"x": starlark.Float(1), "v": starlark.Float(2), "count": starlark.MakeInt(3)}}
}

func BenchmarkUpdating200Entities(b *testing.B) {
	const source = `
def tick(entities, dt):
  for e in entities:
    e.v -= 9.8 * dt
    e.x += e.v * dt
    if e.x < 0 and e.v < 0:
      e.v = -e.v * 0.9
    e.count = (e.count + 1) % 60
    e.v = max(min(e.v, 50), -50)
    if e.count == 0 or e.x * e.x + e.v * e.v > 10000:
      e.x = 1.0
`
	var entities starlark.Tuple
	for range 200 {
		entities = append(entities, newRecord())
	}
	args := starlark.Tuple{entities, starlark.Float(1.0 / 60)}
	b.Run("sandbox", func(b *testing.B) {
		m := New(nil)
		globals, err := m.Load(folder(source), []string{mainFile}, nil, loadBudget())
		for err == nil && b.Loop() {
			_, err = m.Call(tickBudget(), globals[mainFile]["tick"].(starlark.Callable), args...)
		}
		if err != nil {
			b.Fatal(err)
		}
	})
	b.Run("plain", func(b *testing.B) {
		thread := new(starlark.Thread)
		globals, err := starlark.ExecFileOptions(&dialect, thread, mainFile, source, nil)
		for err == nil && b.Loop() {
			_, err = starlark.Call(thread, globals["tick"], args, nil)
		}
		if err != nil {
			b.Fatal(err)
		}
	})
}
