package render

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// maxShadeSteps limits the cells a side of the terrain shadow, which is recomputed within one frame as the sun moves.
const maxShadeSteps = 512

// hillShade is the terrain's shadow as a shadow height map: for each grid point, the height below which the sun is hidden.
type hillShade struct {
	source        *scene.Relief
	sun           geom.Vec3
	columns, rows int
	cell          float32
	texels        []shadeTexel
}

type shadeTexel struct {
	ceiling float32 // below which other points hide the sun
	ground  float32
}

// update recomputes the shadow if the relief or the sun has changed enough, and reports whether it did.
func (h *hillShade) update(relief *scene.Relief, sun geom.Vec3) bool {
	const sunStep = 0.05 * geom.Degree
	if relief == h.source && sun.Dist(h.sun) < sunStep {
		return false
	}
	if relief != h.source {
		h.sample(relief)
	}
	h.cast(sun)
	return true
}

func (h *hillShade) sample(relief *scene.Relief) {
	stride := 1 + (max(relief.Columns, relief.Rows)-2)/maxShadeSteps
	h.source, h.cell = relief, relief.Cell*float32(stride)
	h.columns, h.rows = 1+(relief.Columns-1)/stride, 1+(relief.Rows-1)/stride
	h.texels = slices.Grow(h.texels[:0], h.columns*h.rows)
	for z := range h.rows {
		for x := range h.columns {
			h.texels = append(h.texels, shadeTexel{ground: relief.Heights[(z*relief.Columns+x)*stride]})
		}
	}
}

// cast sweeps the grid away from the sun. Each line takes its shadow heights from the line before, lowered by the sun's
// slope.
func (h *hillShade) cast(sun geom.Vec3) {
	h.sun = sun
	lines := h.rows
	length := h.columns
	lineStep := h.columns
	pointStep := 1
	toward := sun.Z
	aside := sun.X
	if geom.Abs(sun.X) > geom.Abs(sun.Z) {
		lines = h.columns
		length = h.rows
		lineStep = 1
		pointStep = h.columns
		toward = sun.X
		aside = sun.Z
	}
	first := 0
	if toward > 0 {
		first, lineStep = (lines-1)*lineStep, -lineStep
	}
	run := max(geom.Abs(toward), 0.01)
	drop := h.cell * sun.Y / run
	share := geom.Abs(aside) / run
	side := 1
	if aside < 0 {
		side = -1
	}
	for i := range length {
		edge := &h.texels[first+i*pointStep]
		edge.ceiling = edge.ground - drop
	}
	for line := 1; line < lines; line++ {
		before := first + (line-1)*lineStep
		for i := range length {
			a, b := h.texels[before+i*pointStep], h.texels[before+min(max(i+side, 0), length-1)*pointStep]
			h.texels[before+lineStep+i*pointStep].ceiling = geom.Lerp(max(a.ceiling, a.ground), max(b.ceiling, b.ground), share) - drop
		}
	}
}

// uvTransform returns the scale and the offset that map world X and Z to texture coordinates.
func (h *hillShade) uvTransform() [4]float32 {
	x, z := 1/(h.cell*float32(h.columns)), 1/(h.cell*float32(h.rows))
	return [4]float32{x, z, (h.cell/2 - h.source.Origin.X) * x, (h.cell/2 - h.source.Origin.Z) * z}
}
