// Package maps reads levels, and holds the built-in ones. Whatever a level was
// written in, it becomes convex brushes and a list of entities.
// docs/maps.md describes the TOML format.
package maps

import (
	"fmt"
	"math"
	"strconv"

	"github.com/flinch-game/flinch/assets"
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
	Entities  []Entity
}

// Brush is a convex piece of the level.
type Brush struct {
	Shape    *geom.Convex
	Material string // the name of one of the map's materials, or Barrier
	Solid    bool
	Ball     bool // whether it is drawn as the sphere that its shape is cut around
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
