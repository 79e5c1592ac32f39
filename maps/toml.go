package maps

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/geom"
)

const (
	formatVersion = 1
	defaultHour   = 16
	maxBrushes    = 50_000
	maxEntities   = 10_000
	maxCopies     = 1000
	maxOrder      = 1000
	maxCoordinate = 4000    // metres from the origin; further out, float32 is too coarse to walk on
	minDayLength  = 0.1     // minutes
	maxDayLength  = 100_000 // minutes
	minThickness  = 0.01    // metres
)

// Parse compiles the text of a TOML map, which may use only the built-in materials and a built-in base.
// The name is used in error messages, and as the title if the map has none.
func Parse(name string, data []byte) (*Map, error) {
	return parse(name, data, assets.Materials(), Files())
}

// parse compiles a TOML map. It looks for the map's base in the content; without content, the map may have none.
func parse(name string, data []byte, materials map[string]assets.Material, content fs.FS) (*Map, error) {
	file, err := tomldoc.Parse(name, data)
	if err != nil {
		return nil, err
	}
	file.Version(formatVersion)
	stem := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	base, err := readBase(file, materials, content)
	if err != nil {
		return nil, err
	}
	m := &Map{
		Name:      stem,
		Title:     file.String("title", stem),
		About:     file.String("about", ""),
		Kind:      readKind(file),
		Medals:    readMedals(file),
		Hour:      file.Number("hour", base.Hour, 0, 24),
		DayLength: file.Number("day_length", base.DayLength, 0, maxDayLength),
		Materials: materials,
	}
	if m.Kind != "" && listedKind(data) != m.Kind {
		file.Fail("kind", errors.New(`put "kind" at the top of the file, beside the title, where lists look for it`))
	}
	file.Integer("order", 0, 1, maxOrder) // Only lists use it.
	if m.DayLength > 0 && m.DayLength < minDayLength {
		file.Fail("day_length", fmt.Errorf(`"day_length" must be 0, or at least %g minutes`, minDayLength))
	}
	all, err := ReadFragment(file, materials)
	if err != nil {
		return nil, err
	}
	m.Base = base.Name
	m.Folders = base.Folders
	m.Brushes = slices.Concat(base.Brushes, all.Brushes)
	m.Entities = slices.Concat(base.Entities, all.Entities)
	switch {
	case m.Kind != Ride && !slices.ContainsFunc(all.Entities, func(e Entity) bool { return e.Class == "player" }):
		return nil, fmt.Errorf(`%s: the map has no start; add an [[entity]] with class = "player"`, name)
	case len(m.Brushes) == 0 && len(m.Entities) == 1: // another entity may generate terrain
		return nil, fmt.Errorf("%s: the map has nothing to stand on; add a [[box]]", name)
	}
	return m, nil
}

func readKind(file *tomldoc.Table) Kind {
	if file.Choice("kind", "free", []string{"free", string(Ride)}) == string(Ride) {
		return Ride
	}
	return ""
}

// Fragment is a piece of a level, such as a prefabricated building that a plugin places.
type Fragment struct {
	Brushes  []Brush
	Entities []Entity
}

// ReadFragment reads the tables of a TOML map, such as [[box]] and [[entity]], from a file of your own format.
// Read that format's own keys first: any key that is still unread is an error. Solids may name the given materials.
func ReadFragment(file *tomldoc.Table, materials map[string]assets.Material) (f Fragment, err error) {
	materialNames := append(slices.Sorted(maps.Keys(materials)), Barrier)
	var specs []brushSpec
	count := 0
	for _, kind := range solids {
		for _, table := range file.Tables(kind.name) {
			p := readBrushSpec(table, kind.planes(table), materialNames)
			p.brush.Ball = kind.name == "ball"
			specs = append(specs, p)
			count += p.copies
			table.Require(kind.required...) // last, so that a misspelt key gets its suggestion
		}
	}
	for _, table := range file.Tables("entity") {
		f.Entities = append(f.Entities, readEntity(table))
	}
	file.RejectUnread()
	switch {
	case count > maxBrushes:
		file.Fail("", fmt.Errorf("%d brushes are more than the limit of %d", count, maxBrushes))
	case len(f.Entities) > maxEntities:
		file.Fail("", fmt.Errorf("%d entities are more than the limit of %d", len(f.Entities), maxEntities))
	}
	if file.Err() != nil {
		return Fragment{}, file.Err()
	}
	for _, p := range specs {
		f.Brushes, err = p.build(f.Brushes)
		if err != nil {
			return Fragment{}, err
		}
	}
	return f, nil
}

// A brushSpec is a row of brushes that has been read but not yet built.
type brushSpec struct {
	planes []geom.Plane // around the centre of the underside
	pose   geom.Pose
	copies int
	step   geom.Vec3
	brush  Brush
	where  string
}

func readBrushSpec(t *tomldoc.Table, planes []geom.Plane, materials []string) brushSpec {
	p := brushSpec{
		planes: planes,
		pose:   geom.Pose{At: readPosition(t), Turn: geom.Euler(readAngle(t, "yaw"), readAngle(t, "pitch"), readAngle(t, "roll"))},
		copies: t.Integer("copies", 1, 1, maxCopies),
		step:   t.Vector("step", geom.Vec3{}, -maxCoordinate, maxCoordinate),
		brush: Brush{
			Material: t.Choice("material", "concrete", materials),
			Solid:    t.Bool("solid", true),
		},
		where: t.Where(""),
	}
	t.RejectUnread()
	t.Require("at")
	if p.copies > 1 {
		t.Require("step")
	}
	if last := p.pose.At.Along(p.step, float32(p.copies-1)); max(geom.Abs(last.X), geom.Abs(last.Y), geom.Abs(last.Z)) > maxCoordinate {
		t.Fail("step", fmt.Errorf("the copies reach more than %d m from the origin", maxCoordinate))
	}
	return p
}

func (p brushSpec) build(brushes []Brush) ([]Brush, error) {
	placed := make([]geom.Plane, len(p.planes))
	for i, plane := range p.planes {
		normal := p.pose.Turn.Rotate(plane.Normal)
		placed[i] = geom.Plane{Normal: normal, Dist: plane.Dist + normal.Dot(p.pose.At)}
	}
	first, err := geom.NewConvex(placed)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.where, err)
	}
	p.brush.Shape = first
	brushes = append(brushes, p.brush)
	for n := 1; n < p.copies; n++ {
		p.brush.Shape = first.Placed(geom.Pose{At: p.step.Scale(float32(n))})
		brushes = append(brushes, p.brush)
	}
	return brushes, nil
}

func readEntity(t *tomldoc.Table) Entity {
	t.Require("class", "at")
	e := Entity{
		Class: strings.ToLower(strings.TrimSpace(t.String("class", ""))),
		At:    readPosition(t),
		Yaw:   readAngle(t, "yaw"),
		Keys:  map[string]string{},
		Where: t.Where(""),
	}
	for _, key := range t.Unread() {
		e.Keys[key] = t.Scalar(key)
	}
	return e
}

func readPosition(t *tomldoc.Table) geom.Vec3 {
	return t.Vector("at", geom.Vec3{}, -maxCoordinate, maxCoordinate)
}

func readAngle(t *tomldoc.Table, key string) float32 {
	return t.Number(key, 0, -360, 360) * geom.Degree
}
