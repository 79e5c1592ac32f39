package facetrack

import (
	"image"
	"math"
	"math/cmplx"
	"time"
)

// A band is a range of face widths at one tilt. The picture is scaled for each, and cut into tiles.
type band struct {
	narrowest float64       // as a share of the picture's shorter side
	tilt      float64       // radians, searched to both sides
	faceSize  float64       // pixels across the narrowest face in a tile; see patch
	period    time.Duration // in which it should be searched once while no face is followed
}

const (
	bandRatio  = 1.5 // of a band's widest face to its narrowest
	searchTilt = 28 * degree
)

// The sizes at which a band's narrowest face is shown, in pixels. A sparse search costs a quarter
// of a dense one and finds most faces, but not those under a cap or in poor light.
const (
	dense  = 42
	sparse = 24
)

// The first frame is searched in this order. Large upright faces are both the likeliest and the cheapest to find.
var bands = [...]band{
	{0.80, 0, sparse, 100 * time.Millisecond},
	{0.54, 0, sparse, 100 * time.Millisecond},
	{0.80, 0, dense, 400 * time.Millisecond},
	{0.54, 0, dense, 400 * time.Millisecond},
	{0.36, 0, sparse, 100 * time.Millisecond},
	{0.36, 0, dense, 400 * time.Millisecond},
	{0.24, 0, sparse, 100 * time.Millisecond},
	{0.24, 0, dense, 800 * time.Millisecond},
	{0.16, 0, sparse, 400 * time.Millisecond},

	{0.54, searchTilt, dense, 1200 * time.Millisecond},
	{0.36, searchTilt, sparse, 500 * time.Millisecond},
	{0.36, searchTilt, dense, 2 * time.Second},
	{0.24, searchTilt, sparse, 600 * time.Millisecond},

	{0.16, 0, dense, 4 * time.Second},
	{0.11, 0, sparse, 2500 * time.Millisecond},
	{0.24, searchTilt, dense, 6 * time.Second},
	{0.16, searchTilt, sparse, 4 * time.Second},
}

const (
	tileFaces  = 5.0  // the most that a tile is across, in its narrowest faces
	bandSlack  = 1.2  // by which the detector's limits overlap the next bands, as it needs a few sizes to agree
	tileMargin = 0.15 // narrowest faces beyond the picture, for a face at its edge
)

// A tile is the part of a band that is searched at one time.
type tile struct {
	view
	band
	passes int           // so far
	age    time.Duration // since it was last searched
}

// limits returns the widths of the faces that the tile is searched for, in its own pixels.
func (t *tile) limits() (narrowest, widest int) {
	return round(t.faceSize / bandSlack), round(t.faceSize * bandRatio * bandSlack)
}

// holds reports whether a width, in source pixels, is in the band's range.
func (t *tile) holds(width float64) bool {
	narrowest, widest := t.widths()
	return width >= narrowest && width < widest
}

// widths returns the band's range in source pixels.
func (t *tile) widths() (narrowest, widest float64) {
	narrowest = t.faceSize * cmplx.Abs(t.step)
	return narrowest, narrowest * bandRatio
}

const maxCredit = 70_000 // tile pixels

// A search covers the whole picture, a few tiles in each frame.
type search struct {
	tiles  []tile
	credit float64 // tile pixels that may be searched now; a token bucket, which fills while little is due
}

func newSearch(picture image.Point) search {
	var s search
	for _, b := range bands {
		s.cover(picture, b)
		if b.tilt != 0 {
			b.tilt = -b.tilt
			s.cover(picture, b)
		}
	}
	return s
}

// cover adds the tiles of a band, each tilted about its own middle.
func (s *search) cover(picture image.Point, b band) {
	const minFace = 12 // source pixels, below which no face is made out
	face := max(b.narrowest*float64(min(picture.X, picture.Y)), minFace)
	width, columns := divide(float64(picture.X) / face)
	height, rows := divide(float64(picture.Y) / face)
	size := image.Pt(round(width*b.faceSize), round(height*b.faceSize))
	for _, y := range rows {
		for _, x := range columns {
			v := view{complex(x*face, y*face), cmplx.Rect(face/b.faceSize, b.tilt), size}
			s.tiles = append(s.tiles, tile{view: v, band: b})
		}
	}
}

// divide covers a length with equal tiles that overlap by the widest face, and gives their
// size and middles. All are in narrowest faces.
func divide(length float64) (size float64, middles []float64) {
	span := length + 2*tileMargin - bandRatio
	count := max(math.Ceil(span/(tileFaces-bandRatio)), 1)
	stride := span / count
	for i := range int(count) {
		middles = append(middles, (stride+bandRatio)/2+float64(i)*stride-tileMargin)
	}
	return stride + bandRatio, middles
}

// advance lets time pass. Tiles age at the pace that is given for each, and rate is the tile pixels a second to spend.
func (s *search) advance(dt time.Duration, rate float64, pace func(*tile) float64) {
	for i := range s.tiles {
		s.tiles[i].age += time.Duration(pace(&s.tiles[i]) * float64(dt))
	}
	s.credit = min(s.credit+rate*dt.Seconds(), maxCredit)
}

// next returns the tile that is most overdue, or nil once none is due or the credit is spent.
func (s *search) next() *tile {
	var due *tile
	lateness := 1.0
	for i := range s.tiles {
		t := &s.tiles[i]
		if late := t.age.Seconds() / t.period.Seconds(); late > lateness {
			due, lateness = t, late
		}
	}
	if due == nil || s.credit <= 0 {
		return nil
	}
	due.age = 0
	s.credit -= due.area()
	return due
}
