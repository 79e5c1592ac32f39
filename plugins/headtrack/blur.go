package headtrack

import (
	"image"

	"github.com/flinch-game/flinch/geom"
)

const (
	// blurCells is how many mean colours along the picture's longer side are all that a blur keeps. A face that
	// fills the picture gets about five across, and one at a usual distance two or three.
	blurCells = 10
	// blurZoom is the pixels to a cell in the result, which are enough for the texture to look smooth.
	blurZoom = 8
)

// blur reduces a picture until nobody in it can be recognised, wherever they are. It averages the picture over a
// coarse grid, and enlarges that with a cubic B-spline. The zero value is ready, and reuses its memory.
type blur struct {
	grid  image.Point
	cells []geom.Vec3
	rows  []geom.Vec3 // the cells, enlarged across but not yet down
	image image.RGBA
}

// of returns an image that is good until the next call.
func (b *blur) of(src *image.RGBA) *image.RGBA {
	b.average(src)
	b.enlarge()
	return &b.image
}

func (b *blur) average(src *image.RGBA) {
	size := src.Rect.Size()
	longer := max(size.X, size.Y)
	cellsAlong := func(pixels int) int { return max(1, min(pixels, (blurCells*pixels+longer/2)/longer)) }
	grid := image.Pt(cellsAlong(size.X), cellsAlong(size.Y))
	if grid != b.grid {
		b.grid = grid
		b.cells = make([]geom.Vec3, grid.X*grid.Y)
		b.rows = make([]geom.Vec3, blurZoom*grid.X*grid.Y)
		b.image = *image.NewRGBA(image.Rectangle{Max: grid.Mul(blurZoom)})
	}
	for i := range b.cells {
		column, row := i%grid.X, i/grid.X
		cell := image.Rect(column*size.X/grid.X, row*size.Y/grid.Y, (column+1)*size.X/grid.X, (row+1)*size.Y/grid.Y)
		b.cells[i] = meanColour(src, cell.Add(src.Rect.Min))
	}
}

func meanColour(src *image.RGBA, within image.Rectangle) geom.Vec3 {
	var red, green, blue int
	for y := within.Min.Y; y < within.Max.Y; y++ {
		row := src.Pix[src.PixOffset(within.Min.X, y):src.PixOffset(within.Max.X, y)]
		for i := 0; i < len(row); i += 4 {
			red += int(row[i])
			green += int(row[i+1])
			blue += int(row[i+2])
		}
	}
	return geom.V(float32(red), float32(green), float32(blue)).Scale(1 / float32(within.Dx()*within.Dy()))
}

func (b *blur) enlarge() {
	width := b.image.Rect.Dx()
	for i := range b.rows {
		b.rows[i] = spline(b.cells[i/width*b.grid.X:], 1, b.grid.X, i%width)
	}
	for i := range width * b.image.Rect.Dy() {
		c := spline(b.rows[i%width:], width, b.grid.Y, i/width)
		copy(b.image.Pix[4*i:], []uint8{uint8(c.X), uint8(c.Y), uint8(c.Z), 0xff})
	}
}

// spline returns one pixel of a line of cells, which lie a stride apart. The end cells are repeated outward.
func spline(cells []geom.Vec3, stride, count, pixel int) (sum geom.Vec3) {
	at := (float32(pixel)+0.5)/blurZoom + 0.5 // in cells, from the middle of the one before the first
	t := at - float32(int(at))
	u := 1 - t
	for i, weight := range [...]float32{u * u * u, 3*t*t*t - 6*t*t + 4, 3*u*u*u - 6*u*u + 4, t * t * t} {
		cell := min(max(int(at)-2+i, 0), count-1)
		sum = sum.Along(cells[cell*stride], weight/6)
	}
	return sum
}
