package fuzzy

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxMagnitude keeps the product of a few numbers finite.
const maxMagnitude = 1e30

// A parser is a recursive descent parser. At the first error it panics with a parseError, which Parse recovers.
type parser struct {
	file   string
	tokens []token

	system    *System
	variables map[string]*variable // by key
	terms     map[termKey]*term
}

type termKey struct {
	of  *variable
	key string
}

type parseError struct{ error }

func (p *parser) fail(line int, format string, args ...any) {
	panic(parseError{fmt.Errorf("%s:%d: %s", p.file, line, fmt.Sprintf(format, args...))})
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) second() token { return p.tokens[min(1, len(p.tokens)-1)] }

func (p *parser) next() token {
	t := p.tokens[0]
	if len(p.tokens) > 1 {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *parser) accept(keys ...string) bool {
	found := slices.Contains(keys, p.peek().key)
	if found {
		p.next()
	}
	return found
}

// expect consumes a token that must be one of the keys.
func (p *parser) expect(keys ...string) token {
	t := p.peek()
	if !p.accept(keys...) {
		wanted := keys[len(keys)-1]
		switch {
		case len(keys) > 1:
			wanted = strings.Join(keys[:len(keys)-1], ", ") + " or " + wanted
		case len(wanted) == 1 || wanted == "..":
			wanted = strconv.Quote(wanted)
		}
		p.unexpected(wanted)
	}
	return t
}

func (p *parser) unexpected(wanted string) {
	t := p.peek()
	if t.text == "" {
		p.fail(t.line, "expected %s, but the file ends", wanted)
	}
	p.fail(t.line, "expected %s, not %.60q", wanted, t.text)
}

// colon accepts ":" or ":=". The standard has one for methods and one for values, and people mix them up.
func (p *parser) colon() {
	if !p.accept(":=", ":") {
		p.unexpected(`":" or ":="`)
	}
}

func (p *parser) word(what string) token {
	if !p.peek().isWord() {
		p.unexpected(what)
	}
	return p.next()
}

func (p *parser) atNumber() bool {
	key := p.peek().key
	return key == "-" || key == "+" || key == "INF" || key != "" && numeral.FindString(key) == key
}

// numberOrInf reads a number that may be infinite.
func (p *parser) numberOrInf() float64 {
	sign := 1.0
	if p.accept("-") {
		sign = -1
	} else {
		p.accept("+")
	}
	if p.accept("INF") {
		return math.Inf(int(sign))
	}
	t := p.peek()
	if t.text == "" || numeral.FindString(t.text) != t.text {
		p.unexpected("a number")
	}
	x, err := strconv.ParseFloat(strings.ReplaceAll(t.text, "_", ""), 64)
	if err != nil || x > maxMagnitude || x != 0 && x < 1/maxMagnitude {
		p.fail(t.line, "%.60s is not between %g and %g in size", t.text, 1/maxMagnitude, maxMagnitude)
	}
	p.next()
	return sign * x
}

func (p *parser) number() float64 {
	line := p.peek().line
	x := p.numberOrInf()
	if math.IsInf(x, 0) {
		p.fail(line, "expected a finite number")
	}
	return x
}

func (p *parser) fraction(what string) float64 {
	line := p.peek().line
	x := p.number()
	if x < 0 || x > 1 {
		p.fail(line, "a %s runs from 0 to 1, and this is %g", what, x)
	}
	return x
}

// choice reads a word that must be one of a table's keys, and returns its value.
func choice[T any](p *parser, what string, table map[string]T) T {
	t := p.word("the name of the " + what)
	value, ok := table[t.key]
	if !ok {
		p.fail(t.line, "unsupported %s %.60q%s", what, t.text, hint(t, slices.Sorted(maps.Keys(table))))
	}
	return value
}

// hint suggests the known name with a small edit distance, or else lists all of them.
func hint(t token, known []string) string {
	const maxNameLength, maxListed = 60, 24
	best, bestDistance := "", 2+len(t.key)/4
	for _, name := range known {
		if max(len(name), len(t.key)) > maxNameLength {
			continue
		}
		if d := levenshtein.ComputeDistance(t.key, strings.ToUpper(name)); d < bestDistance {
			best, bestDistance = name, d
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf(" (did you mean %q?)", best)
	case len(known) == 0 || len(known) > maxListed:
		return ""
	}
	return " (choose from " + strings.Join(known, ", ") + ")"
}
