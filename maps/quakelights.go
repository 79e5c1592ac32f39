package maps

import (
	"strings"

	"github.com/flinch-game/flinch/geom"
)

const (
	quakeHour    = 14.5 // the sun must be high to reach into courtyards
	quakeFill    = 1
	defaultLight = 300 // in Quake's measure, which is also the light's range in units
	defaultPower = 11
	maxLamps     = 10_000
)

func isLight(e *quakeEntity) bool {
	return len(e.brushes) == 0 && (e.class() == "light" || strings.HasPrefix(e.class(), "light_"))
}

func (c *converter) addLight(e *quakeEntity) {
	tint := quakeVec{1, 0.95, 0.85}
	if class := e.class(); strings.Contains(class, "flame") || strings.Contains(class, "torch") {
		tint = quakeVec{1, 0.75, 0.45}
	}
	tint = e.vector("_color", tint)
	brightest := max(tint[0], tint[1], tint[2])
	strength := min(e.number("light", defaultLight)/defaultLight, 4)
	if brightest <= 0 || strength <= 0 || e.number("_sun", 0) != 0 || !inWorldBounds(e.origin()) {
		return
	}
	hue := geom.V(float32(max(tint[0], 0)), float32(max(tint[1], 0)), float32(max(tint[2], 0))).Scale(float32(1 / max(brightest, 1e-6)))
	lamp := Lamp{At: e.origin(), Power: hue.Scale(float32(defaultPower * strength / max(e.number("wait", 1), 1)))}
	if texture := e.keys["_surface"]; texture != "" {
		c.surfaceLights[strings.ToLower(texture)] = lamp
	} else {
		c.Lamps = append(c.Lamps, lamp)
	}
}

// addSurfaceLight puts a lamp in front of a face, if a light entity's "_surface" key names the face's texture.
func (c *converter) addSurfaceLight(texture string, face geom.Face) {
	const gap, share = 0.3, 0.4
	if lamp, ok := c.surfaceLights[strings.ToLower(texture)]; ok && len(c.Lamps) < maxLamps {
		c.Lamps = append(c.Lamps, Lamp{At: centreOf(face).Along(face.Plane.Normal, gap), Power: lamp.Power.Scale(share)})
	}
}
