package maps

import (
	"fmt"
	"math"
	"strings"

	"github.com/flinch-game/flinch/geom"
)

// addBrushEntity adds a door, a lift or a trigger. One of any other class keeps that, and its keys.
func (c *converter) addBrushEntity(e *quakeEntity) {
	brushes := c.brushesOf(e, geom.Vec3{})
	if len(brushes) == 0 {
		c.drop(e, "has only degenerate brushes")
		return
	}
	box := Entity{Brushes: brushes}.Bounds()
	class, size := e.class(), box.Size()
	if strings.HasPrefix(class, "trigger_") {
		for i := range brushes {
			brushes[i].Material, brushes[i].Solid = Barrier, false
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
		c.addMover(e, "lift", c.shifted(e, rise.Scale(-1)), rise) // it is drawn raised
	case "func_train":
		c.addTrain(e, box)
	case "trigger_teleport", "teleporter":
		c.addTeleporter(e, brushes)
	case "trigger_hurt":
		const pulses = 2 // a second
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
	case !inReach(c.named[target].origin()):
		c.drop(e, "leads too far out")
	default:
		feet, _ := c.ground.stand(c.named[target].origin(), shortDrop)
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

// shifted builds an entity's brushes again elsewhere, without counting their flaws and lamps twice.
func (c *converter) shifted(e *quakeEntity, offset geom.Vec3) []Brush {
	degenerate, lamps := c.Import.Degenerate, c.Lamps
	brushes := c.brushesOf(e, offset)
	c.Import.Degenerate, c.Lamps = degenerate, lamps
	return brushes
}

func (c *converter) addMover(e *quakeEntity, class string, brushes []Brush, travel geom.Vec3) {
	if len(brushes) == 0 || !inReach(travel) {
		c.drop(e, "moves too far out")
		return
	}
	c.addVolume(e, class, vectorKeys("move", travel), brushes)
}

// addDoor also makes out the doors that serve as lifts, and those that would shut behind the player.
func (c *converter) addDoor(e *quakeEntity, brushes []Brush) {
	const startsOpen, up, down, lip = 1, -1, -2, 8
	box, angle := Entity{Brushes: brushes}.Bounds(), e.number("angle", 0)
	way := headingOf(angle)
	switch angle {
	case up:
		way = geom.V(0, 1, 0)
	case down:
		way = geom.V(0, -1, 0)
	}
	travel := way.Scale(lengthAlong(box.Size(), way) - float32(e.number("lip", lip)/QuakeUnits))
	switch {
	case way.Y != 0 && c.carries(box, geom.Vec3{}) && c.carries(box, travel):
		c.addMover(e, "lift", brushes, travel)
	case !e.flagged(startsOpen):
		c.addMover(e, "door", brushes, travel)
	case c.carries(box, geom.Vec3{}): // a bridge
		c.Brushes = append(c.Brushes, brushes...)
	default:
		c.Brushes = append(c.Brushes, c.shifted(e, travel)...)
	}
}

// carries reports whether someone could stand on a box, once it has moved.
func (c *converter) carries(box geom.Box, travel geom.Vec3) bool {
	size := box.Size()
	return min(size.X, size.Z) > 2*bodyHalf.X+0.3 && c.ground.fits(box.Centre().Raised(size.Y/2).Add(travel))
}

// secretTravel is a step back and then a slide aside, in one.
func secretTravel(e *quakeEntity, size geom.Vec3) geom.Vec3 {
	const firstLeft, firstDown = 2, 4
	angle := e.number("angle", 0)
	first, second := headingOf(angle-90), headingOf(angle)
	if e.flagged(firstDown) {
		first = geom.V(0, -1, 0)
	} else if e.flagged(firstLeft) {
		first = first.Scale(-1)
	}
	leg := func(key string, way geom.Vec3) geom.Vec3 {
		return way.Scale(float32(e.number(key, float64(lengthAlong(size, way)*QuakeUnits)) / QuakeUnits))
	}
	return leg("t_width", first).Add(leg("t_length", second))
}

// addTrain makes a shuttle between the first corner of a train's path and the furthest.
func (c *converter) addTrain(e *quakeEntity, box geom.Box) {
	const mostCorners = 100
	var offset, travel geom.Vec3
	if first := c.named[e.keys["target"]]; first != nil {
		offset = first.origin().Sub(geom.V(box.Min.X, box.Min.Y, box.Max.Z)) // Quake's lowest corner
		for corner, n := first, 0; corner != nil && n < mostCorners; corner, n = c.named[corner.keys["target"]], n+1 {
			if way := corner.origin().Sub(first.origin()); way.Len() > travel.Len() {
				travel = way
			}
		}
	}
	class := "door"
	if c.carries(box, offset) && c.carries(box, offset.Add(travel)) {
		class = "lift"
	}
	c.addMover(e, class, c.shifted(e, offset), travel)
}

func headingOf(degrees float64) geom.Vec3 {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return triple{cos, sin}.turned()
}

func lengthAlong(size, way geom.Vec3) float32 {
	return size.Dot(geom.V(geom.Abs(way.X), geom.Abs(way.Y), geom.Abs(way.Z)))
}

func vectorKeys(name string, v geom.Vec3) map[string]string {
	return map[string]string{name + "_x": fmt.Sprint(v.X), name + "_y": fmt.Sprint(v.Y), name + "_z": fmt.Sprint(v.Z)}
}
