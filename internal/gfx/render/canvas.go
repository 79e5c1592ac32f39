//go:build cgo

package render

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
)

// drawCanvas draws the HUD and the menus. Private marks are left out unless it is drawing to the window.
func (r *Renderer) drawCanvas(inWindow bool) {
	gpu.SetBlending(true)
	gpu.SetBlendMode(gpu.BlendAlpha)
	r.use(programKey{name: "canvas"})
	r.glyphs.texture.Bind(patternUnit)
	c := &r.scene.Canvas
	for i := range c.Marks {
		switch m := &c.Marks[i]; {
		case m.Private && !inWindow:
		case m.Text != "":
			r.addText(c, m)
		case m.Texture == 0:
			r.addQuad(c, m, solidTexel, solidTexel)
		default:
			r.drawQuads()
			r.bindTexture(patternUnit, m.Texture, backdrop)
			r.addQuad(c, m, scene.Point{X: 0.004, Y: 0.004}, scene.Point{X: 0.996, Y: 0.996}) // The inset keeps the filter from wrapping to the opposite edge.
			r.drawQuads()
			r.glyphs.texture.Bind(patternUnit)
		}
	}
	r.drawQuads()
}

// addQuad adds a mark's quad, textured with the part of the bound texture between two UV coordinates.
func (r *Renderer) addQuad(c *scene.Canvas, m *scene.Mark, from, to scene.Point) {
	at := func(i int, u, v float32) quadVertex {
		return quadVertex{geom.V(2*m.Corners[i].X/c.W-1, 1-2*m.Corners[i].Y/c.H, 0), u, v, m.Colours[i], 0}
	}
	r.quads.add(at(0, from.X, from.Y), at(1, to.X, from.Y), at(2, to.X, to.Y), at(3, from.X, to.Y))
}

// addText adds a quad for each glyph. Glyphs are rasterised at their displayed size, so they are snapped to whole pixels.
func (r *Renderer) addText(c *scene.Canvas, m *scene.Mark) {
	round := func(units float32) int { return int(math.Round(float64(units * c.Scale))) }
	scaled := func(p image.Point, by float32) scene.Point {
		return scene.Point{X: float32(p.X) / by, Y: float32(p.Y) / by}
	}
	pen, ink := m.Corners[0], m.Style.Colour
	quad := scene.Mark{Colours: [4]colour.RGBA{ink, ink, ink, ink}}
	for _, char := range m.Text {
		key := glyphKey{m.Style.Font, round(4 * m.Style.Size), char}
		g, ok := r.glyphs.find(key)
		if !ok { // The atlas is full: draw what needs it, and start it afresh.
			r.drawQuads()
			r.glyphs.clear()
			g, _ = r.glyphs.find(key)
		}
		box := g.box.Add(image.Pt(round(pen.X), round(pen.Y)))
		low, high := scaled(box.Min, c.Scale), scaled(box.Max, c.Scale)
		quad.Corners = [4]scene.Point{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}}
		r.addQuad(c, &quad, scaled(g.at, atlasSize), scaled(g.at.Add(box.Size()), atlasSize))
		pen.X += m.Style.Font.Advance(char) * m.Style.Size
	}
}
