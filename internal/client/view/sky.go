package view

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/gfx/bake"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/scene"
)

// skyKeyframes are the sky at some heights of the sun, given as the sine of its elevation. Their light is as an adapted
// eye would see it, so night is far brighter than it really is.
var skyKeyframes = [...]struct {
	height float32
	scene.Sky
}{
	{-0.26, scene.Sky{
		Sunlight: geom.V(0.075, 0.115, 0.21), Glow: geom.V(0.006, 0.012, 0.024), Zenith: geom.V(0.003, 0.007, 0.028), Horizon: geom.V(0.035, 0.05, 0.11),
		Skylight: geom.V(0.026, 0.046, 0.105), Groundlight: geom.V(0.028, 0.033, 0.058), Night: 1, Lamps: 1,
	}},
	{moonrise, scene.Sky{
		Zenith: geom.V(0.015, 0.035, 0.16), Horizon: geom.V(0.2, 0.17, 0.34),
		Skylight: geom.V(0.07, 0.1, 0.24), Groundlight: geom.V(0.07, 0.065, 0.11), Night: 0.75, Lamps: 0.9,
	}},
	{-0.03, scene.Sky{
		Glow: geom.V(1.5, 0.36, 0.06), Zenith: geom.V(0.035, 0.08, 0.33), Horizon: geom.V(0.55, 0.36, 0.5),
		Skylight: geom.V(0.15, 0.17, 0.36), Groundlight: geom.V(0.17, 0.125, 0.17), Night: 0.35, Lamps: 0.7,
	}},
	{0.06, scene.Sky{
		Sunlight: geom.V(2.6, 0.95, 0.24), Glow: geom.V(2.0, 0.62, 0.05), Zenith: geom.V(0.05, 0.14, 0.5), Horizon: geom.V(0.85, 0.66, 0.72),
		Skylight: geom.V(0.2, 0.25, 0.48), Groundlight: geom.V(0.27, 0.19, 0.21), Lamps: 0.45,
	}},
	{0.25, scene.Sky{
		Sunlight: geom.V(2.7, 1.8, 0.9), Glow: geom.V(1.1, 0.6, 0.15), Zenith: geom.V(0.055, 0.21, 0.72), Horizon: geom.V(0.72, 0.95, 1.35),
		Skylight: geom.V(0.23, 0.35, 0.62), Groundlight: geom.V(0.37, 0.32, 0.32), Lamps: 0.25,
	}},
	{0.7, scene.Sky{
		Sunlight: geom.V(1.8, 1.58, 1.2), Glow: geom.V(0.6, 0.5, 0.3), Zenith: geom.V(0.06, 0.25, 0.85), Horizon: geom.V(0.7, 1.02, 1.5),
		Skylight: geom.V(0.25, 0.38, 0.66), Groundlight: geom.V(0.42, 0.39, 0.38), Lamps: 0.2,
	}},
}

const (
	moonrise = -0.11 // the sun's height at which the moon takes over; neither shines just then
	haze     = 1.0 / 900

	indoorLamps = 0.6
)

// setSky sets the sky for a map's time of day, some seconds into a match.
func setSky(sky *scene.Sky, m *maps.Map, seconds float32) {
	hour := m.Hour
	if m.DayLength > 0 {
		hour += 24 * seconds / (60 * m.DayLength)
	}
	sun := sunAt(hour)
	next := 1
	for next < len(skyKeyframes)-1 && skyKeyframes[next].height < sun.Y {
		next++
	}
	a, b := &skyKeyframes[next-1], &skyKeyframes[next]
	t := geom.InverseLerp(a.height, b.height, sun.Y)
	if sun.Y < moonrise {
		sun = geom.V(-sun.X, 0.25-sun.Y, -sun.Z).Unit()
	}
	*sky = scene.Sky{
		Sun: sun, Sunlight: a.Sunlight.Lerp(b.Sunlight, t), Glow: a.Glow.Lerp(b.Glow, t),
		Zenith: a.Zenith.Lerp(b.Zenith, t), Horizon: a.Horizon.Lerp(b.Horizon, t),
		Skylight: a.Skylight.Lerp(b.Skylight, t), Groundlight: a.Groundlight.Lerp(b.Groundlight, t),
		Night: geom.Lerp(a.Night, b.Night, t), Lamps: geom.Lerp(a.Lamps, b.Lamps, t),
		Haze: haze, Clouds: sky.Clouds, Drift: seconds, Seconds: seconds,
	}
	if m.Fill > 0 { // such a map is mostly indoors, where lamps count by day too
		sky.Lamps = max(sky.Lamps, indoorLamps)
	}
}

// sunAt returns the direction to a sun that rises at six toward +X, stands toward +Z at noon, and sets toward -X.
func sunAt(hour float32) geom.Vec3 {
	const latitude = 40 * geom.Degree
	arc := (hour - 6) / 12 * math.Pi
	return geom.V(geom.Cos(arc), geom.Sin(arc)*geom.Cos(latitude), geom.Sin(arc)*geom.Sin(latitude))
}

// exposureFor returns the target of auto-exposure, from the light grid at the eye and ahead of it. It makes up for only
// part of a lack of light, so that a room still looks darker than the street.
func exposureFor(sky *scene.Sky, grid *bake.LightGrid, eye, ahead geom.Vec3) float32 {
	const minExposure, maxExposure, samples = 0.85, 2.6, 4
	var falling float32
	for i := range samples {
		lamps, open := grid.At(eye.Lerp(ahead, float32(i)/(samples-1)))
		falling += (open*sky.Skylight.Y + lamps*sky.Lamps) / samples
	}
	outdoors := 0.85*sky.Skylight.Y + 0.2*sky.Night
	return geom.Clamp(float32(math.Pow(float64(outdoors/(falling+0.05*outdoors+0.12*sky.Night)), 0.7)), minExposure, maxExposure)
}
