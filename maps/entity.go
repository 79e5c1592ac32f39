package maps

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/flinch-game/flinch/geom"
)

// Entity is something to spawn. What its class means is up to the plugins.
type Entity struct {
	Class string
	At    geom.Vec3
	Yaw   float32           // radians
	Keys  map[string]string // the class's own keys, in lower case
	Where string            // file and line, for messages

	// Inherited says that it comes from the map's base. The host keeps it only if its class is scenery.
	Inherited bool

	// Brushes are the entity's own, such as the leaves of a door in a .map file. They are not among the map's.
	Brushes []Brush
	// Laid holds generated data, for a class that generates part of the level when the map is loaded, as terrain does.
	// Every match on the map reads it, and none may change it. The engine treats an entity with a non-nil Laid as terrain
	// or part of it: the entity need not stand on anything, and the map is outdoors.
	Laid any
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

// Vector returns the point or offset, in metres, under the three keys that are a name followed by _x, _y and _z,
// such as "to_x", "to_y" and "to_z". An absent key counts as 0. If all three are absent, it returns the fallback.
func (e Entity) Vector(name string, fallback geom.Vec3) (geom.Vec3, error) {
	if e.Keys[name+"_x"]+e.Keys[name+"_y"]+e.Keys[name+"_z"] == "" {
		return fallback, nil
	}
	x, errX := e.Number(name+"_x", 0, -2*maxCoordinate, 2*maxCoordinate)
	y, errY := e.Number(name+"_y", 0, -2*maxCoordinate, 2*maxCoordinate)
	z, errZ := e.Number(name+"_z", 0, -2*maxCoordinate, 2*maxCoordinate)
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
		return fallback, fmt.Errorf("%q must be a number from %g to %g", key, lo, hi)
	}
	return float32(n), nil
}

// Integer is like [Entity.Number], for a whole number.
func (e Entity) Integer(key string, fallback, lo, hi int) (int, error) {
	text, ok := e.Keys[key]
	if !ok {
		return fallback, nil
	}
	n, whole := parseInteger(text)
	if !whole || n < lo || n > hi {
		return fallback, fmt.Errorf("%q must be a whole number from %d to %d", key, lo, hi)
	}
	return n, nil
}

// parseInteger also takes the likes of 4.0 and 1e+06, as level editors and TOML's floats spell whole numbers.
func parseInteger(text string) (n int, whole bool) {
	if n, err := strconv.Atoi(text); err == nil {
		return n, true
	}
	const exactUpTo = min(1<<53, math.MaxInt)
	x, err := strconv.ParseFloat(text, 64)
	return int(x), err == nil && x == math.Trunc(x) && math.Abs(x) <= exactUpTo
}

// Bool returns the truth value under one of the entity's keys, which may also be
// 1 or 0, or the fallback if the key is absent.
func (e Entity) Bool(key string, fallback bool) (bool, error) {
	text, ok := e.Keys[key]
	if !ok {
		return fallback, nil
	}
	on, err := strconv.ParseBool(text)
	if err != nil {
		return fallback, fmt.Errorf("%q must be true or false", key)
	}
	return on, nil
}
