package fuzzy

import (
	"math"
	"slices"
)

// Parse reads Fuzzy Control Language in UTF-8. It checks every function block,
// and returns the first. An error is one line that begins "name:line: ".
func Parse(name, text string) (first *System, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case parseError:
			first, err = nil, r.error
		default:
			panic(r)
		}
	}()
	p := &parser{file: name}
	p.scan(text)
	first = p.functionBlock()
	for p.peek().text != "" {
		p.functionBlock()
	}
	return first, nil
}

var sections = []string{"VAR_INPUT", "VAR_OUTPUT", "FUZZIFY", "DEFUZZIFY", "RULEBLOCK", "OPTION", "END_FUNCTION_BLOCK"}

func (p *parser) functionBlock() *System {
	p.system = &System{}
	p.variables = map[string]*variable{}
	p.terms = map[termKey]*term{}
	start := p.expect("FUNCTION_BLOCK")
	p.skipTitle(start, sections)
	for {
		if t := p.peek(); t.key == "VAR" {
			p.fail(t.line, "unsupported block VAR: there are no local variables")
		}
		switch t := p.expect(sections...); t.key {
		case "VAR_INPUT":
			p.declarations(&p.system.inputs, false)
		case "VAR_OUTPUT":
			p.declarations(&p.system.outputs, true)
		case "FUZZIFY", "DEFUZZIFY":
			p.definition(t)
		case "RULEBLOCK":
			p.ruleBlock(t)
		case "OPTION": // the standard leaves its contents to each vendor
			for p.peek().text != "" && p.peek().key != "END_OPTION" {
				p.next()
			}
			p.expect("END_OPTION")
		default:
			if len(p.system.outputs) == 0 {
				p.fail(start.line, "this function block has no VAR_OUTPUT")
			}
			p.prepareOutputs()
			p.accept(";")
			return p.system
		}
	}
}

// skipTitle skips a block's name, which may be absent or several words, up to the block's contents.
func (p *parser) skipTitle(start token, contents []string) {
	if t := p.peek(); t.isWord() && !slices.Contains(contents, t.key) && slices.Contains(contents, p.second().key) {
		p.next() // perhaps on a line of its own
	}
	for t := p.peek(); t.line == start.line && t.text != "" && !slices.Contains(contents, t.key); t = p.peek() {
		p.next()
	}
}

func (p *parser) declarations(list *[]*variable, outputs bool) {
	for !p.accept("END_VAR") {
		first := len(*list)
		for more := true; more; more = p.accept(",") {
			if slices.Contains(sections, p.peek().key) {
				p.unexpected("END_VAR")
			}
			t := p.word("a variable's name or END_VAR")
			if earlier := p.variables[t.key]; earlier != nil {
				p.fail(t.line, "%.60q is already declared on line %d", t.text, earlier.line)
			}
			v := &variable{name: t.text, line: t.line, isOutput: outputs, low: math.Inf(-1), high: math.Inf(1), fallback: math.NaN()}
			p.variables[t.key] = v
			*list = append(*list, v)
		}
		p.expect(":")
		choice(p, "type", map[string]bool{"REAL": true, "LREAL": true, "INT": true})
		var initial float64
		if p.accept(":=") {
			initial = p.number()
		}
		p.accept(";")
		for _, v := range (*list)[first:] {
			v.initial = initial
		}
		if p.peek().key == "RANGE" && p.second().key == ":=" { // jFuzzyLogic allows it here
			p.next()
			p.span((*list)[first:]...)
			p.accept(";")
		}
	}
}

func (p *parser) variable() *variable {
	t := p.word("a variable's name")
	v := p.variables[t.key]
	if v == nil {
		p.fail(t.line, "undeclared variable %.60q%s", t.text, hint(t, append(p.system.Inputs(), p.system.Outputs()...)))
	}
	return v
}

// definition reads a FUZZIFY or DEFUZZIFY block.
func (p *parser) definition(start token) {
	v := p.variable()
	end := "END_" + start.key
	entries := []string{"TERM", "RANGE", "LOCK", "ENABLED", end}
	switch {
	case v.isOutput != (start.key == "DEFUZZIFY"):
		p.fail(start.line, "%s does not suit %q: FUZZIFY is for inputs, and DEFUZZIFY for outputs", start.key, v.name)
	case len(v.terms) > 0:
		p.fail(start.line, "%q already has terms, from line %d", v.name, v.terms[0].line)
	case v.isOutput:
		entries = slices.Insert(entries, 2, "METHOD", "ACCU", "DEFAULT")
	}
	v.line = start.line
	given := map[string]int{}
	for t := p.expect(entries...); t.key != end; t = p.expect(entries...) {
		if t.key != "TERM" {
			p.once(t, given)
		}
		switch t.key {
		case "TERM":
			p.term(v)
		case "RANGE":
			p.span(v)
		case "METHOD":
			p.colon()
			v.method = choice(p, "METHOD", methods)
		case "ACCU":
			v.accumulate = p.operator(t, accumulations)
		case "DEFAULT":
			p.fallback(v)
		case "LOCK":
			p.locks(v)
		case "ENABLED":
			p.enabled()
		}
		p.accept(";")
	}
}

func (p *parser) once(t token, given map[string]int) {
	if line, again := given[t.key]; again {
		p.fail(t.line, "%s is already given on line %d", t.key, line)
	}
	given[t.key] = t.line
}

func (p *parser) operator(setting token, table map[string]operator) operator {
	p.colon()
	if p.peek().key == ";" || p.accept("NONE") {
		return 0
	}
	return choice(p, setting.key+" method", table)
}

func (p *parser) span(variables ...*variable) {
	p.colon()
	line := p.expect("(").line
	low := p.numberOrInf()
	p.expect("..")
	high := p.numberOrInf()
	p.expect(")")
	if low >= high {
		p.fail(line, "a RANGE must rise, and this runs from %g to %g", low, high)
	}
	for _, v := range variables {
		v.low, v.high = low, high
	}
}

// fallback reads a value, NC, or fuzzylite's "value | NC".
func (p *parser) fallback(v *variable) {
	p.colon()
	switch {
	case p.accept("NC"):
		v.keepsLast = true
		return
	case p.accept("NAN"):
	case p.atNumber():
		v.fallback = p.number()
	default:
		p.unexpected("a number, NC or nan")
	}
	if p.accept("|") {
		p.expect("NC")
		v.keepsLast = true
		v.initial = v.fallback
	}
}

func (p *parser) locks(v *variable) {
	p.colon()
	for more := true; more; more = p.accept("|") {
		if p.expect("RANGE", "PREVIOUS").key == "RANGE" {
			v.clamped = true
		} else {
			v.keepsLast = true
		}
	}
}

func (p *parser) enabled() {
	p.colon()
	if t := p.expect("TRUE", "FALSE"); t.key == "FALSE" {
		p.fail(t.line, "unsupported ENABLED : FALSE; put the block in a comment")
	}
}
