package fuzzy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// maxDepth limits the nesting of parentheses, and so the recursion.
const maxDepth = 100

type ruleBlock struct {
	and, or, activate, accumulate operator
	accumulateLine                int
}

type rule struct {
	text        string
	block       *ruleBlock
	condition   *condition
	conclusions []conclusion
}

// A condition is a term's degree, or parts joined by AND or OR, or else always true.
type condition struct {
	term   *term
	parts  []*condition
	either bool
	hedges []hedge
}

type conclusion struct {
	output *variable
	term   *term
	hedges []hedge
	weight float64
	cut    int
}

var ruleBlockEntries = []string{"RULE", "AND", "OR", "ACT", "ACCU", "ENABLED", "END_RULEBLOCK"}

func (p *parser) ruleBlock(start token) {
	p.skipTitle(start, ruleBlockEntries)
	b := &ruleBlock{}
	given := map[string]int{}
	for t := p.expect(ruleBlockEntries...); t.key != "END_RULEBLOCK"; t = p.expect(ruleBlockEntries...) {
		if t.key != "RULE" {
			p.once(t, given)
		}
		switch t.key {
		case "RULE":
			p.rule(b)
		case "AND":
			b.and = p.operator(t, conjunctions)
		case "OR":
			b.or = p.operator(t, disjunctions)
		case "ACT":
			b.activate = p.operator(t, activations)
		case "ACCU":
			b.accumulate = p.operator(t, accumulations)
			b.accumulateLine = t.line
		case "ENABLED":
			p.enabled()
		}
		p.accept(";")
	}
	b.and = cmp.Or(b.and, cmp.Or(b.or, maximum).dual())
	b.or = cmp.Or(b.or, b.and.dual())
	b.activate = cmp.Or(b.activate, minimum)
}

// A ruleReader parses one rule, and records its text in the canonical spelling.
type ruleReader struct {
	*parser
	words []string
}

func (p *parser) rule(b *ruleBlock) {
	if p.peek().isWord() && p.peek().key != "IF" {
		p.next() // its number or name
	}
	p.expect(":")
	r := &ruleReader{parser: p}
	r.record(p.expect("IF").key)
	condition := r.joined("OR", 0)
	r.record(p.expect("AND", "OR", "THEN").key)
	conclusions := r.conclusions()
	text := strings.NewReplacer("( ", "(", " )", ")", " ,", ",").Replace(strings.Join(r.words, " "))
	p.system.rules = append(p.system.rules, rule{text, b, condition, conclusions})
}

func (r *ruleReader) record(words ...string) { r.words = append(r.words, words...) }

// joined reads parts with OR between them, or with AND, which binds more tightly.
func (r *ruleReader) joined(by string, depth int) *condition {
	c := &condition{either: by == "OR"}
	for {
		if c.either {
			c.parts = append(c.parts, r.joined("AND", depth))
		} else {
			c.parts = append(c.parts, r.factor(depth))
		}
		if !r.accept(by) {
			break
		}
		r.record(by)
	}
	if len(c.parts) == 1 {
		return c.parts[0]
	}
	return c
}

func (r *ruleReader) factor(depth int) *condition {
	if depth > maxDepth {
		r.fail(r.peek().line, "a condition is nested more than %d deep", maxDepth)
	}
	switch {
	case r.accept("NOT"):
		r.record("NOT")
		return &condition{parts: []*condition{r.factor(depth + 1)}, hedges: []hedge{hedges["NOT"]}}
	case r.accept("("):
		r.record("(")
		c := r.joined("OR", depth+1)
		r.record(r.expect(")").key)
		return c
	}
	v := r.subject()
	c := &condition{hedges: r.hedges(v)}
	if r.terms[termKey{v, "ANY"}] == nil && r.accept("ANY") {
		r.record("ANY")
	} else {
		c.term = r.termOf(v)
	}
	return c
}

func (r *ruleReader) subject() *variable {
	v := r.variable()
	r.record(v.name, r.expect("IS").key)
	return v
}

func (r *ruleReader) hedges(v *variable) (list []hedge) {
	for hedges[r.peek().key] != nil {
		// A term may have a hedge's name, such as "seldom". What follows tells them apart.
		after := r.second().key
		if r.terms[termKey{v, r.peek().key}] != nil && r.terms[termKey{v, after}] == nil && hedges[after] == nil {
			break
		}
		key := r.next().key
		r.record(key)
		list = append(list, hedges[key])
	}
	return list
}

func (r *ruleReader) termOf(v *variable) *term {
	name := r.word("a term's name")
	t := r.terms[termKey{v, name.key}]
	if len(v.terms) == 0 {
		r.fail(name.line, "%q has no terms yet: its FUZZIFY or DEFUZZIFY block must come before the rules", v.name)
	}
	if t == nil {
		var known []string
		for _, t := range v.terms {
			known = append(known, t.name)
		}
		r.fail(name.line, "%q has no term %.60q%s", v.name, name.text, hint(name, known))
	}
	r.record(t.name)
	return t
}

// conclusions reads what follows THEN. A lone weight at the end is the whole rule's.
func (r *ruleReader) conclusions() (list []conclusion) {
	for weights := 0; ; r.record(",") {
		line := r.peek().line
		recorded := len(r.words)
		c := conclusion{output: r.subject(), weight: 1}
		if !c.output.isOutput {
			r.fail(line, "%q is an input, so a rule cannot conclude it", c.output.name)
		}
		c.hedges = r.hedges(c.output)
		if slices.Contains(r.words[recorded:], "NOT") {
			r.fail(line, "unsupported NOT after THEN; give %q a term for the opposite", c.output.name)
		}
		c.term = r.termOf(c.output)
		weighted := r.accept("WITH")
		if weighted {
			c.weight = r.fraction("weight")
			weights++
			r.record("WITH", strconv.FormatFloat(c.weight, 'g', -1, 64))
		}
		list = append(list, c)
		// Without a semicolon, AND may also begin the block's next entry.
		if r.second().key != ":" && r.accept(",", "AND") {
			continue
		}
		if weighted && weights == 1 {
			for i := range list {
				list[i].weight = c.weight
			}
		}
		return list
	}
}
