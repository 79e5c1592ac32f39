package scene

import "github.com/flinch-game/flinch/geom"

// Sky is the light of the hour. Its colours are linear, and white in full sun is about 2.
type Sky struct {
	Sun      geom.Vec3 // the unit vector toward it, or by night toward the moon
	Sunlight geom.Vec3
	Glow     geom.Vec3 // of the air around the sun

	Zenith, Horizon       geom.Vec3
	Skylight, Groundlight geom.Vec3 // on surfaces in open shade that face up, and down

	Night float32 // 0 to 1
	Lamps float32 // how much their baked light counts
	Haze  float32 // one over the metres at which it hides half

	Clouds  Texture // red is their thickness
	Drift   float32 // how far they have moved: one a second is a breeze
	Seconds float32 // the time that shaders see
}

// Relief is a grid of heights, such as hills, that casts the sun's shadow on everything at any distance. The
// ground's own meshes can then have NoShadow. The renderer notices a change only by the pointer, so make a new
// Relief in place of changing one.
type Relief struct {
	Origin        geom.Vec3 // of the point with the least X and Z; its Y does not count
	Cell          float32   // metres from one point to the next
	Columns, Rows int       // of points, along X and along Z
	Heights       []float32 // in the world, row by row
}
