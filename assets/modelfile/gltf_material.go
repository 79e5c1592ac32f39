package modelfile

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/alpha"
)

// alphaUse is the one thing, beside colour, that a material's texture has room for.
type alphaUse uint8

const (
	forRoughness alphaUse = iota
	forOpacity
	forGlow
)

// packing is two of a file's pictures, which become one texture. Either may be nil.
type packing struct {
	base, other *assets.Picture
	use         alphaUse
	blocky      bool // whether its pixels are to be seen as squares
}

func (g *gltfReader) material(from *gltfMaterial) assets.Material {
	pbr := &from.PBRMetallicRoughness
	if older := from.Extensions.Glossy; older != nil && pbr.BaseColorTexture == nil {
		pbr.BaseColorFactor, pbr.BaseColorTexture = older.DiffuseFactor, older.DiffuseTexture
		pbr.MetallicFactor, pbr.RoughnessFactor = new(float32), new(float32(0.6))
	}
	factor := given(pbr.BaseColorFactor, [4]float32{1, 1, 1, 1})
	tint, opacity := vectorAt(factor[:], 0), geom.Clamp(factor[3], 0, 1)
	emission := vectorAt(from.EmissiveFactor[:], 0).Scale(geom.Clamp(given(from.Extensions.Emission.EmissiveStrength, 1), 0, 100))
	base, rough := g.picture(pbr.BaseColorTexture), g.picture(pbr.MetallicRoughnessTexture)
	m := assets.Material{NormalMap: g.picture(from.NormalTexture), Optics: assets.Optics{
		Roughness: geom.Clamp(given(pbr.RoughnessFactor, 1), 0, 1), Metal: geom.Clamp(given(pbr.MetallicFactor, 1), 0, 1),
		Transparency: geom.Clamp(from.Extensions.Transmission.TransmissionFactor, 0, 0.9), Tile: 1,
	}}
	if m.NormalMap != nil {
		m.Bump = geom.Clamp(given(from.NormalTexture.Scale, 1), -10, 10)
	}
	if from.AlphaMode == "BLEND" {
		m.Transparency = max(m.Transparency, 1-opacity)
	}
	var glow *assets.Picture
	switch brightness := brightest(emission); {
	case from.Extensions.Unlit != nil:
		m.Metal = 0
		m.Roughness = 1
		m.Glow = 0.5
	case brightness <= 0:
	case from.EmissiveTexture != nil:
		glow = g.picture(from.EmissiveTexture)
	default: // a surface glows in its own colour, so that takes on the light's
		tint = tint.Add(emission).Scale(1 / max(1, brightest(tint.Add(emission))))
		m.Glow = brightness / max(brightest(tint), 0.01)
	}
	m.Colour = colourOfLight(tint)
	roughness, metal := meanFinish(rough)
	m.Metal *= metal

	pack, code := packing{base, rough, forRoughness, base != nil && g.blocky(pbr.BaseColorTexture)}, ""
	switch {
	case base != nil && from.AlphaMode == "MASK":
		pack.other, pack.use = nil, forOpacity
		code = alpha.CutOut(opacity, given(from.AlphaCutoff, 0.5))
	case base != nil && from.AlphaMode == "BLEND" && !g.isOpaque(base):
		pack.other, pack.use = nil, forOpacity
		code = fmt.Sprintf("if (s.texel.a < 0.02) discard; s.transparency = 1.0 - s.texel.a * %f;", 1-m.Transparency)
		m.Transparency = max(m.Transparency, 0.01)
	case glow != nil:
		pack.other, pack.use = glow, forGlow
		code = fmt.Sprintf("s.emitted = s.texel.rgb * s.texel.rgb * s.texel.a * vec3(%f, %f, %f);", emission.X, emission.Y, emission.Z)
	}
	m.Texture = g.pack(pack)
	if code != "" {
		m.Roughness *= roughness
		m.Shader = alpha.Shader(g.where(), code, m.Roughness)
	}
	return m
}

func brightest(light geom.Vec3) float32 { return max(light.X, light.Y, light.Z) }

// colourOfLight undoes [colour.RGBA.Linear].
func colourOfLight(light geom.Vec3) colour.RGBA {
	level := func(x float32) colour.RGBA { return colour.RGBA(255*geom.Sqrt(geom.Clamp(x, 0, 1)) + 0.5) }
	return level(light.X)<<24 | level(light.Y)<<16 | level(light.Z)<<8 | 0xff
}

// mapping returns the texture whose coordinates the vertices get. A vertex has only one pair.
func (m *gltfMaterial) mapping() *gltfTexture {
	pbr := &m.PBRMetallicRoughness
	return cmp.Or(pbr.BaseColorTexture, m.EmissiveTexture, m.NormalTexture, pbr.MetallicRoughnessTexture, &gltfTexture{})
}

// place returns where a vertex lies in a picture whose bottom row comes first.
func (t *gltfTexture) place(u, v float32) (float32, float32) {
	by := &t.Extensions.Transform
	scale := given(by.Scale, [2]float32{1, 1})
	sin := geom.Sin(by.Rotation)
	cos := geom.Cos(by.Rotation)
	u, v = u*scale[0], v*scale[1]
	return by.Offset[0] + cos*u + sin*v, 1 - (by.Offset[1] - sin*u + cos*v)
}

// picture returns nil, with a warning, for one that cannot be read.
func (g *gltfReader) picture(t *gltfTexture) *assets.Picture {
	if t == nil {
		return nil
	}
	index := pick(g, "texture", g.Textures, t.Index).Source
	if index == nil {
		g.warnOnce("texture %d is left out, as it is not a PNG or a JPEG", t.Index)
		return nil
	}
	p, known := g.pictures[*index]
	if from := pick(g, "image", g.Images, *index); !known && g.err == nil {
		var err error
		p, err = g.decodeImage(fmt.Sprint("image ", *index), from)
		if err != nil {
			g.warnOnce("%v", err)
		}
		g.pictures[*index] = p
	}
	return p
}

func (g *gltfReader) blocky(t *gltfTexture) bool {
	const nearest = 9728
	sampler := pick(g, "texture", g.Textures, t.Index).Sampler
	return sampler != nil && pick(g, "sampler", g.Samplers, *sampler).MagFilter == nearest
}

func (g *gltfReader) isOpaque(p *assets.Picture) bool {
	if _, known := g.opaque[p]; !known {
		g.opaque[p] = p.Texels().Opaque()
	}
	return g.opaque[p]
}

func (g *gltfReader) decodeImage(name string, from *gltfImage) (_ *assets.Picture, err error) {
	var data []byte
	if from.BufferView != nil {
		data, _ = g.view(*from.BufferView)
	} else {
		data, err = g.fetch(from.URI)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if size, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && !g.roomFor(size.Width, size.Height) {
		return nil, nil
	}
	return assets.DecodePicture(name, data)
}

func (g *gltfReader) roomFor(width, height int) bool {
	if width*height > mostPixels-g.pixels {
		g.warnOnce("textures beyond the limit of %d pixels in all are left out", mostPixels)
		return false
	}
	g.pixels += width * height
	return true
}

// meanFinish returns the roughness and the metal of a picture that has them in green and blue.
func meanFinish(p *assets.Picture) (roughness, metal float32) {
	const side = 32 // samples
	if p == nil {
		return 1, 1
	}
	for i := range side * side {
		c := texelAt(p.Texels(), i%side, i/side, image.Pt(side, side))
		roughness, metal = roughness+float32(c.G), metal+float32(c.B)
	}
	return roughness / (255 * side * side), metal / (255 * side * side)
}

// texelAt reads a picture as if it had another size. No picture is white.
func texelAt(img *image.RGBA, x, y int, size image.Point) color.RGBA {
	if img == nil {
		return color.RGBA{255, 255, 255, 255}
	}
	return img.RGBAAt((2*x+1)*img.Rect.Dx()/(2*size.X), (2*y+1)*img.Rect.Dy()/(2*size.Y))
}

func (g *gltfReader) pack(p packing) *assets.Picture {
	if packed, known := g.packed[p]; known {
		return packed
	}
	var size image.Point
	var layers [2]*image.RGBA
	for i, picture := range []*assets.Picture{p.base, p.other} {
		if picture != nil {
			layers[i] = picture.Texels()
			size = image.Pt(max(size.X, layers[i].Rect.Dx()), max(size.Y, layers[i].Rect.Dy()))
		}
	}
	g.packed[p] = p.base
	zoom := 1
	if p.blocky {
		const sharp = 512 // pixels a side, from which the renderer's smoothing no longer blurs a palette
		zoom = max(1, sharp/max(size.X, size.Y))
	}
	asItIs := p.other == nil && zoom == 1 && (p.base == nil || p.use == forOpacity || g.isOpaque(p.base))
	size = size.Mul(zoom)
	if !asItIs && g.roomFor(size.X, size.Y) {
		g.packed[p] = assets.PictureOf(func() *image.RGBA { return p.use.combine(layers[0], layers[1], size) })
	}
	return g.packed[p]
}

func (use alphaUse) combine(base, other *image.RGBA, size image.Point) *image.RGBA {
	texels := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			c, o := texelAt(base, x, y, size), texelAt(other, x, y, size)
			switch use {
			case forOpacity: // as it is
			case forRoughness:
				c.A = o.G
			case forGlow: // where it glows, it takes the glow's colour
				c.A = max(o.R, o.G, o.B)
				mix := func(under, over uint8) uint8 { return uint8(int(under)*int(255-c.A)/255) + over }
				c.R, c.G, c.B = mix(c.R, o.R), mix(c.G, o.G), mix(c.B, o.B)
			}
			texels.SetRGBA(x, y, c)
		}
	}
	return texels
}
