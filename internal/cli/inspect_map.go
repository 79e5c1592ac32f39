package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/textfile"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

type mapReport struct {
	Kind      string         `json:"kind"`
	Title     string         `json:"title"`
	Brushes   int            `json:"brushes"`
	Entities  int            `json:"entities"`
	Materials map[string]int `json:"materials"`
	Classes   map[string]int `json:"classes"`
	Size      geom.Vec3      `json:"size"`
}

func (p *program) inspectMap(call plugins.Call) error {
	m, err := p.loadMap(call.Args[0])
	if err != nil {
		return p.explainNoMap(call.Args[0], err)
	}
	r := mapReport{
		Kind: "map", Title: m.Title, Brushes: len(m.Brushes), Entities: len(m.Entities),
		Materials: map[string]int{}, Classes: map[string]int{},
	}
	w, err := sim.NewWorld(p.host.Rules, m, 0)
	if err != nil {
		return err
	}
	bounds := w.Collision().Bounds() // These include any terrain.
	for _, b := range m.Brushes {
		r.Materials[b.Material]++
		if b.Solid || m.Stamps == nil { // Scenery around a generated map, such as a sea, does not count.
			bounds = bounds.Union(b.Shape.Bounds())
		}
	}
	for _, stamp := range m.Stamps {
		for _, b := range stamp.Brushes {
			r.Brushes += len(stamp.Poses)
			r.Materials[b.Material] += len(stamp.Poses)
		}
	}
	for _, e := range m.Entities {
		r.Classes[e.Class]++
	}
	r.Size = bounds.Size()
	if m.Import != nil {
		r.Brushes, r.Entities = m.Import.Brushes, m.Import.Entities
		return printResult(call, r, fmt.Sprintf("map %q, %.0f by %.0f m and %.0f m high\nbrushes: %d (in play: %s)\nentities: %d (in play: %s; lamps: %d)\n",
			r.Title, r.Size.X, r.Size.Z, r.Size.Y, r.Brushes, tally(r.Materials), r.Entities, tally(r.Classes), len(m.Lamps)))
	}
	return printResult(call, r, fmt.Sprintf("map %q, %.0f by %.0f m and %.0f m high\nbrushes: %d (%s)\nentities: %d (%s)\n",
		r.Title, r.Size.X, r.Size.Z, r.Size.Y, r.Brushes, tally(r.Materials), r.Entities, tally(r.Classes)))
}

// explainNoMap returns a better error for a file that failed to load as a map, if it does not look like a map at all.
func (p *program) explainNoMap(file string, why error) error {
	data, err := textfile.Read(file, 1)
	extension := strings.ToLower(filepath.Ext(file))
	if err != nil || extension == ".map" {
		return why
	}
	doc, err := tomldoc.Parse(file, data)
	kind, declared := p.uninspectableKindOf(file)
	switch {
	case declared && (err != nil || len(doc.Tables("entity")) == 0):
		return fmt.Errorf("%s is %s, and its plugin has no way to inspect one", file, withArticle(kind.Name))
	case err != nil && extension != ".toml":
		return fmt.Errorf("%s is not %s", file, p.inspectable())
	case err == nil && len(doc.Tables("entity")) == 0:
		return fmt.Errorf("%w; a file that is no map is known by its folder: %s", why, p.inspectableFolders())
	}
	return why
}

// tally lists names with their counts, as in "2 brick, 1 steel".
func tally(counts map[string]int) string {
	if len(counts) == 0 {
		return "none"
	}
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[name], " ", name))
	}
	return strings.Join(parts, ", ")
}
