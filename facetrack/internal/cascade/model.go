package cascade

import "image"

// A Model is a boosted cascade. Every index in it is in range, and every
// feature lies inside the window.
type Model struct {
	Window   image.Point // pixels
	LBP      bool        // whether the features are local binary patterns rather than Haar
	Stages   []Stage
	Features []Feature
}

// A Stage accepts a window if the leaves that its trees reach add up to Threshold or more.
type Stage struct {
	Threshold float32
	Trees     []Tree
}

// A Tree is a weak classifier, whose root is its first node.
type Tree struct {
	Nodes  []Node
	Leaves []float32
}

// A Node branches left if its Haar feature is below Threshold, or if the bit for
// its LBP feature's code is set in Codes.
type Node struct {
	// Left and Right are the index of a later node if positive, and otherwise
	// minus the index of a leaf.
	Left, Right int
	Feature     int
	Threshold   float32
	Codes       [8]uint32
}

// A Feature is up to three weighted rectangles for Haar. For LBP it is one
// rectangle, the top left cell of a grid of three by three.
type Feature struct {
	Rects []Rect
	// Tilted rectangles are turned 45 degrees clockwise about their (X, Y).
	Tilted bool
}

// A Rect is a part of the window, in pixels.
type Rect struct {
	X, Y, Width, Height int
	Weight              float32
}
