package cascade

import (
	"bytes"
	"encoding/xml"
	"errors"
	"math"
	"slices"
	"strconv"
)

// maxDepth limits the nesting of elements. A cascade needs seven levels.
const maxDepth = 100

// An element is a node of XML. Its methods give nothing for a node that OpenCV
// might read differently, so that the checks fail.
type element struct {
	name     xml.Name
	text     []byte
	children []element
}

// parseXML returns the root element. Reading tokens is much faster than xml.Unmarshal.
func parseXML(text []byte) (element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(withoutComments(text)))
	// The stack has the open elements, each followed by its finished children.
	var stack []element
	var open []int
	for {
		token, err := decoder.Token()
		if err != nil {
			return element{}, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) == maxDepth {
				return element{}, errors.New("elements are nested too deeply")
			}
			open = append(open, len(stack))
			stack = append(stack, element{name: token.Name})
		case xml.CharData:
			if len(open) > 0 {
				stack[open[len(open)-1]].addText(token)
			}
		case xml.EndElement:
			last := open[len(open)-1]
			stack[last].children = slices.Clone(stack[last+1:])
			stack = stack[:last+1]
			open = open[:len(open)-1]
			if len(open) == 0 {
				return stack[0], nil
			}
		}
	}
}

// withoutComments is needed because the licences in OpenCV's own cascades hold
// rows of dashes, which XML forbids in a comment.
func withoutComments(text []byte) []byte {
	kept := make([]byte, 0, len(text)+1)
	for len(text) > 0 {
		before, comment, _ := bytes.Cut(text, []byte("<!--"))
		kept = append(append(kept, before...), ' ')
		_, text, _ = bytes.Cut(comment, []byte("-->"))
	}
	return kept
}

// addText appends to the element's text, leaving out the indentation before it.
func (e *element) addText(text []byte) {
	if len(e.text) == 0 {
		text = bytes.TrimLeft(text, " \t\n")
	}
	e.text = append(e.text, text...)
}

func (e element) word() string { return string(bytes.TrimSpace(e.text)) }

func (e element) count(name string) (n int) {
	for _, child := range e.children {
		if child.name.Local == name {
			n++
		}
	}
	return n
}

// child returns the only child of that name.
func (e element) child(name string) element {
	if e.count(name) != 1 {
		return element{}
	}
	for _, child := range e.children {
		if child.name == (xml.Name{Local: name}) {
			return child
		}
	}
	return element{}
}

// items returns the entries of a list.
func (e element) items() []element {
	if e.word() != "" || e.count("_") != len(e.children) {
		return nil
	}
	return e.children
}

func (e element) numbers() []float64 {
	if len(e.children) > 0 {
		return nil
	}
	const usualCount = 8
	numbers := make([]float64, 0, usualCount)
	for field := range bytes.FieldsSeq(e.text) {
		n, err := strconv.ParseFloat(string(field), 64)
		if err != nil || !isPlain(field) {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// isPlain says whether OpenCV reads a valid Go number as Go does. That leaves out
// such forms as 010, 0x1p4, .5 and NaN.
func isPlain(number []byte) bool {
	number = bytes.TrimPrefix(number, []byte("-"))
	if !isDigit(number[0]) || len(number) > 1 && number[0] == '0' && isDigit(number[1]) {
		return false
	}
	return !bytes.ContainsAny(number, "xX_")
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// integer returns -1 for anything but one small whole number.
func (e element) integer() int {
	if n := e.numbers(); len(n) == 1 && isIndex(n[0], 0, math.MaxInt16) {
		return int(n[0])
	}
	return -1
}
