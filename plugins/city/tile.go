package city

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	stdmaps "maps"
	"math"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins/described"
)

// In metres.
const (
	tileSize  = 24
	overhang  = 3 // by which a solid may reach into the next cell, as a tree or an awning does
	maxHeight = 400
)

const maxSolids, maxEntities, maxVariants = 500, 50, 16 // in a tile

// tile is what can fill a cell, turned by any number of quarters.
type tile struct {
	name            string
	roads, shore    sides
	weight          float32
	maxCopies, used int // copies in a city
	entities        []tileEntity
	variants        []maps.Stamp
}

// tileEntity is an entity of a tile, which only some copies may have.
type tileEntity struct {
	maps.Entity
	chance float32
}

func readTiles(content fs.FS, materials map[string]assets.Material) ([]*tile, error) {
	const version = 1
	return described.Read(content, folder, version, func(d described.File) (*tile, error) { return readTile(d.Name, d.Table, materials) })
}

func readTile(name string, file *tomldoc.Table, materials map[string]assets.Material) (*tile, error) {
	names := slices.Sorted(stdmaps.Keys(materials))
	t := &tile{
		name: name, roads: readSides(file, "roads"), shore: readSides(file, "shore"),
		weight: file.Number("weight", 1, 0, 1e6), maxCopies: file.Integer("most", math.MaxInt16, 1, math.MaxInt16),
	}
	switch {
	case t.roads.count() == 1:
		file.Fail("roads", errors.New(`"roads" must have two sides or more, as a city has no dead ends`))
	case t.shore.count() > 2 || t.shore&t.shore.turned(2) != 0:
		file.Fail("shore", errors.New(`"shore" must be one side, or two that meet at a corner`))
	case t.shore != 0 && t.roads != 0:
		file.Fail("shore", errors.New("a tile on the shore can have no roads"))
	}
	ground := file.Choice("ground", "asphalt", names)
	variants := readVariants(file, names)
	fragment, err := maps.ReadFragment(file, materials)
	if err != nil {
		return nil, err
	}
	brushes, entities := fragment.Brushes, fragment.Entities
	if err := checkSize(brushes, entities); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Where(""), err)
	}
	for _, e := range entities {
		chance, err := e.Number("chance", 1, 0, 1)
		err = cmp.Or(err, checkEntity(e))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.Where, err)
		}
		delete(e.Keys, "chance")
		t.entities = append(t.entities, tileEntity{e, chance})
	}
	brushes = append(brushes, groundOf(ground))
	for _, v := range variants {
		varied, err := v.apply(brushes)
		if err != nil {
			return nil, err
		}
		t.variants = append(t.variants, maps.Stamp{Brushes: varied})
	}
	return t, nil
}

func readSides(file *tomldoc.Table, key string) (s sides) {
	for _, name := range file.Strings(key, nil) {
		side := slices.Index(sideNames, strings.ToLower(strings.TrimSpace(name)))
		if side < 0 {
			file.Fail(key, fmt.Errorf("%q is no side; give north, east, south or west", name))
			return 0
		}
		s |= 1 << side
	}
	return s
}

// tileBounds is where a tile's solids and entities may be.
var tileBounds = geom.Box{Min: geom.V(-tileSize/2-overhang, -maxHeight, -tileSize/2-overhang), Max: geom.V(tileSize/2+overhang, maxHeight, tileSize/2+overhang)}

func outOfBounds(what string, at geom.Vec3) error {
	return fmt.Errorf("the %s around [%.4g, %.4g, %.4g] is out of the tile; keep within %g m of its middle along X and Z, and %g m along Y", what, at.X, at.Y, at.Z, tileBounds.Max.X, tileBounds.Max.Y)
}

func checkEntity(e maps.Entity) error {
	switch {
	case slices.Contains([]string{"city", "tile", "terrain"}, e.Class):
		return fmt.Errorf("a %s belongs in a map, and not in a tile", e.Class)
	case !tileBounds.Contains(e.At):
		return outOfBounds(e.Class, e.At)
	}
	return nil
}

func checkSize(brushes []maps.Brush, entities []maps.Entity) error {
	switch {
	case len(brushes) > maxSolids:
		return fmt.Errorf("%d solids are more than a tile's limit of %d", len(brushes), maxSolids)
	case len(entities) > maxEntities:
		return fmt.Errorf("%d entities are more than a tile's limit of %d", len(entities), maxEntities)
	}
	for _, b := range brushes {
		if box := b.Shape.Bounds(); !tileBounds.Contains(box.Min) || !tileBounds.Contains(box.Max) {
			return outOfBounds(b.Material+" solid", box.Centre())
		}
	}
	return nil
}

// groundOf returns a tile's surface at road level. It is only drawn: collision is with the island, which has no seams.
func groundOf(material string) maps.Brush {
	const half, thickness = tileSize / 2, 0.1
	shape := block(geom.Box{Min: geom.V(-half, -thickness, -half), Max: geom.V(half, 0, half)})
	return maps.Brush{Shape: shape, Material: material, Sides: []maps.Side{top: {Material: material}, 5: {}}}
}

// top is the index of a block's upper face.
const top = 0

func block(b geom.Box) *geom.Convex {
	shape, _ := geom.NewConvex([]geom.Plane{ // none of ours is flat
		top: {Normal: geom.V(0, 1, 0), Dist: b.Max.Y}, {Normal: geom.V(0, -1, 0), Dist: -b.Min.Y},
		{Normal: geom.V(1, 0, 0), Dist: b.Max.X}, {Normal: geom.V(-1, 0, 0), Dist: -b.Min.X},
		{Normal: geom.V(0, 0, 1), Dist: b.Max.Z}, {Normal: geom.V(0, 0, -1), Dist: -b.Min.Z},
	})
	return shape
}

// variant is a way in which some copies of a tile differ from its file.
type variant struct {
	swaps       map[string]string // of materials
	waist, rise float32           // what is above the waist goes up by the rise, in metres
	where       string
}

// readVariants returns the tile as it is written, and then its variants.
func readVariants(file *tomldoc.Table, materials []string) []variant {
	variants, waist := []variant{{}}, file.Number("waist", 8, 0, maxHeight)
	tables := file.Tables("variant")
	if len(tables) > maxVariants {
		file.Fail("variant", fmt.Errorf("%d variants are more than the limit of %d", len(tables), maxVariants))
	}
	for _, t := range tables {
		v := variant{swaps: map[string]string{}, waist: waist, rise: t.Number("rise", 0, 0, maxHeight), where: t.Where("")}
		for _, name := range materials {
			v.swaps[name] = t.Choice(name, name, materials)
		}
		t.RejectUnread()
		variants = append(variants, v)
	}
	return variants
}

func (v variant) apply(brushes []maps.Brush) ([]maps.Brush, error) {
	varied := slices.Clone(brushes)
	for i := range varied {
		b := &varied[i]
		if other, swapped := v.swaps[b.Material]; swapped && b.Sides != nil {
			*b = groundOf(other)
		} else if swapped {
			b.Material = other
		}
		var err error
		b.Shape, err = v.raise(b.Shape)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", v.where, err)
		}
	}
	return varied, nil
}

// raise lifts a solid that is above the waist, and draws out one that crosses it.
func (v variant) raise(shape *geom.Convex) (*geom.Convex, error) {
	switch box := shape.Bounds(); {
	case v.rise == 0 || box.Max.Y <= v.waist:
		return shape, nil
	case box.Min.Y >= v.waist:
		return shape.Placed(geom.At(0, v.rise, 0)), nil
	}
	var planes []geom.Plane
	for _, f := range shape.Faces {
		planes = append(planes, geom.Plane{Normal: f.Plane.Normal, Dist: f.Plane.Dist + v.rise*max(f.Plane.Normal.Y, 0)})
	}
	return geom.NewConvex(planes)
}
