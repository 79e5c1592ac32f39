package landscape

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// The limits on the number of points along a side of a heightmap.
const (
	MinPoints = 2
	MaxPoints = 4097
)

// Decode returns the brightness of a PNG's pixels, whatever their alpha. The top row has the least Z.
func Decode(data []byte) (Heightmap, error) {
	if !bytes.HasPrefix(data, []byte("\x89PNG")) {
		return Heightmap{}, errors.New("it is not a PNG; save it as one, in 8- or 16-bit grey")
	}
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return Heightmap{}, damaged(err)
	}
	if min(header.Width, header.Height) < MinPoints || max(header.Width, header.Height) > MaxPoints {
		return Heightmap{}, fmt.Errorf("it is %d by %d pixels, and each side must be from %d to %d; resize it", header.Width, header.Height, MinPoints, MaxPoints)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return Heightmap{}, damaged(err)
	}
	const depthAt = 24 // the byte of a PNG that has its bits to a channel
	r := Heightmap{Columns: header.Width, Rows: header.Height, Values: make([]float32, header.Width*header.Height), coarse: data[depthAt] <= 8}
	brightness := brightnessOf(picture)
	for y := range r.Rows {
		for x := range r.Columns {
			r.Values[y*r.Columns+x] = float32(brightness(x, y)) / math.MaxUint16
		}
	}
	return r, nil
}

func damaged(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("the PNG is cut short; export it again")
	}
	return fmt.Errorf("the PNG is damaged or incomplete (%w); export it again", err)
}

// brightnessOf returns a function that reads a picture, by Rec. 601's weights. A grey keeps its very value.
func brightnessOf(picture image.Image) func(x, y int) uint32 {
	luma := func(r, g, b uint32) uint32 { return (19595*r + 38470*g + 7471*b + 1<<15) >> 16 }
	straight := func(c color.NRGBA) uint32 { return luma(257*uint32(c.R), 257*uint32(c.G), 257*uint32(c.B)) }
	switch p := picture.(type) {
	case *image.NRGBA:
		return func(x, y int) uint32 { return straight(p.NRGBAAt(x, y)) }
	case *image.NRGBA64:
		return func(x, y int) uint32 {
			c := p.NRGBA64At(x, y)
			return luma(uint32(c.R), uint32(c.G), uint32(c.B))
		}
	case *image.Paletted:
		return func(x, y int) uint32 { return straight(color.NRGBAModel.Convert(p.At(x, y)).(color.NRGBA)) }
	}
	opaque := picture.(image.RGBA64Image) // as are all that a PNG decodes to
	return func(x, y int) uint32 {
		c := opaque.RGBA64At(x, y)
		return luma(uint32(c.R), uint32(c.G), uint32(c.B))
	}
}

// Smooth takes the terraces out of a heightmap of 8 bits, even one stored in 16, and leaves any other as it is.
// It blurs from wide to narrow, and each time puts every point back within half a level of where it was.
func (r Heightmap) Smooth() {
	const halfLevel = 0.5 / math.MaxUint8
	if !r.coarse && slices.ContainsFunc(r.Values, func(v float32) bool { return int(v*math.MaxUint16+0.5)%257 != 0 }) {
		return
	}
	stored := slices.Clone(r.Values)
	spare := make([]float32, len(r.Values))
	sums := make([]float64, r.Columns)
	for _, radius := range [...]int{16, 8, 8, 4, 4, 2, 2, 1, 1} {
		r.blur(radius, spare, sums)
		for i, v := range stored {
			r.Values[i] = geom.Clamp(r.Values[i], v-halfLevel, v+halfLevel)
		}
	}
}

// blur applies a separable box blur.
func (r Heightmap) blur(radius int, spare []float32, sums []float64) {
	share := 1 / float64(2*radius+1)
	row := func(values []float32, z int) []float32 {
		return values[min(max(z, 0), r.Rows-1)*r.Columns:][:r.Columns]
	}
	for z := range r.Rows {
		from, to, sum := row(r.Values, z), row(spare, z), 0.0
		for x := -radius; x < radius; x++ {
			sum += float64(from[min(max(x, 0), r.Columns-1)])
		}
		for x := range to {
			sum += float64(from[min(x+radius, r.Columns-1)])
			to[x] = float32(sum * share)
			sum -= float64(from[max(x-radius, 0)])
		}
	}
	clear(sums)
	for z := -radius; z < radius; z++ {
		for x, v := range row(spare, z) {
			sums[x] += float64(v)
		}
	}
	for z := range r.Rows {
		next := row(spare, z+radius)
		last := row(spare, z-radius)
		to := row(r.Values, z)
		for x := range to {
			sum := sums[x] + float64(next[x])
			to[x], sums[x] = float32(sum*share), sum-float64(last[x])
		}
	}
}

// Image returns the heightmap in 16-bit grey.
func (r Heightmap) Image() *image.Gray16 {
	p := image.NewGray16(image.Rect(0, 0, r.Columns, r.Rows))
	for i, v := range r.Values {
		p.SetGray16(i%r.Columns, i/r.Columns, color.Gray16{Y: uint16(geom.Clamp(v, 0, 1)*math.MaxUint16 + 0.5)})
	}
	return p
}
