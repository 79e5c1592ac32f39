package maps

import (
	"fmt"
	"math"
	"strings"

	"github.com/flinch-game/flinch/geom"
)

// addBrushEntity adds a door, a lift or a trigger. An entity of any other class keeps its class and its keys.
func (c *converter) addBrushEntity(e *quakeEntity) {
	brushes := c.brushesOf(e, geom.Vec3{})
	if len(brushes) == 0 {
		c.drop(e, "has only degenerate brushes")
		return
	}
	box := Entity{Brushes: brushes}.Bounds()
	class := e.class()
	size := box.Size()
	if strings.HasPrefix(class, "trigger_") {
		for i := range brushes {
			brushes[i].Material = Barrier
			brushes[i].Solid = false
		}
	}
	switch class {
	case "func_door":
		c.addDoor(e, brushes)
	case "func_door_secret":
		c.addMover(e, "door", brushes, secretTravel(e, size))
	case "func_wall", "func_door_rotating", "func_explosive", "func_breakable":
		c.addMover(e, "door", brushes, geom.V(0, -size.Y, 0))
	case "func_plat":
		const lip = 8
		rise := geom.V(0, float32(e.number("height", float64(size.Y*QuakeUnits-lip))/QuakeUnits), 0)
		c.addMover(e, "lift", c.offsetBrushes(e, rise.Scale(-1)), rise) // a func_plat is modelled in its raised position
	case "func_train":
		c.addTrain(e, box)
	case "trigger_teleport", "teleporter":
		c.addTeleporter(e, brushes)
	case "trigger_hurt":
		const pulses = 2 // per second
		c.addVolume(e, "hazard", map[string]string{"damage": fmt.Sprint(min(max(pulses*e.number("dmg", 5), 0), 10_000))}, brushes)
	default:
		c.addVolume(e, class, e.keys, brushes)
	}
}

func (c *converter) addTeleporter(e *quakeEntity, brushes []Brush) {
	switch target := e.keys["target"]; {
	case target == "":
		c.drop(e, "has no target")
	case c.named[target] == nil:
		c.drop(e, fmt.Sprintf("has the target %.40q, which is no entity's targetname", target))
	case !inWorldBounds(c.named[target].origin()):
		c.drop(e, "leads too far out")
	default:
		feet, _ := c.collision.placeBody(c.named[target].origin(), shortDrop)
		c.addVolume(e, "teleporter", vectorKeys("to", feet), brushes)
	}
}

func (c *converter) brushesOf(e *quakeEntity, offset geom.Vec3) (brushes []Brush) {
	for _, faces := range e.brushes {
		if b, _ := c.brush(faces, offset); b.Shape != nil {
			brushes = append(brushes, b)
		}
	}
	return brushes
}

// offsetBrushes rebuilds an entity's brushes at an offset, without counting their degenerate brushes and lamps twice.
func (c *converter) offsetBrushes(e *quakeEntity, offset geom.Vec3) []Brush {
	degenerate, lamps := c.Import.Degenerate, c.Lamps
	brushes := c.brushesOf(e, offset)
	c.Import.Degenerate, c.Lamps = degenerate, lamps
	return brushes
}

func (c *converter) addMover(e *quakeEntity, class string, brushes []Brush, travel geom.Vec3) {
	if len(brushes) == 0 || !inWorldBounds(travel) {
		c.drop(e, "moves too far out")
		return
	}
	c.addVolume(e, class, vectorKeys("move", travel), brushes)
}

// addDoor converts a func_door. One that can be ridden becomes a lift. One that starts open would shut behind the
// player, so it becomes static brushes.
func (c *converter) addDoor(e *quakeEntity, brushes []Brush) {
	const startsOpen, up, down, lip = 1, -1, -2, 8
	box := Entity{Brushes: brushes}.Bounds()
	angle := e.number("angle", 0)
	dir := headingOf(angle)
	switch angle {
	case up:
		dir = geom.V(0, 1, 0)
	case down:
		dir = geom.V(0, -1, 0)
	}
	travel := dir.Scale(lengthAlong(box.Size(), dir) - float32(e.number("lip", lip)/QuakeUnits))
	switch {
	case dir.Y != 0 && c.canRide(box, geom.Vec3{}) && c.canRide(box, travel):
		c.addMover(e, "lift", brushes, travel)
	case !e.hasSpawnFlag(startsOpen):
		c.addMover(e, "door", brushes, travel)
	case c.canRide(box, geom.Vec3{}): // a bridge
		c.Brushes = append(c.Brushes, brushes...)
	default:
		c.Brushes = append(c.Brushes, c.offsetBrushes(e, travel)...)
	}
}

// canRide reports whether a character could stand on a box once it has moved by travel.
func (c *converter) canRide(box geom.Box, travel geom.Vec3) bool {
	size := box.Size()
	return min(size.X, size.Z) > 2*bodyHalf.X+0.3 && c.collision.fits(box.Centre().Raised(size.Y/2).Add(travel))
}

// secretTravel returns a secret door's two moves, back and then aside, as one vector.
func secretTravel(e *quakeEntity, size geom.Vec3) geom.Vec3 {
	const firstLeft, firstDown = 2, 4
	angle := e.number("angle", 0)
	first, second := headingOf(angle-90), headingOf(angle)
	if e.hasSpawnFlag(firstDown) {
		first = geom.V(0, -1, 0)
	} else if e.hasSpawnFlag(firstLeft) {
		first = first.Scale(-1)
	}
	leg := func(key string, dir geom.Vec3) geom.Vec3 {
		return dir.Scale(float32(e.number(key, float64(lengthAlong(size, dir)*QuakeUnits)) / QuakeUnits))
	}
	return leg("t_width", first).Add(leg("t_length", second))
}

// addTrain converts a func_train to a mover between the first corner of its path and the furthest.
func (c *converter) addTrain(e *quakeEntity, box geom.Box) {
	const maxCorners = 100
	var offset, travel geom.Vec3
	if first := c.named[e.keys["target"]]; first != nil {
		offset = first.origin().Sub(geom.V(box.Min.X, box.Min.Y, box.Max.Z)) // Quake's lowest corner
		for corner, n := first, 0; corner != nil && n < maxCorners; corner, n = c.named[corner.keys["target"]], n+1 {
			if dir := corner.origin().Sub(first.origin()); dir.Len() > travel.Len() {
				travel = dir
			}
		}
	}
	class := "door"
	if c.canRide(box, offset) && c.canRide(box, offset.Add(travel)) {
		class = "lift"
	}
	c.addMover(e, class, c.offsetBrushes(e, offset), travel)
}

func headingOf(degrees float64) geom.Vec3 {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return quakeVec{cos, sin}.toYUp()
}

func lengthAlong(size, dir geom.Vec3) float32 {
	return size.Dot(geom.V(geom.Abs(dir.X), geom.Abs(dir.Y), geom.Abs(dir.Z)))
}

func vectorKeys(name string, v geom.Vec3) map[string]string {
	return map[string]string{name + "_x": fmt.Sprint(v.X), name + "_y": fmt.Sprint(v.Y), name + "_z": fmt.Sprint(v.Z)}
}
