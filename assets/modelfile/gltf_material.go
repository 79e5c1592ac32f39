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

// alphaUse says what a material's texture stores in its alpha channel.
type alphaUse uint8

const (
	forRoughness alphaUse = iota
	forOpacity
	forGlow
)

// channelPacking is two of a file's images, which are packed into one texture. Either may be nil.
type channelPacking struct {
	base, other *assets.Picture
	use         alphaUse
	pixelated   bool // whether its sampler asks for nearest-neighbour magnification
}

func (g *gltfReader) material(from *gltfMaterial) assets.Material {
	pbr := &from.PBRMetallicRoughness
	if older := from.Extensions.Glossy; older != nil && pbr.BaseColorTexture == nil {
		pbr.BaseColorFactor = older.DiffuseFactor
		pbr.BaseColorTexture = older.DiffuseTexture
		pbr.MetallicFactor = new(float32)
		pbr.RoughnessFactor = new(float32(0.6))
	}
	factor := valueOr(pbr.BaseColorFactor, [4]float32{1, 1, 1, 1})
	tint, opacity := vectorAt(factor[:], 0), geom.Clamp(factor[3], 0, 1)
	emission := vectorAt(from.EmissiveFactor[:], 0).Scale(geom.Clamp(valueOr(from.Extensions.Emission.EmissiveStrength, 1), 0, 100))
	base := g.picture(pbr.BaseColorTexture)
	rough := g.picture(pbr.MetallicRoughnessTexture)
	m := assets.Material{NormalMap: g.picture(from.NormalTexture), Optics: assets.Optics{
		Roughness: geom.Clamp(valueOr(pbr.RoughnessFactor, 1), 0, 1), Metal: geom.Clamp(valueOr(pbr.MetallicFactor, 1), 0, 1),
		Transparency: geom.Clamp(from.Extensions.Transmission.TransmissionFactor, 0, 0.9), Tile: 1,
	}}
	if m.NormalMap != nil {
		m.Bump = geom.Clamp(valueOr(from.NormalTexture.Scale, 1), -10, 10)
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
	default: // a surface glows in its base colour, so the emission is mixed into that
		tint = tint.Add(emission).Scale(1 / max(1, brightest(tint.Add(emission))))
		m.Glow = brightness / max(brightest(tint), 0.01)
	}
	m.Colour = colour.FromLinear(tint)
	roughness, metal := meanRoughnessMetal(rough)
	m.Metal *= metal

	pack := channelPacking{base, rough, forRoughness, base != nil && g.pixelated(pbr.BaseColorTexture)}
	code := ""
	switch {
	case base != nil && from.AlphaMode == "MASK":
		pack.other = nil
		pack.use = forOpacity
		code = alpha.CutOut(opacity, valueOr(from.AlphaCutoff, 0.5))
	case base != nil && from.AlphaMode == "BLEND" && !g.isOpaque(base):
		pack.other = nil
		pack.use = forOpacity
		code = fmt.Sprintf("if (s.texel.a < 0.02) discard; s.transparency = 1.0 - s.texel.a * %f;", 1-m.Transparency)
		m.Transparency = max(m.Transparency, 0.01)
	case glow != nil:
		pack.other = glow
		pack.use = forGlow
		code = fmt.Sprintf("s.emitted = pow(s.texel.rgb, vec3(2.2)) * s.texel.a * vec3(%f, %f, %f);", emission.X, emission.Y, emission.Z)
	}
	m.Texture = g.pack(pack)
	if code != "" {
		m.Roughness *= roughness
		m.Shader = alpha.Shader(g.where(), code, m.Roughness)
	}
	return m
}

func brightest(light geom.Vec3) float32 { return max(light.X, light.Y, light.Z) }

// mapping returns the texture whose coordinates the vertices get. A vertex has only one pair.
func (m *gltfMaterial) mapping() *gltfTexture {
	pbr := &m.PBRMetallicRoughness
	return cmp.Or(pbr.BaseColorTexture, m.EmissiveTexture, m.NormalTexture, pbr.MetallicRoughnessTexture, &gltfTexture{})
}

// transformUV applies KHR_texture_transform, and flips V for a texture whose bottom row comes first.
func (t *gltfTexture) transformUV(u, v float32) (float32, float32) {
	by := &t.Extensions.Transform
	scale := valueOr(by.Scale, [2]float32{1, 1})
	sin := geom.Sin(by.Rotation)
	cos := geom.Cos(by.Rotation)
	u, v = u*scale[0], v*scale[1]
	return by.Offset[0] + cos*u + sin*v, 1 - (by.Offset[1] - sin*u + cos*v)
}

// picture returns a texture's image, or nil with a warning if it cannot be read.
func (g *gltfReader) picture(t *gltfTexture) *assets.Picture {
	if t == nil {
		return nil
	}
	index := lookup(g, "texture", g.Textures, t.Index).Source
	if index == nil {
		g.warnOnce("texture %d is left out, as it is not a PNG or a JPEG", t.Index)
		return nil
	}
	p, known := g.pictures[*index]
	if from := lookup(g, "image", g.Images, *index); !known && g.err == nil {
		var err error
		p, err = g.decodeImage(fmt.Sprint("image ", *index), from)
		if err != nil {
			g.warnOnce("%v", err)
		}
		g.pictures[*index] = p
	}
	return p
}

func (g *gltfReader) pixelated(t *gltfTexture) bool {
	const nearest = 9728
	sampler := lookup(g, "texture", g.Textures, t.Index).Sampler
	return sampler != nil && lookup(g, "sampler", g.Samplers, *sampler).MagFilter == nearest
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
	if size, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && !g.reservePixels(size.Width, size.Height) {
		return nil, nil
	}
	return assets.DecodePicture(name, data)
}

func (g *gltfReader) reservePixels(width, height int) bool {
	if width*height > maxPixels-g.pixels {
		g.warnOnce("textures beyond the limit of %d pixels in all are left out", maxPixels)
		return false
	}
	g.pixels += width * height
	return true
}

// meanRoughnessMetal returns the means of a metallic-roughness texture, which has roughness in green and metalness in blue.
func meanRoughnessMetal(p *assets.Picture) (roughness, metal float32) {
	const side = 32 // samples
	if p == nil {
		return 1, 1
	}
	for i := range side * side {
		c := texelAt(p.Texels(), i%side, i/side, image.Pt(side, side))
		roughness += float32(c.G)
		metal += float32(c.B)
	}
	return roughness / (255 * side * side), metal / (255 * side * side)
}

// texelAt samples an image as if it had another size. A nil image is white.
func texelAt(img *image.RGBA, x, y int, size image.Point) color.RGBA {
	if img == nil {
		return color.RGBA{255, 255, 255, 255}
	}
	return img.RGBAAt((2*x+1)*img.Rect.Dx()/(2*size.X), (2*y+1)*img.Rect.Dy()/(2*size.Y))
}

func (g *gltfReader) pack(p channelPacking) *assets.Picture {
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
	if p.pixelated {
		const sharp = 512 // pixels a side, from which the renderer's filtering no longer blurs a palette
		zoom = max(1, sharp/max(size.X, size.Y))
	}
	unchanged := p.other == nil && zoom == 1 && (p.base == nil || p.use == forOpacity || g.isOpaque(p.base))
	size = size.Mul(zoom)
	if !unchanged && g.reservePixels(size.X, size.Y) {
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
			case forOpacity: // the base's alpha is the opacity already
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
