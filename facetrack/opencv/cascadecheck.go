package opencv

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Limits on the window that a cascade slides over the picture, in pixels.
const (
	smallestWindow = 8
	largestWindow  = 128
)

var errRefused = errors.New("OpenCV refuses it")

// checkCascade makes sure that text is a cascade that OpenCV can run, and
// returns the size of its window. OpenCV trusts every index in the file: a bad
// one is a crash or an endless loop in the first detection.
func checkCascade(text []byte) (window image.Point, err error) {
	var storage element
	if err := xml.Unmarshal(withoutComments(text), &storage); err != nil {
		return image.Point{}, errors.New("it is cut short, or not XML")
	}
	if storage.XMLName.Local != "opencv_storage" || len(storage.Children) == 0 {
		return image.Point{}, errors.New("it is not an OpenCV file")
	}
	cascade := storage.Children[0]
	if cascade.child("stageType").word() != "BOOST" {
		return image.Point{}, errors.New("it holds something else, or has the format from before OpenCV 2.2")
	}
	window = image.Pt(cascade.child("width").integer(), cascade.child("height").integer())
	if min(window.X, window.Y) < smallestWindow || max(window.X, window.Y) > largestWindow {
		return image.Point{}, errors.New("its window has no sensible size")
	}

	kind, ok := featureKinds[cascade.child("featureType").word()]
	if !ok || cascade.child("featureParams").child("maxCatCount").integer() != kind.categories {
		return image.Point{}, errors.New("its features are neither Haar nor LBP")
	}
	features := cascade.child("features").items()
	for i, feature := range features {
		if !kind.fits(feature, window) {
			return image.Point{}, fmt.Errorf("feature %d is not inside the window", i)
		}
	}
	return window, checkStages(cascade.child("stages").items(), kind.nodeSize, len(features))
}

var featureKinds = map[string]struct {
	categories int // of a feature's value, or 0 if that is continuous
	nodeSize   int // numbers: two branches, a feature, and a threshold or a set of categories
	fits       func(feature element, window image.Point) bool
}{
	"HAAR": {0, 3 + 1, haarFits},
	"LBP":  {256, 3 + 256/32, lbpFits},
}

func checkStages(stages []element, nodeSize, features int) error {
	if len(stages) == 0 {
		return errors.New("it has no stages")
	}
	for i, stage := range stages {
		trees := stage.child("weakClassifiers").items()
		sound := len(trees) > 0 && len(stage.child("stageThreshold").numbers()) == 1
		for _, tree := range trees {
			sound = sound && treeIsSound(tree, nodeSize, features)
		}
		if !sound {
			return fmt.Errorf("stage %d is damaged", i)
		}
	}
	return nil
}

// treeIsSound checks a decision tree. A positive branch is the index of a later
// node, and any other is minus the index of a leaf.
func treeIsSound(tree element, nodeSize, features int) bool {
	numbers := tree.child("internalNodes").numbers()
	nodes, leaves := len(numbers)/nodeSize, len(tree.child("leafValues").numbers())
	if nodes == 0 || len(numbers)%nodeSize != 0 || leaves != nodes+1 {
		return false
	}
	for i := range nodes {
		node := numbers[i*nodeSize:]
		for _, branch := range node[:2] {
			if !isIndex(-branch, 0, leaves) && !isIndex(branch, i+1, nodes) {
				return false
			}
		}
		if !isIndex(node[2], 0, features) {
			return false
		}
	}
	return true
}

// haarFits checks up to three weighted rectangles, which may stand on a corner.
func haarFits(feature element, window image.Point) bool {
	rects := feature.child("rects").items()
	tilted := feature.count("tilted") > 0 && feature.child("tilted").integer() != 0
	for _, rect := range rects {
		r := rect.numbers()
		if len(r) != 5 || !areSizes(r[:4]) {
			return false
		}
		x, y, w, h := int(r[0]), int(r[1]), int(r[2]), int(r[3])
		if x+w > window.X || y+h > window.Y || tilted && (x < h || y+w+h > window.Y) {
			return false
		}
	}
	return len(rects) >= 1 && len(rects) <= 3
}

// lbpFits checks a grid of three by three cells, given by its first.
func lbpFits(feature element, window image.Point) bool {
	r := feature.child("rect").numbers()
	return len(r) == 4 && areSizes(r) && int(r[0]+3*r[2]) <= window.X && int(r[1]+3*r[3]) <= window.Y
}

func areSizes(numbers []float64) bool {
	for _, n := range numbers {
		if !isIndex(n, 0, largestWindow+1) {
			return false
		}
	}
	return true
}

// isIndex says whether n is a whole number from first up to, but not, end.
func isIndex(n float64, first, end int) bool {
	return n >= float64(first) && n < float64(end) && n == math.Trunc(n)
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
