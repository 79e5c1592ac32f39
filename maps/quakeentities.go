package maps

import (
	"slices"
	"strings"

	"github.com/flinch-game/flinch/geom"
)

// These are the distances, in metres, that entities may be dropped to the floor.
const shortDrop, longDrop = 4, 60

// classMappings are tried in order. The first with a prefix of a Quake class gives the engine's class for it.
var classMappings = []struct{ prefixes, class string }{
	{"monster_dog monster_knight monster_demon monster_tarbaby monster_berserk monster_mutant monster_parasite", "rusher"},
	{"monster_ogre monster_shambler monster_shalrath monster_boss monster_tank monster_gladiator monster_supertank", "heavy"},
	{"monster_", "rifleman"},
	{"item_health item_armor item_artifact item_adrenaline", "health"},
	{"item_shells item_spikes item_rockets item_cells item_weapon weapon_ ammo_", "ammo"},
	{"misc_explobox", "barrel"},
}

// markers are the classes that only mark a position for other entities, or for other game modes.
var markers = []string{"path_corner", "info_null", "info_notnull", "info_intermission", "info_teleport_destination", "misc_teleporter_dest"}

func (e *quakeEntity) origin() geom.Vec3 { return e.vector("origin", quakeVec{}).metres() }

func mappedClass(class string) string {
	for _, row := range classMappings {
		if slices.ContainsFunc(strings.Fields(row.prefixes), func(prefix string) bool { return strings.HasPrefix(class, prefix) }) {
			return row.class
		}
	}
	return ""
}

func (c *converter) addPointEntities(entities []quakeEntity) {
	var start *quakeEntity
	starts := []string{"info_player_deathmatch", "info_player_coop", "info_player_start", "player"} // in rising order of preference
	for i := range entities {
		switch e, class := &entities[i], entities[i].class(); {
		case len(e.brushes) > 0, c.isStatic(e), isLight(e), slices.Contains(markers, class):
		case !inWorldBounds(e.origin()):
			c.drop(e, "lies too far out")
		case class == "player" || strings.HasPrefix(class, "info_player_"):
			if start == nil || slices.Index(starts, class) > slices.Index(starts, start.class()) {
				start = e
			}
		case mappedClass(class) != "":
			c.addMappedEntity(e)
		default:
			converted := c.entity(e, class, e.origin())
			converted.Keys = e.keys
			c.Entities = append(c.Entities, converted)
		}
	}
	if start == nil {
		c.addFallbackStart()
		return
	}
	feet, _ := c.collision.placeBody(start.origin(), shortDrop)
	c.Entities = append(c.Entities, c.entity(start, "player", feet))
}

// addFallbackStart adds a spawn point to a map that has none. It faces the mean centre of the brushes.
func (c *converter) addFallbackStart() {
	var middle geom.Vec3
	for _, b := range c.Brushes {
		middle = middle.Along(b.Shape.Bounds().Centre(), 1/float32(len(c.Brushes)))
	}
	feet := c.collision.fallbackSpawnPoint()
	yaw, _ := middle.Sub(feet).Angles()
	c.Entities = append(c.Entities, Entity{Class: "player", At: feet, Yaw: yaw, Where: c.file})
}

func (c *converter) addMappedEntity(e *quakeEntity) {
	const hip = 24.0 / QuakeUnits // a monster's origin, above its feet
	class, at := e.class(), e.origin()
	converted := c.entity(e, mappedClass(class), at)
	if !strings.HasPrefix(class, "monster_") {
		if strings.HasPrefix(class, "item_") && !strings.HasPrefix(class, "item_ar") || converted.Class == "barrel" {
			at = at.Add(quakeVec{16, 16}.metres()) // the origin of a box is its corner
		}
		converted.At = c.collision.placeItem(at)
		c.Entities = append(c.Entities, converted)
		return
	}
	// A monster that waits in a closet to be teleported starts at its destination, or it could never be fought.
	at, moved := c.teleportDestination(at.Raised(-hip))
	var stands bool
	converted.At, stands = c.collision.placeBody(at, longDrop)
	crowded := moved && slices.ContainsFunc(c.Entities, func(other Entity) bool { return other.At.Dist(converted.At) < 1 })
	switch {
	case !stands:
		c.drop(e, "is in a wall or has no floor under it")
	case crowded:
		c.drop(e, "has no room where it is teleported to")
	default:
		c.Entities = append(c.Entities, converted)
	}
}

func (c *converter) teleportDestination(feet geom.Vec3) (geom.Vec3, bool) {
	for _, e := range c.Entities {
		if e.Class == "teleporter" && e.Bounds().Grown(bodyHalf.Scale(1.5)).Contains(feet.Raised(bodyHalf.Y)) {
			to, err := e.Vector("to", feet)
			return to, err == nil
		}
	}
	return feet, false
}
