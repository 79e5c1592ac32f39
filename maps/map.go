// Package maps reads levels, and holds the built-in ones. Whatever a level was
// written in, it becomes convex brushes and a list of entities.
// docs/maps.md describes the formats.
package maps

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"strconv"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// Map is a compiled level.
type Map struct {
	Name      string // its file's, without folder or extension
	Title     string
	About     string
	Hour      float32 // the time of day at the start, from 0 to 24
	DayLength float32 // minutes in which 24 hours pass; 0 if time stands still

	Materials map[string]assets.Material // the built-in ones, and those beside the map's file
	Brushes   []Brush
	Stamps    []Stamp // more brushes, which plugins have laid out
	Entities  []Entity
	Lamps     []Lamp  // beside the brushes that glow
	Fill      float32 // lamplight that reaches everywhere; 1 is a well lit room
	Import    *Import // nil unless it was a .map file
	Folders   []fs.FS // where the files that it names are looked for, in order: its own first, and the content last
}

// Stamp is a group of brushes that stands in many places. Its light is baked once, as if it stood alone on
// the plane Y = 0, and its small brushes are not drawn from afar. So a map can have far more of them than of its own.
type Stamp struct {
	Brushes []Brush
	Poses   []geom.Pose
}

// Lamp is a point that gives light, and is not seen itself.
type Lamp struct {
	At    geom.Vec3
	Power geom.Vec3 // linear red, green and blue; about 10 lights a room
}

// Brush is a convex piece of the level.
type Brush struct {
	Shape    *geom.Convex
	Material string // the name of one of the map's materials, or Barrier
	Solid    bool
	Ball     bool   // whether it is drawn as the sphere that its shape is cut around
	Sides    []Side // by each face's Index; without them, all are of Material
}

// Side is how one face of a brush looks.
type Side struct {
	Material string // none, if it is not drawn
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
	if mesh.AddFace(b.Shape, face); b.Sides == nil || b.Sides[face.Index].Axes == [2]geom.Vec3{} {
		return
	}
	side := &b.Sides[face.Index]
	for i := first; i < len(mesh.Vertices); i++ {
		v := &mesh.Vertices[i]
		v.U, v.V = v.At.Dot(side.Axes[0])+side.Shift[0], v.At.Dot(side.Axes[1])+side.Shift[1]
	}
}

// Barrier is the material of a brush that is not drawn, and stops only bodies.
const Barrier = "barrier"

// Entity is something to spawn. What its class means is up to the plugins.
type Entity struct {
	Class string
	At    geom.Vec3
	Yaw   float32           // radians
	Keys  map[string]string // the class's own keys, in lower case
	Where string            // file and line, for messages

	Brushes []Brush // its own, as a door has in a .map file; they are not among the map's
	Laid    any     // what its class made of it when the map was loaded, for every match to share
}

// Bounds returns the box around the entity's brushes, or around its place if it has none.
func (e Entity) Bounds() geom.Box {
	if len(e.Brushes) == 0 {
		return geom.BoxAround(e.At)
	}
	box := e.Brushes[0].Shape.Bounds()
	for _, b := range e.Brushes {
		box = box.Union(b.Shape.Bounds())
	}
	return box
}

// Vector returns the metres under three keys, which end in x, y and z. Those that are absent are
// 0, and if all are, it returns the fallback.
func (e Entity) Vector(prefix string, fallback geom.Vec3) (geom.Vec3, error) {
	if e.Keys[prefix+"x"]+e.Keys[prefix+"y"]+e.Keys[prefix+"z"] == "" {
		return fallback, nil
	}
	x, errX := e.Number(prefix+"x", 0, -2*reach, 2*reach)
	y, errY := e.Number(prefix+"y", 0, -2*reach, 2*reach)
	z, errZ := e.Number(prefix+"z", 0, -2*reach, 2*reach)
	return geom.V(x, y, z), cmp.Or(errX, errY, errZ)
}

// Number returns the number under one of the entity's keys, which must lie from
// lo to hi, or the fallback if the key is absent.
func (e Entity) Number(key string, fallback, lo, hi float32) (float32, error) {
	text, ok := e.Keys[key]
	if !ok {
		return fallback, nil
	}
	n, err := strconv.ParseFloat(text, 32)
	if err != nil || math.IsNaN(n) || float32(n) < lo || float32(n) > hi {
		return 0, fmt.Errorf("%q must be a number from %g to %g", key, lo, hi)
	}
	return float32(n), nil
}
