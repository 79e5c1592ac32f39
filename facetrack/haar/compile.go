package haar

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/facetrack/internal/cascade"
)

// A classifier is a cascade in the form that the scanner runs.
type classifier struct {
	window image.Point
	lbp    bool
	tilted bool // whether any feature needs the tilted integral image
	lists  int  // how many lists of windows its steps use
	stages []stage
}

// A stage accepts the windows whose score reaches its threshold. Scores are
// fixed-point numbers.
type stage struct {
	steps     []step
	threshold int64
}

// A step is one branch of a tree. It copies the windows that take the branch
// from one list to another, and adds gain to their scores. List 0 holds all the
// stage's windows.
//
// Every window that reaches a node is first given the score of one of the node's
// leaves. So the branch to that leaf needs no step, and the gain of the other is
// a difference.
type step struct {
	test
	from, to uint8
	gain     int64
}

// stageTolerance is how far below a stage's threshold OpenCV still accepts a window.
const stageTolerance = 1e-5

func compile(model *cascade.Model) *classifier {
	c := &classifier{window: model.Window, lbp: model.LBP}
	for _, feature := range model.Features {
		c.tilted = c.tilted || feature.Tilted
	}
	for _, source := range model.Stages {
		compiled := compileStage(model, source)
		for _, step := range compiled.steps {
			c.lists = max(c.lists, int(step.to)+1)
		}
		c.stages = append(c.stages, compiled)
	}
	return c
}

func compileStage(model *cascade.Model, source cascade.Stage) stage {
	unit := scoreUnit(source)
	compiled := stage{threshold: fixed(source.Threshold-stageTolerance, unit)}
	for _, tree := range source.Trees {
		t := treeCompiler{model: model, tree: tree, unit: unit, sizes: subtreeSizes(tree)}
		compiled.threshold -= t.assumed(tree.Nodes[0])
		compiled.steps = t.appendNode(compiled.steps, tree.Nodes[0], 0)
	}
	return compiled
}

// scoreUnit returns the fixed-point form of 1: the largest power of two at which
// no score of the stage can overflow.
func scoreUnit(source cascade.Stage) float64 {
	const scoreBits = 60
	total := 1 + math.Abs(finite(source.Threshold))
	for _, tree := range source.Trees {
		for _, leaf := range tree.Leaves {
			total += math.Abs(finite(leaf))
		}
	}
	return math.Ldexp(1, scoreBits-math.Ilogb(total))
}

func fixed(x float32, unit float64) int64 {
	return int64(finite(x) * unit)
}

func finite(x float32) float64 {
	return float64(min(max(x, -math.MaxFloat32), math.MaxFloat32))
}

// A treeCompiler turns one tree into steps.
type treeCompiler struct {
	model *cascade.Model
	tree  cascade.Tree
	unit  float64
	sizes []int
}

// subtreeSizes returns the number of nodes from each node down.
func subtreeSizes(tree cascade.Tree) []int {
	sizes := make([]int, len(tree.Nodes))
	for i := len(sizes) - 1; i >= 0; i-- {
		sizes[i] = 1
		for _, branch := range [...]int{tree.Nodes[i].Left, tree.Nodes[i].Right} {
			if !isLeaf(branch) {
				sizes[i] += sizes[branch]
			}
		}
	}
	return sizes
}

func isLeaf(branch int) bool { return branch <= 0 }

func (t *treeCompiler) leaf(branch int) int64 {
	return fixed(t.tree.Leaves[-branch], t.unit)
}

// assumed returns the score that a window has on reaching a node.
func (t *treeCompiler) assumed(node cascade.Node) int64 {
	switch {
	case isLeaf(node.Right):
		return t.leaf(node.Right)
	case isLeaf(node.Left):
		return t.leaf(node.Left)
	}
	return 0
}

// appendNode appends the steps for a node whose windows are in list from.
func (t *treeCompiler) appendNode(steps []step, node cascade.Node, from uint8) []step {
	to := max(from, 1) // Any list but the stage's own can be filtered in place.
	switch {
	case isLeaf(node.Right):
		return t.appendBranch(steps, node, true, from, to)
	case isLeaf(node.Left):
		return t.appendBranch(steps, node, false, from, to)
	}
	// Only the first branch needs another list. Taking the smaller one first
	// keeps the number of lists logarithmic.
	leftFirst := t.sizes[node.Left] <= t.sizes[node.Right]
	steps = t.appendBranch(steps, node, leftFirst, from, from+1)
	return t.appendBranch(steps, node, !leftFirst, from, to)
}

func (t *treeCompiler) appendBranch(steps []step, node cascade.Node, left bool, from, to uint8) []step {
	s := step{test: newTest(t.model, node, left), from: from, to: to}
	branch := node.Right
	if left {
		branch = node.Left
	}
	if isLeaf(branch) {
		s.gain = t.leaf(branch) - t.assumed(node)
		return append(steps, s)
	}
	child := t.tree.Nodes[branch]
	s.gain = t.assumed(child) - t.assumed(node)
	return t.appendNode(append(steps, s), child, to)
}
