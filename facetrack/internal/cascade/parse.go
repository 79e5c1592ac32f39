package cascade

import (
	"errors"
	"fmt"
	"image"
	"math"
)

// Limits on the window that a cascade slides over the picture, in pixels.
const (
	minWindow = 8
	maxWindow = 128
)

// Parse reads the XML of a cascade, and makes sure that it is safe to run.
// OpenCV trusts every index in the file: a bad one is a crash or an endless
// loop in the first detection.
func Parse(text []byte) (*Model, error) {
	storage, err := parseXML(text)
	if err != nil {
		return nil, errors.New("it is cut short, or not XML")
	}
	if storage.name.Local != "opencv_storage" || len(storage.children) == 0 {
		return nil, errors.New("it is not an OpenCV file")
	}
	cascade := storage.children[0]
	if cascade.child("stageType").word() != "BOOST" {
		return nil, errors.New("it holds something else, or has the format from before OpenCV 2.2")
	}
	window := image.Pt(cascade.child("width").integer(), cascade.child("height").integer())
	if min(window.X, window.Y) < minWindow || max(window.X, window.Y) > maxWindow {
		return nil, errors.New("its window has no sensible size")
	}
	featureType := cascade.child("featureType").word()
	kind, ok := featureKinds[featureType]
	if !ok || cascade.child("featureParams").child("maxCatCount").integer() != kind.categories {
		return nil, errors.New("its features are neither Haar nor LBP")
	}

	model := &Model{Window: window, LBP: featureType == "LBP"}
	for i, item := range cascade.child("features").items() {
		feature, ok := kind.parse(item, window)
		if !ok {
			return nil, fmt.Errorf("feature %d is not inside the window", i)
		}
		model.Features = append(model.Features, feature)
	}
	for i, item := range cascade.child("stages").items() {
		stage, ok := model.parseStage(item, kind.nodeSize)
		if !ok {
			return nil, fmt.Errorf("stage %d is damaged", i)
		}
		model.Stages = append(model.Stages, stage)
	}
	if len(model.Stages) == 0 {
		return nil, errors.New("it has no stages")
	}
	return model, nil
}

var featureKinds = map[string]struct {
	categories int // of a feature's value, or 0 if that is continuous
	nodeSize   int // numbers: two branches, a feature, and a threshold or a set of categories
	parse      func(feature element, window image.Point) (Feature, bool)
}{
	"HAAR": {0, 3 + 1, parseHaar},
	"LBP":  {256, 3 + 256/32, parseLBP},
}

func (m *Model) parseStage(e element, nodeSize int) (Stage, bool) {
	items := e.child("weakClassifiers").items()
	threshold := e.child("stageThreshold").numbers()
	if len(items) == 0 || len(threshold) != 1 {
		return Stage{}, false
	}
	stage := Stage{Threshold: float32(threshold[0])}
	for _, item := range items {
		tree, ok := m.parseTree(item, nodeSize)
		if !ok {
			return Stage{}, false
		}
		stage.Trees = append(stage.Trees, tree)
	}
	return stage, true
}

func (m *Model) parseTree(e element, nodeSize int) (Tree, bool) {
	numbers := e.child("internalNodes").numbers()
	leaves := e.child("leafValues").numbers()
	count := len(numbers) / nodeSize
	if count == 0 || len(numbers)%nodeSize != 0 || len(leaves) != count+1 {
		return Tree{}, false
	}
	tree := Tree{Nodes: make([]Node, count), Leaves: make([]float32, len(leaves))}
	for i, leaf := range leaves {
		tree.Leaves[i] = float32(leaf)
	}
	hasParent := make([]bool, count)
	for i := range count {
		fields := numbers[i*nodeSize:][:nodeSize]
		for _, branch := range fields[:2] {
			if isIndex(-branch, 0, len(leaves)) {
				continue
			}
			if !isIndex(branch, i+1, count) || hasParent[int(branch)] {
				return Tree{}, false
			}
			hasParent[int(branch)] = true
		}
		if !isIndex(fields[2], 0, len(m.Features)) {
			return Tree{}, false
		}
		node := Node{Left: int(fields[0]), Right: int(fields[1]), Feature: int(fields[2])}
		if m.LBP {
			for word, bits := range fields[3:] {
				node.Codes[word] = uint32(int64(bits))
			}
		} else {
			node.Threshold = float32(fields[3])
		}
		tree.Nodes[i] = node
	}
	return tree, true
}

// parseHaar reads up to three weighted rectangles, which may stand on a corner.
func parseHaar(e element, window image.Point) (Feature, bool) {
	feature := Feature{Tilted: e.count("tilted") > 0 && e.child("tilted").integer() != 0}
	for _, item := range e.child("rects").items() {
		fields := item.numbers()
		if len(fields) != 5 || !areSizes(fields[:4]) {
			return Feature{}, false
		}
		r := rectOf(fields)
		r.Weight = float32(fields[4])
		if r.X+r.Width > window.X || r.Y+r.Height > window.Y {
			return Feature{}, false
		}
		if feature.Tilted && (r.X < r.Height || r.Y+r.Width+r.Height > window.Y) {
			return Feature{}, false
		}
		feature.Rects = append(feature.Rects, r)
	}
	return feature, len(feature.Rects) >= 1 && len(feature.Rects) <= 3
}

// parseLBP reads a grid of three by three cells, given by its first.
func parseLBP(e element, window image.Point) (Feature, bool) {
	fields := e.child("rect").numbers()
	if len(fields) != 4 || !areSizes(fields) {
		return Feature{}, false
	}
	r := rectOf(fields)
	return Feature{Rects: []Rect{r}}, r.X+3*r.Width <= window.X && r.Y+3*r.Height <= window.Y
}

func rectOf(fields []float64) Rect {
	return Rect{X: int(fields[0]), Y: int(fields[1]), Width: int(fields[2]), Height: int(fields[3])}
}

func areSizes(numbers []float64) bool {
	for _, n := range numbers {
		if !isIndex(n, 0, maxWindow+1) {
			return false
		}
	}
	return true
}

// isIndex says whether n is a whole number from first up to, but not, end.
func isIndex(n float64, first, end int) bool {
	return n >= float64(first) && n < float64(end) && n == math.Trunc(n)
}
