package facetrack

import (
	"image"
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

	sweepTilt  = 28 * degree
	likelyBand = 2 // the narrowest for someone who sits at the camera

	// sweepRate, in tile pixels a second, is what each of the two rotas may cost.
	sweepRate = 100_000
)

// A sweep is the search of the whole picture, a few tiles in each frame. The
// tiles for large upright faces are cheap, and so come round more often.
type sweep struct {
	likely, unlikely rota
}

// newSweep has the credit to search everything at once.
func newSweep(picture image.Point) sweep {
	var s sweep
	side := float64(min(picture.X, picture.Y))
	for _, tilt := range [...]float64{0, -sweepTilt, sweepTilt} {
		for band := bandCount - 1; band >= 0; band-- {
			narrowest := side * smallestFace * math.Pow(bandRatio, float64(band))
			switch {
			case tilt == 0 && band >= likelyBand:
				s.likely.add(tiles(picture, narrowest, tilt))
			case tilt == 0 || band > 0: // Tiny and tilted is dearest, and least likely.
				s.unlikely.add(tiles(picture, narrowest, tilt))
			}
		}
	}
	return s
}

// run offers search the tiles that are due in a frame that follows the last by
// dt, large faces first, until it returns true.
func (s *sweep) run(dt time.Duration, search func(tile view) bool) bool {
	return s.likely.run(dt, search) || s.unlikely.run(dt, search)
}

// rewind makes the next search start from the beginning.
func (s *sweep) rewind() {
	s.likely.next, s.likely.credit = 0, 0
	s.unlikely.next, s.unlikely.credit = 0, 0
}

// A rota goes round its tiles at a steady cost.
type rota struct {
	tiles  []view
	next   int
	cost   float64 // pixels in all the tiles
	credit float64 // pixels that may be searched now
}

func (r *rota) add(tiles []view) {
	for _, tile := range tiles {
		r.tiles = append(r.tiles, tile)
		r.cost += tile.area()
	}
	r.credit = r.cost
}

func (r *rota) run(dt time.Duration, search func(tile view) bool) bool {
	r.credit = min(r.credit+sweepRate*dt.Seconds(), r.cost)
	for r.credit > 0 {
		tile := r.tiles[r.next]
		r.next = (r.next + 1) % len(r.tiles)
		r.credit -= tile.area()
		if search(tile) {
			return true
		}
	}
	return false
}

// tiles covers the picture for the band that starts at narrowest source
// pixels, with each tile turned about its own middle.
func tiles(picture image.Point, narrowest, tilt float64) []view {
	// No face is made out in less than half the detector's own pixels.
	pixel := max(narrowest/tileFace, 0.5)
	width, columns := divide(float64(picture.X) / pixel)
	height, rows := divide(float64(picture.Y) / pixel)
	var views []view
	for _, y := range rows {
		for _, x := range columns {
			views = append(views, view{complex(x*pixel, y*pixel), cmplx.Rect(pixel, tilt), image.Pt(width, height)})
		}
	}
	return views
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
