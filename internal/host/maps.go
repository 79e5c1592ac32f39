package host

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// LoadMap reads a map and checks that a match can start on it. It warns of the
// first few things that are allowed, but most likely mistakes.
//
// An entity class that no plugin knows is an error. But if the map is built in,
// or a .map file, or plugins were left out, such entities are dropped.
func (h *Host) LoadMap(name string, warn func(error)) (*maps.Map, error) {
	const maxWarnings = 5
	m, err := maps.LoadFrom(h.Content, name)
	if err != nil {
		return nil, err
	}
	if err := privileged.Of(h.Rules).Lay(m); err != nil {
		return nil, err
	}
	builtIn := h.Content.IsBuiltIn("maps/" + name + ".toml")
	var warnings []error
	if m.Import != nil {
		warnings = h.adaptQuakeMap(name, m)
	} else if h.partial || builtIn {
		warnings = dropUnknown(m, h.Rules.Classes())
	}
	w, err := sim.NewWorld(h.Rules, m, 0)
	if err != nil {
		return nil, err
	}
	if len(m.Brushes) == 0 && w.Collision().Bounds() == (geom.Box{}) {
		return nil, fmt.Errorf("%s: the map has nothing to stand on; add a [[box]]", name)
	}
	if sim.Starts.Count(w) == 0 && m.Kind == maps.Ride {
		return nil, fmt.Errorf(`%s: the ride has no start; it needs the rides plugin, and an [[entity]] with class = "ride_start"`, name)
	}
	if !builtIn {
		warnings = append(warnings, h.classWarnings(w, m.Entities)...)
		if m.Import == nil {
			warnings = append(warnings, h.placementWarnings(m.Entities, w.Collision())...)
		}
		for _, warning := range warnings[:min(len(warnings), maxWarnings)] {
			warn(warning)
		}
	}
	return m, nil
}

// classWarnings runs [sim.Class.Check] for each entity.
func (h *Host) classWarnings(w *sim.World, entities []maps.Entity) (warnings []error) {
	for _, e := range entities {
		if class, _ := h.Rules.Class(e.Class); class.Check != nil {
			warnings = append(warnings, class.Check(w, e)...)
		}
	}
	return warnings
}

func dropUnknown(m *maps.Map, known []string) (warnings []error) {
	dropped := map[string]bool{}
	m.Entities = slices.DeleteFunc(m.Entities, func(e maps.Entity) bool {
		if !slices.Contains(known, e.Class) && !dropped[e.Class] {
			dropped[e.Class] = true
			warnings = append(warnings, fmt.Errorf("%s: %w; it is left out", e.Where, suggest.Unknown("entity class", e.Class, known)))
		}
		return dropped[e.Class]
	})
	return warnings
}

func (h *Host) placementWarnings(entities []maps.Entity, solid *sim.Collision) (warnings []error) {
	const waist, maxDrop = 0.9, 10_000 // metres
	for _, e := range entities {
		if class, _ := h.Rules.Class(e.Class); e.Laid != nil || e.Inherited || class.Floats {
			continue // It is a part of the map such as its ground, it is another file's concern, or it needs no ground.
		}
		from := e.At.Raised(waist)
		if within := solid.Sweep(geom.Sweep{From: from, To: from}, sim.Movement); within.Hit && within.Entity == 0 {
			warnings = append(warnings, fmt.Errorf("%s: the %s is inside a solid; \"at\" is where its feet are", e.Where, e.Class))
		} else if !solid.Sweep(geom.Sweep{From: from, To: from.Raised(-maxDrop)}, sim.Movement).Hit {
			warnings = append(warnings, fmt.Errorf("%s: the %s has no ground under it", e.Where, e.Class))
		}
	}
	return warnings
}
