//go:build cgo

package render

import (
	"image"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
)

// textures keeps the GPU copies of a scene's textures.
type textures struct {
	copies        []*texture // by handle and usage
	maxAnisotropy float32
}

type texture struct {
	gpu.Texture
	state textureState // The texture is uploaded again when this changes.
	stale bool         // whether a frame has begun since the scene replaced it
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

func oneTexel(shade uint8) *image.RGBA {
	return &image.RGBA{Pix: []uint8{shade, shade, shade, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
}

// bindTexture binds a scene's texture, and uploads it if it has changed. The zero handle is white or, as a light grid, open
// sky with no lamps.
func (r *Renderer) bindTexture(unit uint32, handle scene.Texture, u usage) {
	source, revision := privileged.Of(&r.scene.Textures).Revised(handle)
	t := slot(&r.textures.copies, handle*scene.Texture(usages)+scene.Texture(u))
	state := textureState{revision: revision, usage: u, preset: r.preset}
	kind := gpu.Texture2D
	if u == volume {
		kind = gpu.Texture3D
		state.slices = max(1, privileged.Of(r.scene).Baked().Slices)
	}
	if !t.Exists() {
		t.Texture = gpu.NewTexture(kind)
	}
	t.Bind(unit)
	if t.state != state {
		t.state = state
		t.stale = false
		r.textures.upload(t.Texture, source, state)
	}
}

func (ts *textures) upload(t gpu.Texture, source *image.RGBA, state textureState) {
	switch {
	case source != nil && !source.Rect.Empty():
	case state.usage == volume:
		source, state.slices = oneTexel(0), 1
	default:
		source = oneTexel(255)
	}
	img := gpu.Image{Format: gpu.RGBA8, Width: int32(source.Rect.Dx()), Height: int32(source.Rect.Dy()), Pixels: source.Pix, RowLength: source.Stride / 4}
	if state.usage == volume {
		img.Depth = int32(state.slices)
		img.Height /= img.Depth
	}
	t.Upload(img)
	switch state.usage {
	case flat, volume:
		t.SetFilter(gpu.Linear, gpu.Linear)
		t.Clamp()
	case backdrop:
		t.SetFilter(gpu.Linear, gpu.Linear)
	default:
		t.GenerateMipmaps()
		if state.preset.filtered {
			t.SetFilter(gpu.Trilinear, gpu.Linear)
		} else {
			t.SetFilter(gpu.NearestMipmaps, gpu.Nearest)
		}
		if ts.maxAnisotropy > 1 {
			t.SetAnisotropy(min(state.preset.anisotropy, ts.maxAnisotropy))
		}
	}
}

func (r *Renderer) bindBaked() {
	baked := privileged.Of(r.scene).Baked()
	r.bindTexture(ambientUnit, baked.Ambient, flat)
	r.bindTexture(lampUnit, baked.Lamps, flat)
	r.bindTexture(lightGridUnit, baked.LightGrid, volume)
}
