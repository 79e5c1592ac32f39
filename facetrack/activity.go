package facetrack

import (
	"math"
	"time"
)

const (
	activityHold = 700 * time.Millisecond // how long a scene counts as active after a change
	changeFloor  = 3                      // grey levels
	changeShare  = 0.12                   // of a pixel's brightness
	minChanged   = 2                      // pixels of the coarsest level
)

// These give the region that a seated player's body covers, in face widths from the middle of the face. It extends to
// the picture's bottom.
const bodyHalfWidth, bodyTop = 1.6, 1.2

// An activityMeter notices changes in the picture by frame differencing. A face cannot arrive
// without one, so a still scene needs little searching.
type activityMeter struct {
	reference plane         // the coarsest level, when it last changed
	still     time.Duration // since then
}

func (m *activityMeter) active() bool { return m.still < activityHold }

// observe takes a picture that comes dt after the last. It ignores the body below a face, unless that is zero.
func (m *activityMeter) observe(picture *pyramid, face placement, dt time.Duration) {
	level := &picture.levels[levelCount-1]
	m.still += dt
	if len(m.reference.pix) == len(level.pix) && m.countChanges(level, face, float64(picture.factor<<(levelCount-1))) < minChanged {
		return
	}
	m.still = 0
	m.reference.resize(level.w, level.h)
	copy(m.reference.pix, level.pix)
}

// countChanges compares a level, whose pixels are so many source pixels wide, with the reference.
func (m *activityMeter) countChanges(level *plane, face placement, pixel float64) (changed int) {
	width := face.width()
	for y := range level.h {
		reference := m.reference.row(y)
		for x, now := range level.row(y) {
			offset := complex((float64(x)+0.5)*pixel, (float64(y)+0.5)*pixel) - face.middle
			switch before := reference[x]; {
			case math.Abs(real(offset)) < bodyHalfWidth*width && imag(offset) > -bodyTop*width:
				reference[x] = now
			case max(now-before, before-now) > changeFloor+changeShare*before:
				changed++
			}
		}
	}
	return changed
}
