package maps

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
)

// Import reports how a Quake .map file was converted. Such files are made for other games too,
// so an unknown class, key or texture is noted here and is not an error.
type Import struct {
	Entities, Brushes int      // as in the file
	Degenerate        int      // brushes that were skipped, as they enclose nothing or lie too far out
	Missing           []string // textures that got a stand-in, sorted
	Broken            []error  // why pictures that were found could not be read
	Dropped           []error  // entities that were left out, each as its line and the reason, in the file's order
}

// converter builds a Map from the entities of a .map file.
type converter struct {
	*Map
	file          string
	textures      textures
	named         map[string]*quakeEntity // by targetname
	killed        map[string]bool         // the targetnames that are some entity's killtarget
	surfaceLights map[string]Lamp         // by the name of the texture that emits the light
	collision     collisionWorld
	partSky       []int          // the brushes that have both sky and faces to draw
	dropped       map[int]string // why entities were dropped, by line number
}

// parseQuake compiles a TrenchBroom map. Textures are looked up under "textures" in each folder of searchPath, in order.
func parseQuake(name string, data []byte, materials map[string]assets.Material, searchPath ...fs.FS) (*Map, error) {
	entities, err := scanQuake(name, data)
	if err != nil {
		return nil, err
	}
	stem := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	m := &Map{Name: stem, Title: stem, Hour: quakeHour, Fill: quakeFill, Materials: maps.Clone(materials), Import: &Import{Entities: len(entities)}}
	for _, e := range entities {
		m.Import.Brushes += len(e.brushes)
	}
	c := converter{
		Map: m, file: name, named: map[string]*quakeEntity{}, killed: map[string]bool{}, surfaceLights: map[string]Lamp{}, dropped: map[int]string{},
		textures: textures{materials: m.Materials, builtIn: assets.Materials(), searchPath: searchPath, known: map[string]surface{}},
	}
	c.convert(filterEntities(entities))
	if c.textures.err != nil {
		return nil, fmt.Errorf("%s: %w", name, c.textures.err)
	}
	if len(m.Brushes) == 0 {
		return nil, fmt.Errorf("%s: the map has nothing to stand on; add a brush", name)
	}
	m.Import.Missing = slices.Compact(slices.Sorted(slices.Values(c.textures.missing)))
	m.Import.Broken = c.textures.broken
	for _, line := range slices.Sorted(maps.Keys(c.dropped)) {
		m.Import.Dropped = append(m.Import.Dropped, fmt.Errorf("line %d: %s", line, c.dropped[line]))
	}
	return m, nil
}

func (c *converter) convert(entities []quakeEntity) {
	for i := range entities {
		e := &entities[i]
		if name := e.keys["targetname"]; name != "" && (c.named[name] == nil || strings.Contains(e.class(), "_dest")) {
			c.named[name] = e
		}
		if name := e.keys["killtarget"]; name != "" {
			c.killed[name] = true
		}
		if isLight(e) {
			c.addLight(e)
		}
	}
	// Static geometry comes first, as the other entities are placed against it.
	for i := range entities {
		if e := &entities[i]; c.isStatic(e) {
			c.addStatic(e)
		}
	}
	c.collision = newCollisionWorld(c.Brushes)
	c.hideSkyBrushes()
	for i := range entities {
		if e := &entities[i]; !c.isStatic(e) && len(e.brushes) > 0 {
			c.addBrushEntity(e)
		}
	}
	floors := slices.Clone(c.Brushes)
	for _, e := range c.Entities {
		floors = append(floors, e.Brushes...)
	}
	c.collision = newCollisionWorld(floors)
	c.addPointEntities(entities)
}

// filterEntities leaves out the layers that are omitted from export, and the entities that are not for single player
// at normal skill.
func filterEntities(entities []quakeEntity) []quakeEntity {
	const notAtNormalSkill = 512
	members := map[string][]int{}
	var omitted []int
	for i, e := range entities {
		parent := cmp.Or(e.keys["_tb_group"], e.keys["_tb_layer"])
		if e.keys["_tb_type"] != "_tb_layer" {
			members[parent] = append(members[parent], i)
		}
		if e.keys["_tb_layer_omit_from_export"] == "1" {
			omitted = append(omitted, i)
		}
	}
	gone := make([]bool, len(entities))
	for ; len(omitted) > 0; omitted = omitted[1:] {
		e := &entities[omitted[0]]
		gone[omitted[0]] = true
		if id := e.keys["_tb_id"]; id != "" || e.class() == "worldspawn" { // which is the default layer
			omitted = append(omitted, members[id]...)
			delete(members, id)
		}
	}
	var kept []quakeEntity
	for i, e := range entities {
		if !gone[i] && (!e.hasSpawnFlag(notAtNormalSkill) || e.class() == "worldspawn") {
			kept = append(kept, e)
		}
	}
	return kept
}

func (c *converter) isStatic(e *quakeEntity) bool {
	switch class := e.class(); class {
	case "worldspawn", "func_group", "func_illusionary", "illusionary", "func_button", "func_water", "func_episodegate", "func_bossgate":
		return true
	case "func_wall":
		return !c.killed[e.keys["targetname"]]
	default:
		return strings.HasPrefix(class, "func_detail")
	}
}

func (c *converter) addStatic(e *quakeEntity) {
	class := e.class()
	if class == "worldspawn" {
		c.Title = cmp.Or(e.title(), c.Title)
		c.Hour = geom.Clamp(float32(e.number("hour", quakeHour)), 0, 24)
		c.Fill = geom.Clamp(float32(e.number("fill", quakeFill)), 0, 4)
	}
	if strings.HasSuffix(class, "gate") { // a gate appears only once another episode has been won
		return
	}
	for _, faces := range e.brushes {
		b, contents := c.brush(faces, geom.Vec3{})
		if contents == ignored {
			continue
		}
		if contents == sky && b.Material != Barrier {
			c.partSky = append(c.partSky, len(c.Brushes))
		}
		if class == "func_water" {
			contents = max(contents, water)
		}
		if contents >= water || class == "func_button" || strings.HasSuffix(class, "illusionary") {
			b.Solid = false
		}
		c.Brushes = append(c.Brushes, b)
		if contents >= water && b.Material != "portal" {
			keys := map[string]string{"damage": map[contentType]string{water: "0", slime: "4", lava: "40"}[contents]}
			c.addVolume(e, "liquid", keys, []Brush{{Shape: b.Shape, Material: Barrier}})
		}
	}
}

// drop notes why an entity is left out.
func (c *converter) drop(e *quakeEntity, reason string) {
	c.dropped[e.line] = fmt.Sprintf("%.40q %s", e.class(), reason)
}

// entity returns the engine's entity for a Quake one, with no keys yet.
func (c *converter) entity(e *quakeEntity, class string, at geom.Vec3) Entity {
	const ahead = 90 // the angle at which Quake faces our -Z
	yaw := geom.WrapAngle(float32(e.number("angle", e.vector("angles", quakeVec{})[1])-ahead) * geom.Degree)
	return Entity{Class: class, At: at, Yaw: yaw, Where: fmt.Sprintf("%s:%d", c.file, e.line)}
}

func (c *converter) addVolume(e *quakeEntity, class string, keys map[string]string, brushes []Brush) {
	volume := Entity{Brushes: brushes}.Bounds()
	converted := c.entity(e, class, volume.Centre().Raised(-volume.Size().Y/2))
	converted.Keys = keys
	converted.Brushes = brushes
	c.Entities = append(c.Entities, converted)
}
