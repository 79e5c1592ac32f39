package haar

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/facetrack/internal/cascade"
)

// A scanner slides a classifier's window over the levels of a pyramid. It cuts
// them into tiles, and collects tiles in the atlas until that is full. So the
// late stages, which few windows reach, run once for many tiles.
type scanner struct {
	classifier *classifier
	atlas      *atlas
	lists      []*list
	scores     *[planeSize]int64

	tiles   []tile
	top     int      // the first free row of the atlas
	pending []window // those of the tiles that have passed the first stage
	skipped []int    // for each row of the level, the column of the window to skip
	hits    []image.Rectangle
}

// A tile is a part of a level, and its place in the atlas.
type tile struct {
	top    int         // its first row in the atlas
	origin image.Point // its top left corner in the level
	scale  float32
}

// pointOf returns where in the level a window of the tile is.
func (t tile) pointOf(w window) image.Point {
	return t.origin.Add(image.Pt(int(w.at()%atlasStride), int(w.at()/atlasStride)-t.top))
}

// begin prepares to scan an image.
func (s *scanner) begin(c *classifier) {
	if s.atlas == nil {
		s.atlas = new(atlas)
		s.scores = new([planeSize]int64)
	}
	for len(s.lists) < c.lists {
		s.lists = append(s.lists, new(list))
	}
	s.classifier = c
	s.hits = s.hits[:0]
}

// scan tries the windows of a level that start in its first rows.
func (s *scanner) scan(level *image.Gray, scale float32, rows int) {
	size := s.classifier.window
	columns := level.Rect.Dx() - size.X + 1
	s.skipped = resized(s.skipped, level.Rect.Dy())
	for y := range s.skipped {
		s.skipped[y] = -1
	}
	// Tiles start at even positions, so that a step of two carries on across them.
	tileColumns := (atlasStride - size.X) &^ 1
	tileRows := (atlasRows - size.Y) &^ 1
	for y := 0; y < rows; y += tileRows {
		for x := 0; x < columns; x += tileColumns {
			s.addTile(level, scale, image.Rect(x, y, min(x+tileColumns, columns), min(y+tileRows, rows)))
		}
	}
}

// finish returns the box of every window that has passed all stages since begin.
func (s *scanner) finish() []image.Rectangle {
	s.flush()
	return s.hits
}

// addTile runs the first stage on the windows whose top left corners are in starts.
func (s *scanner) addTile(level *image.Gray, scale float32, starts image.Rectangle) {
	c := s.classifier
	pixels := starts
	pixels.Max = pixels.Max.Add(c.window).Sub(image.Pt(1, 1))
	if s.top+pixels.Dy()+1 > atlasRows {
		s.flush()
	}
	t := tile{top: s.top, origin: starts.Min, scale: scale}
	s.tiles = append(s.tiles, t)
	s.top += pixels.Dy() + 1
	s.atlas.integrate(t.top, level, pixels)
	if c.tilted {
		s.atlas.integrateTilted(t.top, level, pixels)
	}
	windows := s.windowsOf(t, starts.Size())
	s.score(&c.stages[0], windows)
	s.pending = append(s.pending, s.keepFirstStage(t, windows)...)
}

// windowsOf lists the windows of a tile. For Haar features it leaves out those that are flat.
func (s *scanner) windowsOf(t tile, starts image.Point) []window {
	c := s.classifier
	inner := cornersOf(cascade.Rect{X: 1, Y: 1, Width: c.window.X - 2, Height: c.window.Y - 2}, false)
	area := innerArea(c.window)
	unit := normUnit(c.window)
	step := windowStep(t.scale)
	out := s.lists[0]
	var n uint16
	for y := 0; y < starts.Y; y += step {
		for x := 0; x < starts.X; x += step {
			at := offsetOf(x, t.top+y)
			if c.lbp {
				out[n] = newWindow(at, 0)
				n++
				continue
			}
			sum := float64(s.atlas.sums.sum(at, &inner))
			squares := float64(s.atlas.squares.sum(at, &inner))
			norm := float32(1 / math.Sqrt(area*squares-sum*sum))
			out[n] = newWindow(at, uint32(norm*unit))
			n += count(area*float64(norm) < 1.0/minDeviation)
		}
	}
	return out[:n]
}

// keepFirstStage returns the windows that pass the first stage. As in OpenCV, one
// that fails it also rules out the next in its row.
func (s *scanner) keepFirstStage(t tile, windows []window) []window {
	threshold := s.classifier.stages[0].threshold
	step := windowStep(t.scale)
	n := 0
	for _, w := range windows {
		p := t.pointOf(w)
		tried := count(s.skipped[p.Y] != p.X)
		passed := count(s.scores[w.id()] >= threshold)
		s.skipped[p.Y] = p.X + step*int(tried&^passed)
		windows[n] = w
		n += int(tried & passed)
	}
	return windows[:n]
}

// flush runs the remaining stages on the pending windows, and empties the atlas.
func (s *scanner) flush() {
	c := s.classifier
	windows := s.pending
	for i := 1; i < len(c.stages) && len(windows) > 0; i++ {
		windows = s.keep(&c.stages[i], windows)
	}
	tiles := s.tiles
	for _, w := range windows {
		for len(tiles) > 1 && w.at() >= offsetOf(0, tiles[1].top) {
			tiles = tiles[1:]
		}
		t := tiles[0]
		corner := scaled(t.pointOf(w), t.scale)
		s.hits = append(s.hits, image.Rectangle{Min: corner, Max: corner.Add(scaled(c.window, t.scale))})
	}
	s.pending = s.pending[:0]
	s.tiles = s.tiles[:0]
	s.top = 0
}

// keep returns the windows that pass a stage, in the same slice.
func (s *scanner) keep(st *stage, windows []window) []window {
	s.score(st, windows)
	n := 0
	for i, w := range windows {
		windows[n] = w
		n += int(count(s.scores[uint16(i)] >= st.threshold))
	}
	return windows[:n]
}

// score runs the trees of a stage. It numbers the windows afresh, so that their scores lie together.
func (s *scanner) score(st *stage, windows []window) {
	scores := s.scores
	for i, w := range windows {
		windows[i] = w.withID(uint16(i))
	}
	clear(scores[:len(windows)])
	var lengths [math.MaxUint8 + 1]uint16
	for i := range st.steps {
		step := &st.steps[i]
		in := windows
		if step.from > 0 {
			in = s.lists[step.from][:lengths[step.from]]
		}
		out := s.lists[step.to]
		n := s.filter(out, in, &step.test)
		lengths[step.to] = uint16(n)
		gain := step.gain
		for _, w := range out[:n] {
			scores[w.id()] += gain
		}
	}
}

func (s *scanner) filter(out *list, in []window, t *test) int {
	sums := &s.atlas.sums
	if t.tilted {
		sums = &s.atlas.tilted
	}
	switch t.shape {
	case edge:
		return filterEdge(out, in, sums, t)
	case line:
		return filterLine(out, in, sums, t)
	case checker:
		return filterChecker(out, in, sums, t)
	case lbp:
		return filterLBP(out, in, sums, t)
	}
	return filterAnyHaar(out, in, sums, t.rects)
}
