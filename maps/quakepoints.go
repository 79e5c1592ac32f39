package maps

import (
	"slices"
	"strings"

	"github.com/flinch-game/flinch/geom"
)

// How far things are let fall to the floor, in metres.
const shortDrop, longDrop = 4, 60

// counterparts are tried in order. The first that a Quake class begins with says which of ours it becomes.
var counterparts = []struct{ prefixes, class string }{
	{"monster_dog monster_knight monster_demon monster_tarbaby monster_berserk monster_mutant monster_parasite", "rusher"},
	{"monster_ogre monster_shambler monster_shalrath monster_boss monster_tank monster_gladiator monster_supertank", "heavy"},
	{"monster_", "rifleman"},
	{"item_health item_armor item_artifact item_adrenaline", "health"},
	{"item_shells item_spikes item_rockets item_cells item_weapon weapon_ ammo_", "ammo"},
	{"misc_explobox", "barrel"},
}

// markers only give a place to other entities, or to other kinds of game.
var markers = []string{"path_corner", "info_null", "info_notnull", "info_intermission", "info_teleport_destination", "misc_teleporter_dest"}

func (e *quakeEntity) origin() geom.Vec3 { return e.triple("origin", triple{}).metres() }

func counterpartOf(class string) string {
	for _, row := range counterparts {
		if slices.ContainsFunc(strings.Fields(row.prefixes), func(prefix string) bool { return strings.HasPrefix(class, prefix) }) {
			return row.class
		}
	}
	return ""
}

func (c *converter) addPoints(entities []quakeEntity) {
	var start *quakeEntity
	starts := []string{"info_player_deathmatch", "info_player_coop", "info_player_start", "player"} // the best last
	for i := range entities {
		switch e, class := &entities[i], entities[i].class(); {
		case len(e.brushes) > 0, c.isStill(e), isLight(e), slices.Contains(markers, class):
		case !inReach(e.origin()):
			c.drop(e, "lies too far out")
		case class == "player" || strings.HasPrefix(class, "info_player_"):
			if start == nil || slices.Index(starts, class) > slices.Index(starts, start.class()) {
				start = e
			}
		case counterpartOf(class) != "":
			c.addCounterpart(e)
		default:
			ours := c.entity(e, class, e.origin())
			ours.Keys = e.keys
			c.Entities = append(c.Entities, ours)
		}
	}
	if start == nil {
		c.addStandInStart()
		return
	}
	feet, _ := c.ground.stand(start.origin(), shortDrop)
	c.Entities = append(c.Entities, c.entity(start, "player", feet))
}

// addStandInStart faces where most of the brushes are.
func (c *converter) addStandInStart() {
	var middle geom.Vec3
	for _, b := range c.Brushes {
		middle = middle.Along(b.Shape.Bounds().Centre(), 1/float32(len(c.Brushes)))
	}
	feet := c.ground.roomiest()
	yaw, _ := middle.Sub(feet).Angles()
	c.Entities = append(c.Entities, Entity{Class: "player", At: feet, Yaw: yaw, Where: c.file})
}

func (c *converter) addCounterpart(e *quakeEntity) {
	const hip = 24.0 / QuakeUnits // a monster's origin, above its feet
	class, at := e.class(), e.origin()
	ours := c.entity(e, counterpartOf(class), at)
	if !strings.HasPrefix(class, "monster_") {
		if strings.HasPrefix(class, "item_") && !strings.HasPrefix(class, "item_ar") || ours.Class == "barrel" {
			at = at.Add(triple{16, 16}.metres()) // the origin of a box is its corner
		}
		ours.At = c.ground.lay(at)
		c.Entities = append(c.Entities, ours)
		return
	}
	// One that waits in a closet to be teleported is there from the start, or it could never be fought.
	at, moved := c.beyondTeleporter(at.Raised(-hip))
	var stands bool
	ours.At, stands = c.ground.stand(at, longDrop)
	crowded := moved && slices.ContainsFunc(c.Entities, func(other Entity) bool { return other.At.Dist(ours.At) < 1 })
	switch {
	case !stands:
		c.drop(e, "is in a wall or has no floor under it")
	case crowded:
		c.drop(e, "has no room where it is teleported to")
	default:
		c.Entities = append(c.Entities, ours)
	}
}

func (c *converter) beyondTeleporter(feet geom.Vec3) (geom.Vec3, bool) {
	for _, e := range c.Entities {
		if e.Class == "teleporter" && e.Bounds().Grown(bodyHalf.Scale(1.5)).Contains(feet.Raised(bodyHalf.Y)) {
			to, err := e.Vector("to", feet)
			return to, err == nil
		}
	}
	return feet, false
}
