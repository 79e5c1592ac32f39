//go:build cgo

package render

import "github.com/flinch-game/flinch/internal/gfx/gpu"

// reliefTexture is the GPU copy of the terrain's shadow.
type reliefTexture struct {
	hillShade
	texture gpu.Texture
}

func (r *Renderer) bindRelief() {
	t := &r.relief
	if r.scene.Relief == nil || !t.update(r.scene.Relief, r.scene.Sky.Sun) {
		return
	}
	if !t.texture.Exists() {
		t.texture = gpu.NewTexture(gpu.Texture2D)
	}
	t.texture.Bind(reliefUnit)
	t.texture.Upload(gpu.Image{Format: gpu.RG32F, Width: int32(t.columns), Height: int32(t.rows), Pixels: gpu.Bytes(t.texels)})
	t.texture.SetFilter(gpu.Linear, gpu.Linear)
	t.texture.Clamp()
	r.frame.block[0].reliefChart = t.uvTransform()
}
