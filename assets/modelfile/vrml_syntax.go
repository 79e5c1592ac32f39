package modelfile

import (
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/geom"
)

const (
	maxVRMLNodes  = 1_000_000 // in the file, and again once each USE is written out
	maxVRMLValues = 32_000_000
	maxVRMLDepth  = 500
)

// vrmlNode is a node of any kind. The syntax alone tells where each field ends, so unknown kinds need no care.
type vrmlNode struct {
	kind   string
	line   int
	fields []vrmlField
}

type vrmlField struct {
	name    string
	numbers []float32 // TRUE is 1; every index within the limits is exact
	texts   []string
	nodes   []*vrmlNode
}

type vrmlParser struct {
	*lexer
	defined map[string]*vrmlNode
	items   int // nodes, fields and strings so far
	values  int
	depth   int
}

// parseVRML returns a group of the file's nodes.
func parseVRML(where, text string) (*vrmlNode, error) {
	p := vrmlParser{lexer: newLexer(where, text, "#", true), defined: map[string]*vrmlNode{}}
	top := vrmlField{name: "children"}
	for p.ahead != "" {
		if !p.skipDeclaration() {
			p.node(&top)
		}
	}
	return &vrmlNode{"Group", 1, []vrmlField{top}}, p.err
}

func (p *vrmlParser) count() {
	p.items++
	if p.items > maxVRMLNodes {
		p.fail("more than the limit of %d nodes and fields", maxVRMLNodes)
	}
}

// skipDeclaration passes over a prototype or a route, if one is next.
func (p *vrmlParser) skipDeclaration() bool {
	switch p.ahead {
	case "PROTO", "EXTERNPROTO":
		external := p.next() == "EXTERNPROTO"
		p.next()
		p.skipBlock("[", "]")
		switch {
		case !external:
			p.skipBlock("{", "}")
		case p.ahead == "[":
			p.skipBlock("[", "]")
		default:
			p.text()
		}
	case "ROUTE":
		for p.until("TO") {
			p.next()
		}
		for strings.HasSuffix(p.next(), ".") || strings.HasPrefix(p.ahead, ".") {
			continue // spaces may surround the dot
		}
	default:
		return false
	}
	return true
}

func (p *vrmlParser) name(what string) string {
	word := p.next()
	if word == "" || strings.ContainsAny(word[:1], `{}[]"+-.0123456789`) {
		p.unexpected(word, what)
	}
	return word
}

// node reads a node into a field.
func (p *vrmlParser) node(into *vrmlField) {
	p.count()
	if p.ahead == "USE" {
		p.next()
		name := p.next()
		if p.defined[name] == nil {
			p.fail("USE %.40q has no DEF before it", name)
		}
		into.nodes = append(into.nodes, p.defined[name])
		return
	}
	n := &vrmlNode{}
	if p.ahead == "DEF" {
		p.next()
		p.defined[p.next()] = n
	}
	n.kind = p.name("a node")
	n.line = p.line
	into.nodes = append(into.nodes, n)
	p.depth++
	if p.depth > maxVRMLDepth {
		p.fail("nodes are nested deeper than the limit of %d", maxVRMLDepth)
	}
	for p.expect("{"); p.until("}"); {
		if !p.skipDeclaration() {
			p.field(n)
		}
	}
	p.depth--
}

func (p *vrmlParser) field(n *vrmlNode) {
	const maxFields = 64 // the most that are kept, which is more than any drawn node has
	p.count()
	f := vrmlField{name: p.name("a field")}
	switch f.name { // a script declares its own, with a type and a name
	case "eventIn", "eventOut", "field", "exposedField":
		p.next()
		p.next()
		if strings.HasPrefix(f.name, "event") {
			return
		}
	}
	if p.accept("[") {
		for p.until("]") {
			p.value(&f)
		}
	} else {
		for p.value(&f); p.atNumber(); {
			p.value(&f)
		}
	}
	if len(n.fields) < maxFields {
		n.fields = append(n.fields, f)
	}
}

func (p *vrmlParser) atNumber() bool {
	return p.ahead != "" && strings.IndexByte("0123456789-+.", p.ahead[0]) >= 0
}

func (p *vrmlParser) value(into *vrmlField) {
	p.values++
	switch {
	case p.values > maxVRMLValues:
		p.fail("more than the limit of %d values", maxVRMLValues)
	case strings.HasPrefix(p.ahead, "0x") || strings.HasPrefix(p.ahead, "0X"):
		word := p.next()
		x, err := strconv.ParseUint(word[2:], 16, 32)
		if err != nil {
			p.unexpected(word, "a number")
		}
		into.numbers = append(into.numbers, float32(int32(x)))
	case p.atNumber():
		into.numbers = append(into.numbers, p.number())
	case p.accept("TRUE"):
		into.numbers = append(into.numbers, 1)
	case p.accept("FALSE"):
		into.numbers = append(into.numbers, 0)
	case strings.HasPrefix(p.ahead, `"`):
		p.count()
		into.texts = append(into.texts, p.text())
	case !p.accept("NULL") && !p.skipDeclaration():
		p.node(into)
	}
}

// field returns the field of that name, which is empty if it or the node is missing.
func (n *vrmlNode) field(name string) vrmlField {
	if n != nil {
		for _, f := range n.fields {
			if f.name == name {
				return f
			}
		}
	}
	return vrmlField{}
}

func (n *vrmlNode) child(name string) *vrmlNode {
	if nodes := n.field(name).nodes; len(nodes) > 0 {
		return nodes[0]
	}
	return nil
}

// numbers returns a field's numbers, with defaults for those that it lacks.
func (n *vrmlNode) numbers(name string, fallback ...float32) []float32 {
	copy(fallback, n.field(name).numbers)
	return fallback
}

func (n *vrmlNode) number(name string, fallback float32) float32 {
	return n.numbers(name, fallback)[0]
}

// flag returns a boolean field. All the flags that are read default to TRUE.
func (n *vrmlNode) flag(name string) bool { return n.number(name, 1) != 0 }

func (n *vrmlNode) vector(name string, fallback float32) geom.Vec3 {
	return vrmlVector(n.numbers(name, fallback, fallback, fallback))
}

func vrmlVector(x []float32) geom.Vec3 { return geom.V(x[0], x[1], x[2]) }

func (n *vrmlNode) rotation(name string) geom.Quat {
	x := n.numbers(name, 0, 0, 1, 0)
	if axis := vrmlVector(x).Unit(); axis != (geom.Vec3{}) {
		return geom.AxisAngle(axis, x[3])
	}
	return geom.Quat{W: 1}
}
