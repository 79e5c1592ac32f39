package scene

import "github.com/flinch-game/flinch/geom"

// Sky is the sun and sky lighting for the time of day. Its colours are linear, and white in full sun is about 2.
type Sky struct {
	Sun      geom.Vec3 // the unit vector toward the sun, or at night the moon
	Sunlight geom.Vec3
	Glow     geom.Vec3 // the colour of the sky's glow around the sun

	Zenith, Horizon       geom.Vec3
	Skylight, Groundlight geom.Vec3 // the ambient light on surfaces that face up, and down

	Night float32 // 0 to 1
	Lamps float32 // the weight of baked lamp light
	Haze  float32 // fog density: one over the distance in metres at which fog hides half

	Clouds  Texture // The red channel is the clouds' thickness.
	Drift   float32 // how far the clouds have moved: one a second is a breeze
	Seconds float32 // the time that shaders see
}

// Relief is a heightmap, such as of hills, that casts the sun's shadow on everything at any distance. The ground's own
// meshes can then have NoShadow. The renderer notices a change only by the pointer, so make a new Relief instead of changing
// one.
type Relief struct {
	Origin        geom.Vec3 // of the point with the least X and Z; its Y does not count
	Cell          float32   // metres from one point to the next
	Columns, Rows int       // of points, along X and along Z
	Heights       []float32 // in the world, row by row
}
