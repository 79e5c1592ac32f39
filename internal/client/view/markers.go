package view

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// A world marker is hidden within markerGap of what it gives way to, and fades over markerFade. In canvas units.
const (
	markerGap  = 2
	markerFade = 10
)

// HideCoveredMarkers fades each world marker that is near a text, a picture or a reserved rectangle, and removes those that
// touch one. It is called once the whole canvas is drawn, so the order of drawing does not matter.
func (v *View) HideCoveredMarkers() {
	c := &v.scene.Canvas
	v.obstacles = v.obstacles[:0]
	for i := range c.Marks {
		if c.Marks[i].Marker == 0 {
			v.addObstacle(&c.Marks[i])
		}
	}
	kept := 0
	for first, end := 0, 0; first < len(c.Marks); first = end {
		for end < len(c.Marks) && c.Marks[end].Marker == c.Marks[first].Marker {
			end++
		}
		marks := c.Marks[first:end]
		if marks[0].Marker == 0 || v.fadeMarker(marks) {
			kept += copy(c.Marks[kept:], marks)
		}
	}
	c.Marks = c.Marks[:kept]
}

func (v *View) addObstacle(m *scene.Mark) {
	if m.Text != "" || m.Texture != 0 || m.Reserved {
		v.obstacles = append(v.obstacles, m.Bounds())
	}
}

// fadeMarker fades the marks of one marker, and reports whether anything is left of it.
func (v *View) fadeMarker(marks []scene.Mark) bool {
	nearest := float32(markerGap + markerFade)
	for i := range marks {
		bounds := marks[i].Bounds()
		for _, obstacle := range v.obstacles {
			nearest = min(nearest, gapBetween(bounds, obstacle))
		}
	}
	if nearest <= markerGap {
		return false
	}
	opacity := geom.InverseLerp(markerGap, markerGap+markerFade, nearest)
	for i := range marks {
		m := &marks[i]
		m.Style.Colour = m.Style.Colour.Fade(opacity)
		for j, ink := range m.Colours {
			m.Colours[j] = ink.Fade(opacity)
		}
		v.addObstacle(m)
	}
	return true
}

// gapBetween returns how far apart two rectangles are, along the axis that separates them most. It is negative if they overlap.
func gapBetween(a, b scene.Rect) float32 {
	return max(a.X-b.X-b.W, b.X-a.X-a.W, a.Y-b.Y-b.H, b.Y-a.Y-a.H)
}
