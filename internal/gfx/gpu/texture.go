//go:build cgo

package gpu

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Texture is an image on the GPU. The zero value is no texture.
//
// OpenGL edits whichever texture was bound last, so call Bind before any method that changes one.
type Texture struct {
	id   uint32
	kind TextureKind
}

// TextureKind is a texture's dimensionality.
type TextureKind uint32

// The kinds of texture.
const (
	Texture2D    TextureKind = gl.TEXTURE_2D
	Texture3D    TextureKind = gl.TEXTURE_3D
	TextureArray TextureKind = gl.TEXTURE_2D_ARRAY
	TextureCube  TextureKind = gl.TEXTURE_CUBE_MAP
)

// Format is a pixel format.
type Format uint32

// The pixel formats.
const (
	RGBA8   Format = gl.RGBA8
	RG8     Format = gl.RG8
	HDR     Format = gl.R11F_G11F_B10F // It is uploaded from RGBA8 pixels.
	RGBA16F Format = gl.RGBA16F        // So is this.
	RG32F   Format = gl.RG32F
	R32UI   Format = gl.R32UI
	Depth16 Format = gl.DEPTH_COMPONENT16
	Depth24 Format = gl.DEPTH_COMPONENT24
)

// transfer returns the channels and the component type of the pixels that are uploaded to a format.
func (f Format) transfer() (channels, component uint32) {
	switch f {
	case RG8:
		return gl.RG, gl.UNSIGNED_BYTE
	case RG32F:
		return gl.RG, gl.FLOAT
	case R32UI:
		return gl.RED_INTEGER, gl.UNSIGNED_INT
	case Depth16, Depth24:
		return gl.DEPTH_COMPONENT, gl.UNSIGNED_INT
	default:
		return gl.RGBA, gl.UNSIGNED_BYTE
	}
}

// Filter says how a texture is sampled. Those with mipmaps are only for minification.
type Filter int32

// The filters.
const (
	Nearest        Filter = gl.NEAREST
	Linear         Filter = gl.LINEAR
	NearestMipmaps Filter = gl.NEAREST_MIPMAP_NEAREST
	LinearMipmaps  Filter = gl.LINEAR_MIPMAP_NEAREST
	Trilinear      Filter = gl.LINEAR_MIPMAP_LINEAR
)

// Image is the contents of one mipmap level of a texture, or of one face of a cube.
type Image struct {
	Format        Format
	Width, Height int32
	Depth         int32 // the slices of a 3D texture, or the layers of an array
	Face, Level   int
	Pixels        []byte // With none, the contents are undefined.
	RowLength     int    // pixels from one row to the next; Width, if zero
}

// NewTexture returns a texture with no storage yet. Until Clamp is called, it repeats.
func NewTexture(kind TextureKind) Texture {
	return Texture{newName(gl.GenTextures), kind}
}

// Exists reports whether t is not the zero value.
func (t Texture) Exists() bool { return t.id != 0 }

// Delete frees the texture, if there is one.
func (t Texture) Delete() { deleteName(gl.DeleteTextures, t.id) }

// Bind binds the texture to a texture unit, for sampling or for editing.
func (t Texture) Bind(unit uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(uint32(t.kind), t.id)
}

// Unbind leaves a texture unit with no texture of this one's kind, so that it samples as black.
func (t Texture) Unbind(unit uint32) { Texture{kind: t.kind}.Bind(unit) }

func (t Texture) faceTarget(face int) uint32 {
	if t.kind == TextureCube {
		return gl.TEXTURE_CUBE_MAP_POSITIVE_X + uint32(face)
	}
	return uint32(t.kind)
}

// Upload allocates one image of the texture, and fills it.
func (t Texture) Upload(img Image) {
	if img.RowLength != 0 {
		gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(img.RowLength))
		defer gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	}
	channels, component := img.Format.transfer()
	if t.kind == Texture3D || t.kind == TextureArray {
		gl.TexImage3D(uint32(t.kind), int32(img.Level), int32(img.Format), img.Width, img.Height, img.Depth, 0, channels, component, pointerTo(img.Pixels))
		return
	}
	gl.TexImage2D(t.faceTarget(img.Face), int32(img.Level), int32(img.Format), img.Width, img.Height, 0, channels, component, pointerTo(img.Pixels))
}

// Write overwrites a rectangle of a 2D texture's first level with tightly packed pixels.
func (t Texture) Write(area image.Rectangle, format Format, pixels []byte) {
	channels, component := format.transfer()
	gl.TexSubImage2D(uint32(t.kind), 0, int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()), channels, component, pointerTo(pixels))
}

// GenerateMipmaps computes the smaller levels from the first.
func (t Texture) GenerateMipmaps() { gl.GenerateMipmap(uint32(t.kind)) }

// SetMaxLevel sets the last mipmap level that is generated and sampled.
func (t Texture) SetMaxLevel(level int) { t.set(gl.TEXTURE_MAX_LEVEL, int32(level)) }

// SetFilter sets the filters for minification and magnification.
func (t Texture) SetFilter(minify, magnify Filter) {
	t.set(gl.TEXTURE_MIN_FILTER, int32(minify))
	t.set(gl.TEXTURE_MAG_FILTER, int32(magnify))
}

// SetAnisotropy sets the degree of anisotropic filtering, from 1 to [MaxAnisotropy].
func (t Texture) SetAnisotropy(degree float32) {
	gl.TexParameterf(uint32(t.kind), gl.TEXTURE_MAX_ANISOTROPY, degree)
}

// Clamp clamps texture coordinates to the edges.
func (t Texture) Clamp() {
	t.set(gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	t.set(gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	t.set(gl.TEXTURE_WRAP_R, gl.CLAMP_TO_EDGE)
}

// CompareDepth makes a depth texture fit for a shadow sampler.
func (t Texture) CompareDepth() { t.set(gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE) }

func (t Texture) set(parameter uint32, value int32) {
	gl.TexParameteri(uint32(t.kind), parameter, value)
}
