// Package mp4 reads the rotation tag of an MP4 or QuickTime file, which is the display matrix in its track header.
package mp4

import (
	"encoding/binary"
	"io"
	"iter"
	"math"
	"os"

	"github.com/flinch-game/flinch/facetrack/internal/pixels"
)

// Orientation returns how to turn the first video track upright. Any other kind of file is taken to be upright.
func Orientation(path string) pixels.Orientation {
	file, err := os.Open(path)
	if err != nil {
		return pixels.Orientation{}
	}
	defer file.Close()
	return readOrientation(file)
}

func readOrientation(file io.ReaderAt) pixels.Orientation {
	for movie := range boxes(io.NewSectionReader(file, 0, math.MaxInt64), "moov") {
		for track := range boxes(movie, "trak") {
			for header := range boxes(track, "tkhd") {
				if orientation, isVideo := parseTrackHeader(header); isVideo {
					return orientation
				}
			}
		}
	}
	return pixels.Orientation{}
}

const shortHeader, longHeader = 8, 16 // bytes

// BoxLength returns the length of a box with its header, or 0 if it runs to the end of the file, and that of the header.
func BoxLength(header [longHeader]byte) (length uint64, headerSize int64) {
	if short := binary.BigEndian.Uint32(header[:]); short != 1 {
		return uint64(short), shortHeader
	}
	return binary.BigEndian.Uint64(header[shortHeader:]), longHeader // A 64-bit length follows the type.
}

// boxes yields the content of each box of one type that lies directly in parent.
func boxes(parent *io.SectionReader, kind string) iter.Seq[*io.SectionReader] {
	return func(yield func(*io.SectionReader) bool) {
		var header [longHeader]byte
		for start := int64(0); ; {
			got, _ := parent.ReadAt(header[:], start) // The last box may be shorter than a long header.
			length, headerSize := BoxLength(header)
			size := int64(length)
			if length == 0 {
				size = parent.Size() - start
			}
			if int64(got) < headerSize || size < headerSize || size > parent.Size()-start {
				return
			}
			if string(header[4:shortHeader]) == kind && !yield(io.NewSectionReader(parent, start+headerSize, size-headerSize)) {
				return
			}
			start += size
		}
	}
}

func parseTrackHeader(header *io.SectionReader) (orientation pixels.Orientation, isVideo bool) {
	// Version 1 of the header has wider times before the matrix.
	matrixOffset := int64(40)
	var version [1]byte
	if _, err := header.ReadAt(version[:], 0); err == nil && version[0] == 1 {
		matrixOffset = 52
	}
	// The stored point (x, y) is shown at (Ax + Cy, Bx + Dy).
	var m struct {
		A, B, _, C, D, _, _, _, _ int32
		Width, Height             uint32
	}
	err := binary.Read(io.NewSectionReader(header, matrixOffset, header.Size()), binary.BigEndian, &m)
	if err != nil || m.Width == 0 || m.Height == 0 {
		return pixels.Orientation{}, false
	}
	if math.Abs(float64(m.B)) > math.Abs(float64(m.A)) {
		return pixels.Orientation{FlipX: m.B < 0, FlipY: m.C < 0, Transpose: true}, true
	}
	return pixels.Orientation{FlipX: m.A < 0, FlipY: m.D < 0}, true
}
