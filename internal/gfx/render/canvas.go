//go:build cgo

package render

import (
	"image"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
)

// The canvas's programs. The one for glyphs draws plain shapes too, so that a HUD takes few draw calls.
const (
	glyphProgram   = "canvas"
	fillProgram    = "canvas_fill"
	pictureProgram = "canvas_picture"
)

// largeFill is the area in pixels from which a plain shape is worth a draw call with the program that fetches no texel.
const largeFill = 4000

// canvasBatch collects the quads of one draw call.
type canvasBatch struct {
	array    gpu.VertexArray
	buffer   gpu.Buffer
	vertices []canvasVertex
	program  string
	glyphs   glyphAtlas
	edges    slantedEdges
}

type canvasVertex struct {
	at, uv scene.Point
	colour colour.RGBA
	edges  [4]float32 // see [smoothQuad]
}

func newCanvasBatch() canvasBatch {
	b := canvasBatch{array: gpu.NewVertexArray(), buffer: gpu.NewBuffer(gpu.VertexBuffer), glyphs: newGlyphAtlas(), edges: slantedEdges{}}
	b.array.SetVertices(b.buffer, gpu.Layout{
		Stride:     gpu.SizeOf[canvasVertex](),
		Attributes: []gpu.Attribute{gpu.Floats(2), gpu.Floats(2), packedColour, gpu.Floats(4)},
	})
	return b
}

// drawCanvas draws the HUD and the menus. Private marks are left out unless it is drawing to the window.
func (r *Renderer) drawCanvas(inWindow bool) {
	gpu.SetBlending(true)
	gpu.SetBlendMode(gpu.BlendAlpha)
	gpu.SetCulling(false)
	r.canvas.program = ""
	r.setCanvasProgram(glyphProgram)
	c := &r.scene.Canvas
	r.canvas.edges.collect(c)
	for i := range c.Marks {
		switch m := &c.Marks[i]; {
		case m.Private && !inWindow:
		case m.Text != "":
			r.addText(c, m)
		case m.Texture != 0:
			r.drawPicture(c, m)
		case (m.Colours[0]|m.Colours[1]|m.Colours[2]|m.Colours[3])&0xff != 0:
			q := r.canvas.edges.smooth(inPixels(m.Corners, c.Scale))
			if q.area > largeFill {
				r.setCanvasProgram(fillProgram)
			}
			r.canvas.add(c, &q, m.Colours, solidTexel, solidTexel)
		}
	}
	r.flushCanvas()
	gpu.SetCulling(true)
}

func (r *Renderer) setCanvasProgram(name string) {
	if r.canvas.program == name {
		return
	}
	r.flushCanvas()
	r.canvas.program = name
	if name == glyphProgram {
		r.canvas.glyphs.texture.Bind(patternUnit)
	}
}

func (r *Renderer) flushCanvas() {
	b := &r.canvas
	if len(b.vertices) == 0 {
		return
	}
	r.use(programKey{name: b.program})
	b.buffer.Upload(gpu.Bytes(b.vertices), gpu.Static)
	b.array.Draw(len(b.vertices))
	b.vertices = b.vertices[:0]
	r.calls++
}

func (r *Renderer) drawPicture(c *scene.Canvas, m *scene.Mark) {
	const inset = 0.004 // It keeps the filter from wrapping to the opposite edge.
	r.setCanvasProgram(pictureProgram)
	r.bindTexture(patternUnit, m.Texture, backdrop)
	q := sharp(inPixels(m.Corners, c.Scale))
	r.canvas.add(c, &q, m.Colours, scene.Point{X: inset, Y: inset}, scene.Point{X: 1 - inset, Y: 1 - inset})
	r.setCanvasProgram(fillProgram)
}

// add adds a quad, textured with the part of the bound texture between two coordinates.
func (b *canvasBatch) add(c *scene.Canvas, q *smoothQuad, colours [4]colour.RGBA, from, to scene.Point) {
	toClipX, toClipY := 2/(c.W*c.Scale), 2/(c.H*c.Scale)
	var v [4]canvasVertex
	for i, uv := range [4]scene.Point{from, {X: to.X, Y: from.Y}, to, {X: from.X, Y: to.Y}} {
		at := scene.Point{X: q.corners[i].X*toClipX - 1, Y: 1 - q.corners[i].Y*toClipY}
		v[i] = canvasVertex{at, uv, colours[i], q.edges[i]}
	}
	b.vertices = append(b.vertices, v[0], v[1], v[2], v[0], v[2], v[3])
}

// addText adds a quad for each word. Words are rasterised at their displayed size, so they are snapped to whole pixels.
func (r *Renderer) addText(c *scene.Canvas, m *scene.Mark) {
	r.setCanvasProgram(glyphProgram)
	point := func(x, y int) scene.Point { return scene.Point{X: float32(x), Y: float32(y)} }
	atlas := &r.canvas.glyphs
	ink := m.Style.Colour
	pen := inPixels(m.Corners, c.Scale)[0]
	for text := m.Text; text != "" && pen.X < c.W*c.Scale; {
		key, rest, width := firstWord(text, m.Style, c.Scale)
		w, ok := atlas.find(key)
		if !ok { // The atlas is full: draw what needs it, and start it afresh.
			r.flushCanvas()
			atlas.clear()
			w, _ = atlas.find(key)
		}
		if box := w.box.Add(image.Pt(round(pen.X), round(pen.Y))); !box.Empty() {
			q := sharp([4]scene.Point{point(box.Min.X, box.Min.Y), point(box.Max.X, box.Min.Y), point(box.Max.X, box.Max.Y), point(box.Min.X, box.Max.Y)})
			r.canvas.add(c, &q, [4]colour.RGBA{ink, ink, ink, ink}, point(w.at.X, w.at.Y), point(w.at.X+box.Dx(), w.at.Y+box.Dy()))
		}
		text = rest
		pen.X += width
	}
}
