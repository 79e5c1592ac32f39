package haar

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/facetrack/internal/cascade"
)

// A reference runs a cascade on one window, straight from the definitions and
// with no integral image.
type reference struct {
	*cascade.Model
	img    *image.Gray
	corner image.Point
}

func (r reference) pixel(x, y int) int {
	return int(r.img.GrayAt(r.corner.X+x, r.corner.Y+y).Y)
}

func (r reference) sum(rect cascade.Rect, tilted bool) (sum int) {
	if !tilted {
		for i := range rect.Width * rect.Height {
			sum += r.pixel(rect.X+i%rect.Width, rect.Y+i/rect.Width)
		}
		return sum
	}
	// Each diagonal step of a tilted rectangle covers two pixels, one above the other.
	for i := range rect.Width {
		for j := range rect.Height {
			x, y := rect.X-1+i-j, rect.Y+i+j
			sum += r.pixel(x, y) + r.pixel(x, y+1)
		}
	}
	return sum
}

func (r reference) norm() (norm float32, flat bool) {
	var area, sum, squares float64
	for y := 1; y < r.Window.Y-1; y++ {
		for x := 1; x < r.Window.X-1; x++ {
			v := float64(r.pixel(x, y))
			area++
			sum += v
			squares += v * v
		}
	}
	norm = float32(1 / math.Sqrt(area*squares-sum*sum))
	return norm, !r.LBP && area*float64(norm) >= 0.1
}

func (r reference) goesLeft(node cascade.Node, norm float32) bool {
	feature := r.Features[node.Feature]
	if !r.LBP {
		var value float32
		for _, rect := range feature.Rects {
			value += float32(rect.Weight * float32(r.sum(rect, feature.Tilted)))
		}
		return value*norm < node.Threshold
	}
	cell := func(p image.Point) int {
		rect := feature.Rects[0]
		rect.X += p.X * rect.Width
		rect.Y += p.Y * rect.Height
		return r.sum(rect, false)
	}
	code := 0
	for _, p := range []image.Point{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}} {
		code *= 2
		if cell(p) >= cell(image.Pt(1, 1)) {
			code++
		}
	}
	return node.Codes[code/32]>>(code%32)&1 == 1
}

// stagesPassed returns -1 for a flat window.
func (r reference) stagesPassed() int {
	norm, flat := r.norm()
	if flat {
		return -1
	}
	for i, stage := range r.Stages {
		var score float64
		for _, tree := range stage.Trees {
			score += float64(r.leaf(tree, tree.Nodes[0], norm))
		}
		if score < float64(stage.Threshold-stageTolerance) {
			return i
		}
	}
	return len(r.Stages)
}

func (r reference) leaf(tree cascade.Tree, node cascade.Node, norm float32) float32 {
	branch := node.Right
	if r.goesLeft(node, norm) {
		branch = node.Left
	}
	if branch <= 0 {
		return tree.Leaves[-branch]
	}
	return r.leaf(tree, tree.Nodes[branch], norm)
}

func (r reference) scan() (hits []image.Rectangle) {
	const step = 2
	for y := 0; y+r.Window.Y <= r.img.Rect.Dy(); y += step {
		for x := 0; x+r.Window.X <= r.img.Rect.Dx(); x += step {
			r.corner = image.Pt(x, y)
			switch r.stagesPassed() {
			case 0:
				x += step
			case len(r.Stages):
				hits = append(hits, image.Rectangle{Max: r.Window}.Add(r.corner))
			}
		}
	}
	return hits
}

// randomFeature returns any of the shapes that have a filter, or something close to one.
func randomFeature(rng *rand.Rand, lbp bool) cascade.Feature {
	w, h := 1+rng.IntN(3), 1+rng.IntN(3)
	x, y := 9+rng.IntN(2), rng.IntN(3)
	if lbp {
		return cascade.Feature{Rects: []cascade.Rect{{X: x, Y: y, Width: w, Height: h}}}
	}
	// Each part is a column, a row, and a weight.
	layouts := []struct {
		columns, rows int
		parts         [][3]int
	}{
		{2, 1, [][3]int{{0, 0, 2}}}, {2, 1, [][3]int{{1, 0, 2}}},
		{1, 2, [][3]int{{0, 0, 2}}}, {1, 2, [][3]int{{0, 1, 2}}},
		{3, 1, [][3]int{{1, 0, 3}}}, {1, 3, [][3]int{{0, 1, 3}}}, {3, 1, [][3]int{{0, 0, 3}}},
		{2, 2, [][3]int{{0, 0, 2}, {1, 1, 2}}}, {2, 2, [][3]int{{1, 0, 2}, {0, 1, 2}}},
		{2, 2, [][3]int{{0, 0, 2}, {1, 0, 2}}}, {3, 3, [][3]int{{1, 1, 9}}},
	}
	layout := layouts[rng.IntN(len(layouts))]
	f := cascade.Feature{Tilted: rng.IntN(3) == 0}
	f.Rects = []cascade.Rect{{X: x, Y: y, Width: layout.columns * w, Height: layout.rows * h, Weight: -1}}
	for _, part := range layout.parts {
		dx, dy := part[0]*w, part[1]*h
		if f.Tilted {
			dx, dy = dx-dy, dx+dy
		}
		f.Rects = append(f.Rects, cascade.Rect{X: x + dx, Y: y + dy, Width: w, Height: h, Weight: float32(part[2])})
	}
	if rng.IntN(8) == 0 {
		f.Rects[1].Weight += 0.01
	}
	return f
}

// growTree adds a random subtree, and returns the branch that leads to it.
func growTree(rng *rand.Rand, m *cascade.Model, tree *cascade.Tree, depth int) int {
	if depth == 4 || depth > 0 && rng.IntN(2) == 0 {
		tree.Leaves = append(tree.Leaves, rng.Float32()-0.5)
		return 1 - len(tree.Leaves)
	}
	// A threshold of 0 is often met exactly.
	node := cascade.Node{Feature: len(m.Features), Threshold: float32(rng.IntN(5)-2) / 400}
	for i := range node.Codes {
		node.Codes[i] = rng.Uint32()
	}
	m.Features = append(m.Features, randomFeature(rng, m.LBP))
	index := len(tree.Nodes)
	tree.Nodes = append(tree.Nodes, node)
	node.Left = growTree(rng, m, tree, depth+1)
	node.Right = growTree(rng, m, tree, depth+1)
	tree.Nodes[index] = node
	return index
}

func randomModel(rng *rand.Rand, lbp bool) *cascade.Model {
	m := &cascade.Model{Window: image.Pt(20+rng.IntN(4), 20+rng.IntN(4)), LBP: lbp}
	for range 3 {
		stage := cascade.Stage{Threshold: -0.2, Trees: make([]cascade.Tree, 4)}
		for i := range stage.Trees {
			growTree(rng, m, &stage.Trees[i], 0)
		}
		m.Stages = append(m.Stages, stage)
	}
	return m
}

// noise has bands of low contrast, in which windows are flat.
func noise(rng *rand.Rand, size image.Point) *image.Gray {
	img := image.NewGray(image.Rectangle{Max: size})
	for i := range img.Pix {
		contrast := 85
		if (i%size.X+i/size.X)%150 > 100 {
			contrast = 8
		}
		img.Pix[i] = uint8(contrast * rng.IntN(4))
	}
	return img
}

func TestTheScannerAcceptsTheWindowsThatTheDefinitionsDo(t *testing.T) {
	// The last two sizes are cut into tiles.
	sizes := []image.Point{{61, 50}, {23, 23}, {420, 40}, {40, 700}}
	var s scanner
	total := 0
	for seed := range 40 {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		model := randomModel(rng, seed%5 == 0)
		img := noise(rng, sizes[seed%len(sizes)])
		s.begin(compile(model))
		s.scan(img, 1, img.Rect.Dy()-model.Window.Y+1)
		got := s.finish()
		slices.SortFunc(got, func(a, b image.Rectangle) int { return cmp.Or(a.Min.Y-b.Min.Y, a.Min.X-b.Min.X) })
		if want := (reference{Model: model, img: img}).scan(); !slices.Equal(got, want) {
			t.Errorf("seed %d: got %d windows, which are not the %d wanted", seed, len(got), len(want))
		}
		total += len(got)
	}
	if total < 1000 {
		t.Errorf("only %d windows were accepted, so little was compared", total)
	}
}

func TestAnIntegerLimitDecidesAsFloat32Does(t *testing.T) {
	const unit = 1 << 40
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 10_000 {
		threshold := float32(math.Ldexp(rng.NormFloat64(), -(i % 50)))
		limit := productLimit(threshold, unit)
		if float32(float64(limit-1)/unit) >= threshold || float32(float64(limit)/unit) < threshold {
			t.Fatalf("the limit for %g is %d", threshold, limit)
		}
	}
}
