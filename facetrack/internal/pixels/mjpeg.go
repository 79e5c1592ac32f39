package pixels

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"io"
	"slices"
	"sync"
)

// These are JPEG's markers.
var (
	startOfImage  = []byte{0xff, 0xd8}
	huffmanTables = []byte{0xff, 0xc4}
	startOfScan   = []byte{0xff, 0xda}
	endOfImage    = []byte{0xff, 0xd9}
)

// standardHeader starts a JPEG and defines the Huffman tables of the standard's annex K, which Motion JPEG implies
// and many webcams leave out. Package jpeg writes just those, so they are taken from a picture that it encodes.
var standardHeader = sync.OnceValue(func() []byte {
	var sample bytes.Buffer
	_ = jpeg.Encode(&sample, image.NewRGBA(image.Rect(0, 0, 1, 1)), nil) // Writing to memory cannot fail.
	header, _, _ := bytes.Cut(sample.Bytes(), startOfScan)
	_, tables, _ := bytes.Cut(header, huffmanTables)
	return slices.Concat(startOfImage, huffmanTables, tables)
})

// DecodeMJPEG decodes a Motion JPEG frame of a known size, in the memory of dst if that has the size too.
// It returns false, and dst as it is, for a frame that is garbled.
func DecodeMJPEG(dst *image.RGBA, data []byte, size image.Point) (*image.RGBA, bool) {
	body, ok := bytes.CutPrefix(data, startOfImage)
	if !ok {
		return dst, false
	}
	// A frame's own tables replace the standard ones, and nothing is read after its own end marker.
	completed := func() io.Reader {
		return io.MultiReader(bytes.NewReader(standardHeader()), bytes.NewReader(body), bytes.NewReader(endOfImage))
	}
	// The size is checked first, since a garbled one could take gigabytes.
	config, err := jpeg.DecodeConfig(completed())
	if err != nil || image.Pt(config.Width, config.Height) != size {
		return dst, false
	}
	decoded, err := jpeg.Decode(completed())
	if err != nil {
		return dst, false
	}
	return Copy(dst, decoded), true
}

// Copy converts any image to RGBA with its origin at (0, 0), in the memory of dst if that has the right size.
func Copy(dst *image.RGBA, src image.Image) *image.RGBA {
	dst = Reuse(dst, src.Bounds().Size())
	draw.Draw(dst, dst.Rect, src, src.Bounds().Min, draw.Src)
	return dst
}
