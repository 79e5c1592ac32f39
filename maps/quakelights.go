package maps

import (
	"strings"

	"github.com/flinch-game/flinch/geom"
)

const (
	quakeHour  = 14.5 // the sun must be high to reach into yards
	quakeFill  = 1
	usualLight = 300 // Quake's measure, in which a light also reaches that many units
	usualPower = 11
	maxLamps   = 10_000
)

func isLight(e *quakeEntity) bool {
	return len(e.brushes) == 0 && (e.class() == "light" || strings.HasPrefix(e.class(), "light_"))
}

func (c *converter) addLight(e *quakeEntity) {
	tint := triple{1, 0.95, 0.85}
	if class := e.class(); strings.Contains(class, "flame") || strings.Contains(class, "torch") {
		tint = triple{1, 0.75, 0.45}
	}
	tint = e.triple("_color", tint)
	brightest, strength := max(tint[0], tint[1], tint[2]), min(e.number("light", usualLight)/usualLight, 4)
	if brightest <= 0 || strength <= 0 || e.number("_sun", 0) != 0 || !inReach(e.origin()) {
		return
	}
	hue := geom.V(float32(max(tint[0], 0)), float32(max(tint[1], 0)), float32(max(tint[2], 0))).Scale(float32(1 / max(brightest, 1e-6)))
	lamp := Lamp{At: e.origin(), Power: hue.Scale(float32(usualPower * strength / max(e.number("wait", 1), 1)))}
	if texture := e.keys["_surface"]; texture != "" {
		c.shining[strings.ToLower(texture)] = lamp
	} else {
		c.Lamps = append(c.Lamps, lamp)
	}
}

// lightSurface puts a lamp before a face, if a light asks for one on every face of its texture.
func (c *converter) lightSurface(texture string, face geom.Face) {
	const gap, share = 0.3, 0.4
	if lamp, ok := c.shining[strings.ToLower(texture)]; ok && len(c.Lamps) < maxLamps {
		c.Lamps = append(c.Lamps, Lamp{At: middleOf(face).Along(face.Plane.Normal, gap), Power: lamp.Power.Scale(share)})
	}
}
