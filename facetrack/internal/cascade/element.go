package cascade

import (
	"bytes"
	"encoding/xml"
	"math"
	"regexp"
	"strconv"
	"strings"
)

func parseXML(text []byte) (root element, err error) {
	err = xml.Unmarshal(withoutComments(text), &root)
	return root, err
}

// withoutComments is needed because the licences in OpenCV's own cascades hold
// rows of dashes, which XML forbids in a comment.
func withoutComments(text []byte) []byte {
	var kept []byte
	for len(text) > 0 {
		before, comment, _ := bytes.Cut(text, []byte("<!--"))
		kept = append(append(kept, before...), ' ')
		_, text, _ = bytes.Cut(comment, []byte("-->"))
	}
	return kept
}

// An element is a node of XML. Its methods give nothing for a node that OpenCV
// might read differently, so that the checks fail.
type element struct {
	XMLName  xml.Name
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

func (e element) word() string { return strings.TrimSpace(e.Text) }

func (e element) count(name string) (n int) {
	for _, child := range e.Children {
		if child.XMLName.Local == name {
			n++
		}
	}
	return n
}

// child returns the only child of that name.
func (e element) child(name string) element {
	for _, child := range e.Children {
		if child.XMLName == (xml.Name{Local: name}) && e.count(name) == 1 {
			return child
		}
	}
	return element{}
}

// items returns the entries of a list.
func (e element) items() []element {
	if e.word() != "" || e.count("_") != len(e.Children) {
		return nil
	}
	return e.Children
}

// plainNumber leaves out what OpenCV reads otherwise than Go, such as 010.
var plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d*)?([eE][-+]?\d+)?$`)

func (e element) numbers() []float64 {
	var numbers []float64
	for field := range strings.FieldsSeq(e.Text) {
		n, err := strconv.ParseFloat(field, 64)
		if err != nil || !plainNumber.MatchString(field) || len(e.Children) > 0 {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// integer returns -1 for anything but one small whole number.
func (e element) integer() int {
	if n := e.numbers(); len(n) == 1 && isIndex(n[0], 0, math.MaxInt16) {
		return int(n[0])
	}
	return -1
}
