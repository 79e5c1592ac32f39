package camera

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A Mode is one way in which a camera can deliver frames.
type Mode struct {
	FourCC string // the pixel format, as V4L2 names it
	Size   image.Point
	Rate   float64 // the most frames a second, or 0 if the camera does not say
}

// What a camera is asked for.
const (
	// Rate is in frames a second. A camera gives the nearest that it has.
	Rate = 60
	// Buffers is two, because one halves the frame rate and more queue up old frames.
	Buffers = 2
)

const (
	mjpeg = "MJPG"

	minRate = 24 // frames a second; a slower mode misses a flinch
	// A narrower picture loses a distant face, and a wider one only takes longer to decode.
	minWidth, idealWidth, maxWidth = 424, 640, 1280
)

// fallbackMode is asked of a camera that lists no mode in a format that we know.
var fallbackMode = Mode{FourCC: mjpeg, Size: image.Pt(640, 360)}

// modesToTry returns the best mode, and then the best in another format if there is one. A busy USB hub has no room
// for uncompressed frames, and some cameras garble their compressed ones.
func modesToTry(modes []Mode) []Mode {
	best := bestMode(modes)
	others := slices.DeleteFunc(slices.Clone(modes), func(m Mode) bool { return m.FourCC == best.FourCC })
	if len(others) == 0 {
		return []Mode{best}
	}
	return []Mode{best, bestMode(others)}
}

// bestMode prefers 16:9, since most sensors have that shape and make 4:3 by cropping the sides, where a player leans.
func bestMode(modes []Mode) Mode {
	if len(modes) == 0 {
		return fallbackMode
	}
	return slices.MinFunc(modes, func(a, b Mode) int {
		return cmp.Or(
			prefer(a, b, Mode.fastEnough),
			prefer(a, b, Mode.sensibleSize),
			prefer(a, b, Mode.widescreen),
			cmp.Compare(a.widthError(), b.widthError()),
			cmp.Compare(min(b.Rate, Rate), min(a.Rate, Rate)),
			prefer(a, b, Mode.bestFormat))
	})
}

// prefer orders a mode that has a quality before one that lacks it.
func prefer(a, b Mode, has func(Mode) bool) int {
	switch {
	case has(a) == has(b):
		return 0
	case has(a):
		return -1
	}
	return 1
}

// fastEnough assumes, where the rate is unknown, that USB cannot carry large uncompressed frames at full rate.
func (m Mode) fastEnough() bool {
	if m.Rate == 0 {
		return m.FourCC != "YUYV" || m.Size.X <= idealWidth
	}
	return m.Rate >= minRate
}

func (m Mode) sensibleSize() bool { return m.Size.X >= minWidth && m.Size.X <= maxWidth }

// widescreen allows for sizes that are rounded, such as 848 by 480.
func (m Mode) widescreen() bool {
	return math.Abs(float64(m.Size.X)/float64(m.Size.Y)-16.0/9) < 0.05
}

func (m Mode) widthError() int { return max(m.Size.X-idealWidth, idealWidth-m.Size.X) }

// bestFormat is uncompressed, which needs no decoding, unless only Motion JPEG can be trusted to keep up the rate.
func (m Mode) bestFormat() bool {
	if m.Rate == 0 {
		return m.FourCC == mjpeg
	}
	return m.FourCC != mjpeg
}
