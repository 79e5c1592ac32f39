package sandbox

import "regexp"

// mistake is a pattern that gives a common mistake away, with what to do instead.
type mistake struct {
	pattern *regexp.Regexp
	advice  string
}

// adviceFor returns the advice of the first mistake that a text matches, in brackets, or else nothing.
func adviceFor(text string, mistakes []mistake) string {
	for _, m := range mistakes {
		if m.pattern.MatchString(text) {
			return " (" + m.advice + ")"
		}
	}
	return ""
}

// pythonHabits are lines that belong to Python or another language, with what to write instead.
var pythonHabits = []mistake{
	{regexp.MustCompile(`^\s*(import|from)\s`), `Starlark has no import: use load("file.star", "name")`},
	{regexp.MustCompile(`^\s*class\s`), "Starlark has no classes: use functions, dicts and components"},
	{regexp.MustCompile(`^\s*(try|except|finally|raise|assert)\b`), `Starlark has no exceptions: test with if, and stop with fail("why")`},
	{regexp.MustCompile(`^\s*(global|nonlocal)\s`), stateAdvice},
	{regexp.MustCompile(`^\s*del\s`), "Starlark has no del: use pop"},
	{regexp.MustCompile(`^\s*@`), "Starlark has no decorators: pass the function as an argument"},
	{regexp.MustCompile(`[\s(\[{,=+]f["']`), `Starlark has no f-strings: use "{}".format(x) or "%s" % x`},
	{regexp.MustCompile(`\sis\s+(not|None|True|False)\b`), `Starlark has no "is": use == or !=`},
	{regexp.MustCompile(`[\w)\]]\s*\*\*`), "Starlark has no ** operator: use x * x, or math.pow(x, y)"},
	{regexp.MustCompile(`\w\([^\[\]{}]*\sfor\s.*\sin\s`), "Starlark has no generators: put [ ] around it"},
	{regexp.MustCompile(`^\s*def\s.*(\([^)=]*\w\s*:\s*\w|->)`), "Starlark has no type annotations"},
	{regexp.MustCompile(`\{[^:{}]+,[^:{}]+\}`), "Starlark has no set literals: use set([a, b])"},
	{regexp.MustCompile(`^[^"']*[“”‘’]`), `use straight quotes, " or '`},
	{regexp.MustCompile(`^\s*(//|--|/\*)`), "a comment begins with #"},
	{regexp.MustCompile(`^\s*else\s+if\b`), "write elif"},
	{regexp.MustCompile(`&&|\|\||[\s(]![\w(]`), "write and, or and not"},
	{regexp.MustCompile(`\w(\+\+|--)\s*$`), "write += 1 or -= 1"},
	{regexp.MustCompile(`^\s*(if|elif|while)\s[^(=]*[\w\s]=[^=]`), "compare with =="},
	{regexp.MustCompile(`^\s*(def|if|elif|else|for|while)\b[^:]*[\w)\]]\s*$`), "the line should end with a colon"},
}

// runTimeMistakes are those of Starlark's messages that do not say what to do.
var runTimeMistakes = []mistake{
	{regexp.MustCompile(`^NoneType has no \.|field of NoneType$`), "the value before the dot is None, as a component is on an entity that lacks it: test it with if, or add it first"},
	{regexp.MustCompile(`^builtin_function_or_method has no \.`), "the name before the dot is a function, so call it with ( )"},
	{regexp.MustCompile(`^unknown binary op: .*function|^.*function.* not implemented$`), "one side is a function, so call it with ( )"},
	{regexp.MustCompile(`^unknown conversion %[-+.\d]|^format spec features`), `a format has no width or precision: use "%s" % round(x, 1)`},
	{regexp.MustCompile(`^string value is not iterable`), "use text.elems()"},
	{regexp.MustCompile(`^unknown binary op: (string \+ (int|float)|(int|float) \+ string)`), "convert the number with str"},
}

// foreignNames are names from other languages, with what a script uses instead.
var foreignNames = map[string]string{
	"nil":        "None",
	"null":       "None",
	"isinstance": `type(x) == "int"`,
	"map":        "[f(x) for x in xs]",
	"filter":     "[x for x in xs if f(x)]",
	"pow":        "math.pow",
	"sqrt":       "math.sqrt",
	"sin":        "math.sin",
	"cos":        "math.cos",
	"pi":         "math.pi",
	"floor":      "math.floor",
	"ceil":       "math.ceil",
}
