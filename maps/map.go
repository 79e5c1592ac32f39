// Package maps reads levels, and holds the built-in ones. Whatever a level was
// written in, it becomes convex brushes and a list of entities.
// docs/maps.md describes the formats.
package maps

import (
	"io/fs"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// Kind is how a map is played. A map's file can declare only [Ride]; a campaign makes chapters of the others.
type Kind string

// Ride is the kind of a map that carries the player along a path.
const Ride Kind = "ride"

// Map is a compiled level.
type Map struct {
	Name      string // the file's name, without folder or extension
	Title     string
	About     string
	Base      string  // the name of the map whose place it inherits, if any
	Kind      Kind    // Ride, or else empty
	Medals    Medals  // zero if it gives none
	Hour      float32 // the time of day at the start, from 0 to 24
	DayLength float32 // minutes in which 24 hours pass; 0 if time stands still

	Materials map[string]assets.Material // the built-in ones, and those beside the map's file
	Brushes   []Brush
	Stamps    []Stamp // repeated groups of brushes, which plugins have added
	Entities  []Entity
	Lamps     []Lamp  // brushes of a glowing material give light too, and are not listed here
	Fill      float32 // ambient light that reaches everywhere; 1 is a well lit room
	Import    *Import // nil unless it was a .map file

	// Folders are where to look, in order, for a file that the map names, such as a height map: the
	// map's own folder first, then the game's content, and last its base's folder. A map from [Parse] has only that.
	Folders []fs.FS
}

// Stamp is an instanced group of brushes that is repeated in many places, such as one kind of city block. A plugin
// adds stamps to a map while it is laid out. They cost far less than as many plain brushes: their light is baked once,
// as if the group stood alone on the plane Y = 0, and their small brushes are not drawn from afar.
type Stamp struct {
	Brushes []Brush     // around the group's own origin
	Poses   []geom.Pose // where each copy stands
}

// Lamp is a point light. It is not drawn itself.
type Lamp struct {
	At    geom.Vec3
	Power geom.Vec3 // linear red, green and blue; about 10 lights a room
}

// Brush is a convex piece of the level.
type Brush struct {
	Shape    *geom.Convex
	Material string // the name of one of the map's materials, or Barrier
	Solid    bool   // if false, it is only drawn, and stops nothing
	Ball     bool   // whether it is drawn as a smooth sphere, of which Shape is a faceted stand-in
	Sides    []Side // optional: how each face looks, by its Index, in place of Material
}

// Side is the material and texture mapping of one face of a brush.
type Side struct {
	Material string // empty if the face is not drawn
	// A point's U and V are its dot product with an axis, plus a shift. Without axes they are metres along the face.
	Axes  [2]geom.Vec3
	Shift [2]float32
}

// MaterialOf returns the material of one of the brush's faces, or "" if that is not drawn.
func (b *Brush) MaterialOf(face geom.Face) string {
	switch {
	case b.Material == Barrier:
		return ""
	case b.Sides == nil:
		return b.Material
	}
	return b.Sides[face.Index].Material
}

// AddFace adds one of the brush's faces to a mesh, with its texture aligned.
func (b *Brush) AddFace(mesh *model.Mesh, face geom.Face) {
	first := len(mesh.Vertices)
	mesh.AddFace(b.Shape, face)
	if b.Sides == nil || b.Sides[face.Index].Axes == [2]geom.Vec3{} {
		return
	}
	side := &b.Sides[face.Index]
	for i := first; i < len(mesh.Vertices); i++ {
		v := &mesh.Vertices[i]
		v.U, v.V = v.At.Dot(side.Axes[0])+side.Shift[0], v.At.Dot(side.Axes[1])+side.Shift[1]
	}
}

// Barrier is the material of a clip brush, which is not drawn and stops only bodies.
const Barrier = "barrier"
