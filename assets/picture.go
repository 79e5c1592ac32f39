package assets

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // textures come as JPEG
	_ "image/png"  // and as PNG
	"sync"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/pattern"
)

const maxPictureSize = 8192 // pixels a side

// Picture is a texture that is decoded or generated on first use, and then shared.
type Picture struct {
	texels func() *image.RGBA
	relief *Picture // the normal map derived from it as a height map
}

// Texels returns the pixels, bottom row first. They are shared, and must not be changed. Their alpha is not
// opacity: it scales the roughness, so that one texture can hold both wall and window. It is safe for concurrent use.
func (p *Picture) Texels() *image.RGBA { return p.texels() }

// Relief returns a normal map, made by treating the picture as a height map: the darker, the deeper.
func (p *Picture) Relief() *Picture { return p.relief }

func newPicture(paint func() *image.RGBA) *Picture {
	texels := sync.OnceValue(paint)
	return &Picture{texels, &Picture{texels: sync.OnceValue(func() *image.RGBA { return normalMapFromHeights(texels()) })}}
}

var generated = func() map[string]*Picture {
	pictures := map[string]*Picture{}
	for name, paint := range pattern.Named() {
		pictures[name] = newPicture(paint)
	}
	return pictures
}()

// PictureOf returns a procedural texture. It calls paint on first use.
func PictureOf(paint func() *image.RGBA) *Picture { return newPicture(paint) }

// DecodePicture reads a PNG or a JPEG file. The name is for messages.
func DecodePicture(name string, data []byte) (*Picture, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && max(size.Width, size.Height) > maxPictureSize {
		return nil, fmt.Errorf("%s: %dx%d pixels are more than the limit of %d a side", name, size.Width, size.Height, maxPictureSize)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: not a whole PNG or JPEG picture (%w)", name, err)
	}
	if decoded.Bounds().Empty() {
		return nil, fmt.Errorf("%s: the picture has no pixels", name)
	}
	return newPicture(func() *image.RGBA { return texelsOf(decoded) }), nil
}

// texelsOf converts an image to texels, bottom row first. Package draw would premultiply alpha, so it is used only for
// opaque images.
func texelsOf(img image.Image) *image.RGBA {
	texels := image.NewRGBA(img.Bounds())
	w, h := texels.Rect.Dx(), texels.Rect.Dy()
	o, ok := img.(interface{ Opaque() bool })
	opaque := ok && o.Opaque()
	for y := range h {
		if opaque {
			draw.Draw(texels, image.Rect(0, h-1-y, w, h-y), img, image.Pt(0, y), draw.Src)
			continue
		}
		for x := range w {
			texels.SetRGBA(x, h-1-y, color.RGBA(toStraightAlpha(img.At(x, y))))
		}
	}
	return texels
}

func toStraightAlpha(c color.Color) color.NRGBA {
	switch c := c.(type) {
	case color.NRGBA:
		return c
	case color.NRGBA64:
		return color.NRGBA{uint8(c.R >> 8), uint8(c.G >> 8), uint8(c.B >> 8), uint8(c.A >> 8)}
	}
	r, g, b, a := c.RGBA() // a PNG's other colours are opaque
	return color.NRGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
}

func normalMapFromHeights(heights *image.RGBA) *image.RGBA {
	const steepness = 2.0 / 255
	w, h := heights.Rect.Dx(), heights.Rect.Dy()
	at := func(x, y int) float32 { return float32(heights.Pix[heights.PixOffset((x+w)%w, (y+h)%h)+1]) * steepness }
	normals := image.NewRGBA(heights.Rect)
	for y := range h {
		for x := range w {
			n := geom.V(at(x-1, y)-at(x+1, y), at(x, y-1)-at(x, y+1), 1).Unit().Scale(127)
			copy(normals.Pix[normals.PixOffset(x, y):], []uint8{uint8(n.X + 128), uint8(n.Y + 128), uint8(n.Z + 128), 255})
		}
	}
	return normals
}
