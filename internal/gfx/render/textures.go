//go:build cgo

package render

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/scene"
)

// textures keeps OpenGL's copies of a scene's textures.
type textures struct {
	copies        []*texture // by handle and usage
	maxAnisotropy float32
}

type texture struct {
	id    uint32
	state textureState // The texture is uploaded again when this changes.
}

type textureState struct {
	revision int
	usage    usage
	preset   *qualityPreset
	slices   int
}

type usage uint8

const (
	tiled    usage = iota // repeats, and has mipmaps
	backdrop              // repeats, and is only ever enlarged
	flat                  // is clamped, and has no mipmaps
	volume                // is a 3D texture, stored as stacked slices
	usages
)

// slot returns the element of a list for a handle, and grows the list if necessary.
func slot[T any, H ~uint32](list *[]*T, handle H) *T {
	for len(*list) <= int(handle) {
		*list = append(*list, new(T))
	}
	return (*list)[handle]
}

func bind(unit, kind, id uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(kind, id)
}

func filter(kind uint32, shrinking, growing int32) {
	gl.TexParameteri(kind, gl.TEXTURE_MIN_FILTER, shrinking)
	gl.TexParameteri(kind, gl.TEXTURE_MAG_FILTER, growing)
}

// clamp has the bound texture end at its edges.
func clamp(kind uint32, shrinking int32) {
	filter(kind, shrinking, gl.LINEAR)
	for _, axis := range [...]uint32{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R} {
		gl.TexParameteri(kind, axis, gl.CLAMP_TO_EDGE)
	}
}

// maxAnisotropy returns the limit of a driver that has the extension, or else 0.
func maxAnisotropy() (most float32) {
	gl.GetFloatv(gl.MAX_TEXTURE_MAX_ANISOTROPY, &most)
	gl.GetError()
	return most
}

func oneTexel(shade uint8) *image.RGBA {
	return &image.RGBA{Pix: []uint8{shade, shade, shade, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
}

// bindTexture binds a scene's texture, and uploads it if it has changed. The zero handle is white or, as a light grid, open
// sky with no lamps.
func (r *Renderer) bindTexture(unit uint32, handle scene.Texture, u usage) {
	source, revision := backstage.Of(&r.scene.Textures).Revised(handle)
	t, state := slot(&r.textures.copies, handle*scene.Texture(usages)+scene.Texture(u)), textureState{revision: revision, usage: u, preset: r.preset}
	kind := uint32(gl.TEXTURE_2D)
	if u == volume {
		kind, state.slices = gl.TEXTURE_3D, max(1, backstage.Of(r.scene).Baked().Slices)
	}
	if t.id == 0 {
		gl.GenTextures(1, &t.id)
	}
	bind(unit, kind, t.id)
	if t.state != state {
		t.state = state
		r.textures.fill(source, state)
	}
}

func (ts *textures) fill(source *image.RGBA, state textureState) {
	switch {
	case source != nil && !source.Rect.Empty():
	case state.usage == volume:
		source, state.slices = oneTexel(0), 1
	default:
		source = oneTexel(255)
	}
	width, height := int32(source.Rect.Dx()), int32(source.Rect.Dy())
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(source.Stride/4))
	defer gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	if slices := int32(state.slices); state.usage == volume {
		gl.TexImage3D(gl.TEXTURE_3D, 0, gl.RGBA8, width, height/slices, slices, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(source.Pix))
		clamp(gl.TEXTURE_3D, gl.LINEAR)
		return
	}
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(source.Pix))
	if state.usage == flat {
		clamp(gl.TEXTURE_2D, gl.LINEAR)
		return
	}
	if state.usage == backdrop {
		filter(gl.TEXTURE_2D, gl.LINEAR, gl.LINEAR)
		return
	}
	gl.GenerateMipmap(gl.TEXTURE_2D)
	if state.preset.filtered {
		filter(gl.TEXTURE_2D, gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR)
	} else {
		filter(gl.TEXTURE_2D, gl.NEAREST_MIPMAP_NEAREST, gl.NEAREST)
	}
	if ts.maxAnisotropy > 1 {
		gl.TexParameterf(gl.TEXTURE_2D, gl.TEXTURE_MAX_ANISOTROPY, min(state.preset.anisotropy, ts.maxAnisotropy))
	}
}

func (r *Renderer) bindBaked() {
	baked := backstage.Of(r.scene).Baked()
	r.bindTexture(ambientUnit, baked.Ambient, flat)
	r.bindTexture(lampUnit, baked.Lamps, flat)
	r.bindTexture(lightGridUnit, baked.LightGrid, volume)
}
