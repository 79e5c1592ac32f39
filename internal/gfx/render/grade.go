//go:build cgo

package render

import (
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/internal/gfx/palette"
)

// grading holds what the colour-blind palette needs.
type grading struct {
	ungraded surface
	table    gpu.Texture
}

// prepare returns the surface in which to finish the picture: the output itself, unless the picture is to be graded.
func (g *grading) prepare(out *surface, graded bool) (*surface, error) {
	if !graded {
		return out, g.ungraded.allocate(surfaceFormat{})
	}
	return &g.ungraded, g.ungraded.allocate(surfaceFormat{width: out.width, height: out.height, format: gpu.RGBA8, depth: true})
}

// grade draws the finished picture into the output, through the palette's lookup table.
func (r *Renderer) grade(out *surface) {
	g := &r.grading
	if !g.table.Exists() {
		g.table = gpu.NewTexture(gpu.Texture3D)
		g.table.Bind(paletteUnit)
		g.table.Upload(gpu.Image{Format: gpu.RGBA8, Width: palette.TableSize, Height: palette.TableSize, Depth: palette.TableSize, Pixels: palette.Table()})
		g.table.SetFilter(gpu.Linear, gpu.Linear)
		g.table.Clamp()
	}
	out.bind()
	gpu.SetBlending(false)
	r.use(programKey{name: "palette"})
	g.ungraded.texture.Bind(patternUnit)
	g.table.Bind(paletteUnit)
	r.drawFullscreen()
}
