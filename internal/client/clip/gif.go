package clip

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
	"os"

	"github.com/soniakeys/quant/mean"
	"golang.org/x/image/draw"

	"github.com/flinch-game/flinch/assets/output"
)

// maxGIFBytes is less than 8 MB, however a megabyte is counted.
const maxGIFBytes = 7_900_000

const (
	paletteSamples = 1 << 17 // pixels to which the palette is fitted
	trialStride    = 12      // every so many frames are encoded, to estimate the size of all
	aimShare       = 0.95    // of the limit, at which a smaller size aims
	lookupBits     = 6       // of each channel, by which the nearest colour is cached
	ditherStep     = 0.5     // levels of 255 for each step of the Bayer matrix
)

// GIF is an animated GIF that loops, and is always under 8 MB.
var GIF = Format{
	Name: "GIF", Extension: ".gif", Kind: output.Magic("a GIF picture", "GIF8"), FrameRate: 25,
	Size: image.Pt(640, 360), MaxPixels: 1280 * 720,
	Check: func() error { return nil },
	begin: func(_ context.Context, file *os.File, _ image.Point, frameRate int) (encoder, error) {
		return &gifEncoder{out: file, delay: 100 / frameRate, limit: maxGIFBytes}, nil
	},
}

// bayer is the matrix of ordered dithering. Unlike error diffusion it does not crawl from frame to frame, and it compresses.
var bayer = [4][4]int{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

// gifEncoder holds every frame, since both the palette and the size depend on them all.
type gifEncoder struct {
	out    io.Writer
	delay  int // hundredths of a second for each frame
	limit  int // bytes
	frames []*image.RGBA

	palette color.Palette
	nearest []uint16 // by colour: one more than its index in the palette, or 0 until that has been looked up
}

func (e *gifEncoder) add(frame *image.RGBA) error {
	e.frames = append(e.frames, frame)
	return nil
}

func (e *gifEncoder) discard() { e.frames = nil }

// finish shrinks the frames until the file fits. A few frames give the first estimate, so that one pass is usually enough.
func (e *gifEncoder) finish(ctx context.Context) (image.Point, error) {
	e.fitPalette()
	size := e.frames[0].Rect.Size()
	for stride := trialStride; ; stride = 1 {
		data, count, err := e.encode(ctx, size, stride)
		if err != nil {
			return size, err
		}
		whole := len(data) * len(e.frames) / count
		if whole <= e.limit && stride == 1 {
			_, err := e.out.Write(data)
			return size, err
		}
		if scale := math.Sqrt(aimShare * float64(e.limit) / float64(whole)); scale < 1 {
			size = image.Pt(max(1, int(scale*float64(size.X))), max(1, int(scale*float64(size.Y))))
		}
	}
}

// fitPalette makes one palette for the whole clip, so that colours do not flicker.
func (e *gifEncoder) fitPalette() {
	const scatter = 7919 // a prime, so that the samples of a frame fall in all its rows and columns
	samples := image.NewRGBA(image.Rect(0, 0, paletteSamples, 1))
	for i := range paletteSamples {
		pixels := e.frames[i%len(e.frames)].Pix
		at := 4 * (i * scatter % (len(pixels) / 4))
		copy(samples.Pix[4*i:], pixels[at:at+4])
	}
	e.palette = mean.Quantizer(256).Palette(samples).ColorPalette()
	for i, c := range e.palette {
		e.palette[i] = color.RGBAModel.Convert(c)
	}
	e.nearest = make([]uint16, 1<<(3*lookupBits))
}

// encode returns a GIF of every so many frames, and their number.
func (e *gifEncoder) encode(ctx context.Context, size image.Point, stride int) (data []byte, count int, err error) {
	animation := &gif.GIF{Config: image.Config{ColorModel: e.palette, Width: size.X, Height: size.Y}}
	scaled := image.NewRGBA(image.Rectangle{Max: size})
	scaler := draw.BiLinear.NewScaler(size.X, size.Y, e.frames[0].Rect.Dx(), e.frames[0].Rect.Dy())
	for i := 0; i < len(e.frames); i += stride {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		frame := e.frames[i]
		if frame.Rect != scaled.Rect {
			scaler.Scale(scaled, scaled.Rect, frame, frame.Rect, draw.Src, nil)
			frame = scaled
		}
		animation.Image = append(animation.Image, e.dither(frame))
		animation.Delay = append(animation.Delay, e.delay)
	}
	var file bytes.Buffer
	err = gif.EncodeAll(&file, animation)
	return file.Bytes(), len(animation.Image), err
}

func (e *gifEncoder) dither(frame *image.RGBA) *image.Paletted {
	out := image.NewPaletted(frame.Rect, e.palette)
	for y := range frame.Rect.Dy() {
		row := frame.Pix[y*frame.Stride:]
		for x := range frame.Rect.Dx() {
			offset := int(ditherStep * float32(bayer[y%4][x%4]-len(bayer)*len(bayer)/2))
			out.Pix[y*out.Stride+x] = e.index(int(row[4*x])+offset, int(row[4*x+1])+offset, int(row[4*x+2])+offset)
		}
	}
	return out
}

// index returns the palette's nearest colour.
func (e *gifEncoder) index(red, green, blue int) uint8 {
	const dropped = 8 - lookupBits
	level := func(value int) int { return max(0, min(value, 0xff)) >> dropped }
	centre := func(value int) uint8 { return uint8(level(value)<<dropped + 1<<(dropped-1)) }
	known := &e.nearest[(level(red)<<lookupBits|level(green))<<lookupBits|level(blue)]
	if *known == 0 {
		*known = 1 + uint16(e.palette.Index(color.RGBA{centre(red), centre(green), centre(blue), 0xff}))
	}
	return uint8(*known - 1)
}
