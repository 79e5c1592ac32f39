// Package scenery draws a landscape: its ground, its water, and what grows and lies on it.
//
// All but the water is cut into square tiles, which grow with their distance from the eye. A tile's
// mesh is made in the frame that first needs it, and its handle is used again once none does.
package scenery

import (
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
	"github.com/flinch-game/flinch/scene"
)

// detail holds the level-of-detail settings of one quality.
type detail struct {
	chunkSplit    float32 // see quadtree.split; above the square root of 2, so that neighbours differ by one level at most
	groundError   float32 // by which the ground may be simplified, as a share of its distance
	vertexColours bool    // whether near ground is coloured per vertex
	propTileSize  float32 // metres a side of the smallest tile of trees and rocks
	propLimit     int     // the most props in a distant tile
	shadows       float32 // metres within which props cast shadows
	blades        float32 // blades of grass to a square metre, next to the camera
	grassFalloff  float32 // metres from which it thins out
	grassReach    float32 // metres at which it ends
}

var details = [...]detail{
	scene.Low:    {chunkSplit: 1.5, groundError: 1.0 / 350, vertexColours: true, propTileSize: 36, propLimit: 600, shadows: 56, blades: 22, grassFalloff: 4, grassReach: 22},
	scene.Medium: {chunkSplit: 2, groundError: 1.0 / 500, propTileSize: 72, propLimit: 3000, shadows: 140, blades: 60, grassFalloff: 6, grassReach: 42},
	scene.High:   {chunkSplit: 2.6, groundError: 1.0 / 700, propTileSize: 100, propLimit: 6000, shadows: 260, blades: 90, grassFalloff: 8, grassReach: 60},
}

// hazeDivisor thins the haze, which suits a town but would hide mountains.
const hazeDivisor = 5

// Scenery draws one landscape after another. The zero value is ready.
type Scenery struct {
	// Whole has all of the ground drawn in full detail, in view or not, as a baseline for measurements.
	Whole bool

	materials plugins.Materials
	shading   shading

	land   *landscape.Land
	detail *detail
	relief *scene.Relief
	ground ground
	props  props
	grass  grass
	water  scene.Mesh
	apron  scene.Mesh
}

// Needs returns the facades that it uses.
func (s *Scenery) Needs() []plugins.Need { return []plugins.Need{plugins.Use(&s.materials)} }

// Present adds what every landscape shares to the scene.
func (s *Scenery) Present(c *plugins.Client) error {
	s.shading.present(c.Scene, s.materials)
	s.water, s.apron = c.Scene.Meshes.Add(nil), c.Scene.Meshes.Add(nil)
	return nil
}

// Draw submits a landscape, which may be nil.
func (s *Scenery) Draw(f *plugins.Frame, l *landscape.Land) {
	sc := f.Scene
	if s.land != nil && l != s.land {
		s.release(sc)
	}
	if l == nil {
		return
	}
	if l != s.land {
		s.prepare(sc, l)
	}
	if d := &details[min(sc.Quality, scene.High)]; d != s.detail {
		s.releaseTiles(sc)
		s.detail = d
		s.ground.reset(l, d, sc.Textures.Get(s.shading.terrainMap))
		s.props.reset(l, d)
		s.grass.reset(l, d)
	}
	eye := sc.Camera.Pose.At
	from := viewpoint{eye.X, eye.Z, max(0, eye.Y-l.Height(eye))}
	s.shading.setViewpoint(from, s.detail)
	sc.Relief = s.relief
	sc.Sky.Haze /= hazeDivisor
	far := s.shading.ground
	if sc.Quality == scene.Low {
		far = s.shading.farGround
	}
	if s.Whole {
		s.ground.drawWhole(sc, s.shading.ground)
	} else {
		s.ground.draw(sc, from, s.shading.ground, far)
	}
	s.props.draw(sc, from, s.shading.props, s.shading.farProps)
	s.grass.draw(sc, from, s.shading.grass)
	sc.Draw(scene.Object{Mesh: s.apron, Material: far, NoShadow: true})
	sc.Draw(scene.Object{Mesh: s.water, Material: s.shading.water, NoShadow: true})
}

// prepare builds the resources of a landscape that depend on neither quality nor viewpoint.
func (s *Scenery) prepare(sc *scene.Scene, l *landscape.Land) {
	s.land, s.detail = l, nil
	s.relief = &scene.Relief{Origin: l.Origin, Cell: l.Cell, Columns: l.Columns, Rows: l.Rows, Heights: l.Heights}
	s.shading.prepare(sc, l)
	apron := apronMesh(l)
	sc.Meshes.Set(s.apron, apron)
	sc.Meshes.Set(s.water, waterMesh(l, apron))
}
