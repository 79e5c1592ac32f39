package view

import (
	"slices"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// Widgets that do not fit shrink together, in steps, down to minScale of their size.
const (
	minScale    = 0.6
	scaleSteps  = 8
	minDistance = 2 // canvas units between two widgets, or a widget and the header
)

// cornerLayout places the corners' widgets so that none overlaps another or the header, or leaves the screen.
type cornerLayout struct {
	width, height float32
	floor         float32      // the height at the bottom that widgets keep clear of
	header        []scene.Rect // the plates in the middle of the top edge, such as a mode's scores

	slots   []slot
	scale   float32                 // of the widgets
	heights [plugins.Middle]float32 // taken in each corner
}

// slot is a widget that is visible in this frame, and its room.
type slot struct {
	widget int // its index
	corner plugins.Corner
	w, h   float32 // at full size
	room   scene.Rect
	fits   bool
}

func isTop(corner plugins.Corner) bool {
	return corner == plugins.TopLeft || corner == plugins.TopRight
}

// arrange gives the slots their rooms, at the largest scale at which they all fit. If there is none, it leaves out each
// that does not fit beside those before it.
func (l *cornerLayout) arrange() {
	if l.place(1) || l.shrink() {
		return
	}
	for i := range l.slots {
		l.slots[i].fits = false
	}
	for i := range l.slots {
		l.slots[i].fits = true
		if !l.place(minScale) {
			l.slots[i].fits = false
		}
	}
	if !l.place(1) {
		l.shrink()
	}
}

// shrink places the slots at smaller and smaller scales, and reports whether they fit at one.
func (l *cornerLayout) shrink() bool {
	for step := scaleSteps - 1; step >= 0; step-- {
		if l.place(minScale + (1-minScale)*float32(step)/scaleSteps) {
			return true
		}
	}
	return false
}

// place stacks the slots from their corners inward at a scale, and reports whether they fit.
func (l *cornerLayout) place(scale float32) bool {
	l.scale = scale
	l.heights = [plugins.Middle]float32{plugins.BottomLeft: l.floor, plugins.BottomRight: l.floor}
	for i := range l.slots {
		s := &l.slots[i]
		if s.corner == plugins.Middle || !s.fits {
			continue
		}
		s.room = l.take(s.corner, scale*s.w, scale*s.h)
		if !l.isFree(s.room, l.slots[:i]) {
			return false
		}
	}
	return true
}

// take returns the next room in a corner. One at the top that is wide enough to reach the header goes below it.
func (l *cornerLayout) take(corner plugins.Corner, w, h float32) scene.Rect {
	room := scene.Rect{X: hudMargin, Y: hudMargin + l.heights[corner], W: w, H: h}
	if corner == plugins.TopRight || corner == plugins.BottomRight {
		room.X = l.width - hudMargin - w
	}
	for isTop(corner) {
		i := slices.IndexFunc(l.header, func(plate scene.Rect) bool { return touch(room, plate) })
		if i < 0 {
			break
		}
		room.Y = l.header[i].Y + l.header[i].H + hudGap
	}
	l.heights[corner] = room.Y - hudMargin + h + l.scale*hudGap
	if !isTop(corner) {
		room.Y = l.height - room.Y - h
	}
	return room
}

// isFree reports whether a room is on the screen, above the floor, and clear of the header and of some slots.
func (l *cornerLayout) isFree(room scene.Rect, taken []slot) bool {
	onScreen := room.X >= 0 && room.Y >= 0 && room.X+room.W <= l.width && room.Y+room.H <= l.height-l.floor
	return onScreen &&
		!slices.ContainsFunc(l.header, func(plate scene.Rect) bool { return touch(room, plate) }) &&
		!slices.ContainsFunc(taken, func(s slot) bool { return s.fits && s.corner != plugins.Middle && touch(room, s.room) })
}

func touch(a, b scene.Rect) bool { return gapBetween(a, b) < minDistance }

// reach returns how far the widgets of a corner reach in from their side.
func (l *cornerLayout) reach(corner plugins.Corner) (reach float32) {
	for _, s := range l.slots {
		if s.corner == corner && s.fits {
			reach = max(reach, hudMargin+s.room.W)
		}
	}
	return reach
}
