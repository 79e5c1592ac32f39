package modelfile

import (
	"encoding/binary"
	"fmt"
	"image"

	"github.com/flinch-game/flinch/assets"
)

const (
	targaHeader  = 18   // bytes
	maxTargaSize = 8192 // pixels a side
)

func targaSize(data []byte) image.Config {
	if len(data) < targaHeader {
		return image.Config{}
	}
	return image.Config{Width: int(binary.LittleEndian.Uint16(data[12:])), Height: int(binary.LittleEndian.Uint16(data[14:]))}
}

// decodeTarga reads a TGA picture in true colour or grey, plain or run-length encoded, and drops its alpha.
func decodeTarga(where string, data []byte) (*assets.Picture, error) {
	const trueColour, grey, encoded, topFirst, isRun = 2, 3, 8, 0x20, 0x80
	size := targaSize(data)
	w, h := size.Width, size.Height
	if min(w, h) == 0 || max(w, h) > maxTargaSize {
		return nil, fmt.Errorf("%s: not a TGA picture of 1 to %d pixels a side", where, maxTargaSize)
	}
	kind := data[2] &^ encoded
	depth := int(data[16]) / 8
	if known := kind == grey && depth == 1 || kind == trueColour && (depth == 3 || depth == 4); !known || data[1] != 0 {
		return nil, fmt.Errorf("%s: not a grey, 24-bit or 32-bit TGA picture", where)
	}
	var pix []byte
	for at := targaHeader + int(data[0]); len(pix) < 4*w*h; {
		count, stride := w*h, depth
		if data[2]&encoded != 0 && at < len(data) {
			count = int(data[at]&^isRun) + 1
			if data[at]&isRun != 0 {
				stride = 0
			}
			at++
		}
		end := at + (count-1)*stride + depth
		if end > len(data) {
			return nil, fmt.Errorf("%s: the picture is cut short", where)
		}
		for i := range count {
			bgr := data[at+i*stride:]
			pix = append(pix, bgr[min(2, depth-1)], bgr[min(1, depth-1)], bgr[0], 0xff)
		}
		at = end
	}
	texels := image.NewRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		row := y
		if data[17]&topFirst != 0 {
			row = h - 1 - y
		}
		copy(texels.Pix[4*w*row:], pix[4*w*y:][:4*w])
	}
	return assets.PictureOf(func() *image.RGBA { return texels }), nil
}
