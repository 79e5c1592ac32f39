// Package scenery draws a landscape: its ground, its water, and what grows and lies on it.
//
// All but the water is cut into square tiles, which grow with their distance from the eye. A tile's
// mesh is made in the frame that first needs it, and its handle is used again once none does.
package scenery

import (
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/terrain/internal/land"
	"github.com/flinch-game/flinch/scene"
)

// detail is what a quality can afford.
type detail struct {
	chunkCells int     // a side of a chunk of ground; a multiple of 4
	groveSize  float32 // metres a side of the smallest tile of trees and rocks
	groveLimit int     // the most things in a distant tile
	shadows    float32 // metres within which they cast one
	blades     float32 // of grass to a square metre, by the eye
	lush       float32 // metres from which it thins out
	grassReach float32 // metres at which it ends
}

var details = [...]detail{
	scene.Low:    {chunkCells: 16, groveSize: 36, groveLimit: 600, shadows: 56, blades: 22, lush: 4, grassReach: 22},
	scene.Medium: {chunkCells: 24, groveSize: 72, groveLimit: 3000, shadows: 140, blades: 60, lush: 6, grassReach: 42},
	scene.High:   {chunkCells: 32, groveSize: 100, groveLimit: 6000, shadows: 260, blades: 90, lush: 8, grassReach: 60},
}

// clearness thins the haze of the town, in which mountains would be lost.
const clearness = 5

// Scenery draws one landscape after another. The zero value is ready.
type Scenery struct {
	// Whole has all of the ground drawn in full detail, in view or not, as a yardstick.
	Whole bool

	materials plugins.Materials
	look      look

	land   *land.Land
	detail *detail
	relief *scene.Relief
	ground ground
	groves groves
	grass  grass
	water  scene.Mesh
	apron  scene.Mesh
}

// Needs returns the facades that it uses.
func (s *Scenery) Needs() []plugins.Need { return []plugins.Need{plugins.Use(&s.materials)} }

// Present adds what every landscape shares to the scene.
func (s *Scenery) Present(c *plugins.Client) error {
	s.look.present(c.Scene, s.materials)
	s.water, s.apron = c.Scene.Meshes.Add(nil), c.Scene.Meshes.Add(nil)
	return nil
}

// Draw submits a landscape, which may be nil.
func (s *Scenery) Draw(f *plugins.Frame, l *land.Land) {
	sc := f.Scene
	if l == nil {
		return
	}
	if l != s.land {
		s.survey(sc, l)
	}
	if d := &details[min(sc.Quality, scene.High)]; d != s.detail {
		s.detail = d
		s.ground.reset(l, d)
		s.groves.reset(l, d)
		s.grass.reset(l, d)
	}
	eye := sc.Camera.Pose.At
	from := viewpoint{eye.X, eye.Z, max(0, eye.Y-l.Height(eye))}
	s.look.watch(from, s.detail)
	sc.Relief = s.relief
	sc.Sky.Haze /= clearness
	far := s.look.ground
	if sc.Quality == scene.Low {
		far = s.look.farGround
	}
	if s.Whole {
		s.ground.drawWhole(sc, s.look.ground)
	} else {
		s.ground.draw(sc, from, s.look.ground, far)
	}
	s.groves.draw(sc, from, s.look.things)
	s.grass.draw(sc, from, s.look.grass)
	sc.Draw(scene.Object{Mesh: s.apron, Material: far, NoShadow: true})
	sc.Draw(scene.Object{Mesh: s.water, Material: s.look.water, NoShadow: true})
}

// survey makes what a landscape needs at any quality and from any place.
func (s *Scenery) survey(sc *scene.Scene, l *land.Land) {
	s.land, s.detail = l, nil
	s.relief = &scene.Relief{Origin: l.Origin, Cell: l.Cell, Columns: l.Columns, Rows: l.Rows, Heights: l.Heights}
	s.look.survey(sc, l)
	apron := apronMesh(l)
	sc.Meshes.Set(s.apron, apron)
	sc.Meshes.Set(s.water, waterMesh(l, apron))
}
