package facetrack

import (
	"image"
	"iter"
	"math"
	"math/cmplx"
	"time"
)

// The whole picture is searched in bands of face width. For each, it is scaled
// so that those faces are just large enough to detect, and cut into tiles.
const (
	smallestFace = 0.11 // of the picture's shorter side
	bandRatio    = 1.6  // of a band's widest face to its narrowest
	bandCount    = 5

	tileSize      = 128 // pixels, at most
	tileFace      = 24  // pixels across the band's narrowest face
	tileNarrowest = 20  // the detector's limits overlap the next bands
	tileWidest    = 44
	tileOverlap   = 40 // pixels, so that every face is whole in some tile
	tileMargin    = 3  // pixels beyond the picture, for a face at its edge

	sweepTilt = 28 * degree
	sweepRate = 250_000 // tile pixels a second: what a lost face may cost
)

// A sweep is the search of the whole picture, which goes round and round, a few
// tiles in each frame.
type sweep struct {
	tiles  []view
	next   int
	credit float64 // pixels that may be searched now
}

// newSweep starts with large and upright faces, as the likeliest to be meant.
// It has the credit for one full round.
func newSweep(picture image.Point) sweep {
	var s sweep
	side := float64(min(picture.X, picture.Y))
	for _, tilt := range [...]float64{0, -sweepTilt, sweepTilt} {
		for band := bandCount - 1; band >= 0; band-- {
			if band == 0 && tilt != 0 {
				continue // The dearest tiles, for the least likely faces.
			}
			narrowest := side * smallestFace * math.Pow(bandRatio, float64(band))
			s.tiles = appendTiles(s.tiles, picture, narrowest, tilt)
		}
	}
	s.credit = s.round()
	return s
}

// round is the cost of all the tiles.
func (s *sweep) round() (pixels float64) {
	for _, tile := range s.tiles {
		pixels += float64(tile.size.X * tile.size.Y)
	}
	return pixels
}

// due yields the tiles to search in a frame that follows the last by dt.
func (s *sweep) due(dt time.Duration) iter.Seq[view] {
	return func(yield func(view) bool) {
		s.credit = min(s.credit+sweepRate*dt.Seconds(), s.round())
		for s.credit > 0 {
			tile := s.tiles[s.next]
			s.next = (s.next + 1) % len(s.tiles)
			s.credit -= float64(tile.size.X * tile.size.Y)
			if !yield(tile) {
				return
			}
		}
	}
}

// rewind makes the next search start from the likeliest tiles.
func (s *sweep) rewind() {
	s.next, s.credit = 0, 0
}

// appendTiles covers the picture for the band that starts at narrowest source
// pixels, with each tile turned about its own middle.
func appendTiles(tiles []view, picture image.Point, narrowest, tilt float64) []view {
	// No face is made out in less than half the detector's own pixels.
	pixel := max(narrowest/tileFace, 0.5)
	width, columns := divide(float64(picture.X) / pixel)
	height, rows := divide(float64(picture.Y) / pixel)
	for _, y := range rows {
		for _, x := range columns {
			tiles = append(tiles, view{complex(x*pixel, y*pixel), cmplx.Rect(pixel, tilt), image.Pt(width, height)})
		}
	}
	return tiles
}

// divide covers a length with equal tiles, and gives their size and middles.
func divide(length float64) (size int, middles []float64) {
	span := length + 2*tileMargin - tileOverlap
	count := max(math.Ceil(span/(tileSize-tileOverlap)), 1)
	stride := span / count
	for i := range int(count) {
		middles = append(middles, (stride+tileOverlap)/2+float64(i)*stride-tileMargin)
	}
	return round(stride + tileOverlap), middles
}
