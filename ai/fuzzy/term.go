package fuzzy

import (
	"slices"
	"strings"
)

// term reads what follows TERM.
func (p *parser) term(v *variable) {
	name := p.word("a term's name")
	if earlier := p.terms[termKey{v, name.key}]; earlier != nil {
		p.fail(name.line, "%q already has a term %.60q, on line %d", v.name, name.text, earlier.line)
	}
	p.colon()
	t := &term{name: name.text, line: name.line, index: p.system.terms}
	switch {
	case p.peek().key == "(":
		t.shape = p.pointList()
	case p.atNumber():
		t.shape = singleton(p.number())
	case p.peek().isWord():
		t.shape = p.namedShape()
	default:
		p.unexpected("points, a number or a shape's name")
	}
	p.system.terms++
	p.terms[termKey{v, name.key}] = t
	v.terms = append(v.terms, t)
}

func (p *parser) pointList() shape {
	var points polyline
	for p.peek().key == "(" {
		line := p.next().line
		x := p.number()
		p.expect(",")
		y := p.fraction("degree of membership")
		p.expect(")")
		p.accept(",")
		if n := len(points); n > 0 && x < points[n-1].x {
			p.fail(line, "points go from left to right, but %g follows %g", x, points[n-1].x)
		}
		points = append(points, point{x, y})
	}
	return piecewiseLinear(points...)
}

func (p *parser) namedShape() shape {
	name := p.peek()
	if name.key == "FUNCTION" || name.key == "LINEAR" {
		p.fail(name.line, "unsupported shape %q: a term cannot be a formula; use points or a singleton", name.text)
	}
	family := choice(p, "shape", namedShapes)
	if name.key == "COSINE" && name.text != "Cosine" {
		family = jFuzzyCosine
	}
	number := p.number
	if strings.HasPrefix(name.key, "TR") { // only triangles and trapezoids may reach to infinity
		number = p.numberOrInf
	}
	var numbers []float64
	for p.atNumber() && len(numbers) < family.count() {
		numbers = append(numbers, number())
	}
	if len(numbers) < family.count() {
		p.fail(name.line, "%s takes %d numbers with spaces between: %s", name.text, family.count(), family.numbers)
	}
	s, ok := family.build(numbers)
	if !ok {
		p.fail(name.line, "%s needs %s", name.text, family.needs)
	}
	if p.atNumber() {
		if slices.Contains(shortNames, name.key) {
			p.fail(name.line, "%s takes only %d numbers: %s", name.text, family.count(), family.numbers)
		}
		s = s.scaled(p.fraction("shape's height"))
	}
	return s
}
