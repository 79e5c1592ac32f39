package sim

import (
	"fmt"
	stdmaps "maps"
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/physics"
)

// World is one match in progress. It embeds its present [Snapshot], so components are read from it in the same
// way.
type World struct {
	worldAccess
	Snapshot
	collision Collision
	physics   *physics.World // once it is asked for
	stamps    *placedStamps  // held so that the next match can share them
	bodyGrid  bodyGrid
	caches    []any
	mapData   []any
	spawned   bool // whether all of the map's entities have spawned
	rng       *rand.Rand
	events    []Event
	nesting   int // how many calls of Emit and Hurt are under way
	remoteState
	spawnPoints []Place      // once a mode is set
	layout      *teamLayout  // once a base is asked for
	targets     []boltTarget // scratch, for the bolts
	killHeight  float32      // below it, a body has fallen out of the map
}

// Place is the component that says where an entity is, and which way it looks.
type Place struct {
	At         geom.Vec3 `net:"0.015625"` // of a body, between its feet
	Yaw, Pitch float32   `net:"angle"`
}

// NewWorld returns a match on a map, with its entities spawned and no player yet. It fails on a mistake in the
// rules, or on an entity that they refuse. It does not run [Class.Lay], which the host does as it loads a map: to
// test a plugin, use package plugintest.
func NewWorld(r *Rules, m *maps.Map, seed uint64) (*World, error) {
	if r.err != nil {
		return nil, r.err
	}
	if err := r.checkEntityCount(m); err != nil {
		return nil, err
	}
	w := &World{caches: make([]any, r.caches), mapData: slices.Clone(r.mapData)}
	w.initTables(r)
	w.random.Seed(seed, seed^0x9e3779b97f4a7c15)
	w.rng = rand.New(&w.random)
	Matches.Set(w, w.Spawn(), Match{})
	for i, spec := range r.options {
		w.setOption(i, spec.Default)
	}
	w.addBrushes(m.Brushes)
	w.addStamps(m)
	w.collision.longDrops = m.Import != nil
	for _, e := range m.Entities {
		if err := w.spawnClass(e, m.Import == nil); err != nil {
			return nil, fmt.Errorf("%s: %w", e.Where, err)
		}
	}
	w.spawned = true
	w.collision.now = &w.Snapshot
	w.events, w.authors = nil, nil // building the map emits no events
	return w, nil
}

// checkEntityCount refuses a map that would spawn too many entities, before it has spawned any.
func (r *Rules) checkEntityCount(m *maps.Map) error {
	const limit = 100_000
	total := 0
	for _, e := range m.Entities {
		count := 1
		if class := r.class(e.Class); class != nil && class.Count != nil {
			count = class.Count(e)
		}
		total += count
		if total > limit {
			return fmt.Errorf("%s: with this %s, the map makes more entities than the limit of %d", e.Where, e.Class, limit)
		}
	}
	return nil
}

// lowerKillHeight keeps the kill height below a part of the map.
func (w *World) lowerKillHeight(part Shape) {
	const margin = 30 // metres
	w.killHeight = min(w.killHeight, part.Bounds().Min.Y-margin)
}

func (w *World) addBrushes(brushes []maps.Brush) {
	for _, b := range brushes {
		w.lowerKillHeight(b.Shape)
		switch {
		case !b.Solid:
		case b.Material == maps.Barrier:
			w.collision.add(Collider{Shape: b.Shape, Stops: Movement})
		default:
			w.collision.add(Collider{Shape: b.Shape, Stops: Movement | Shots | Sight | Sound})
		}
	}
}

// spawnClass spawns one of a map's entities. It refuses unknown keys only if strict is set, because level editors add
// their own.
func (w *World) spawnClass(e maps.Entity, strict bool) error {
	class := w.rules.class(e.Class)
	if class == nil {
		return suggest.Unknown("entity class", e.Class, w.rules.Classes())
	}
	for _, key := range slices.Sorted(stdmaps.Keys(e.Keys)) {
		if strict && !slices.Contains(class.Keys, key) {
			return suggest.Unknown("key", key, append([]string{"class", "at", "yaw"}, class.Keys...))
		}
	}
	return class.Spawn(w, e)
}

// Random returns the match's own source of randomness.
func (w *World) Random() *rand.Rand { return w.rng }

// Step advances the match by one tick, with each player's latest command. It
// returns what has happened since the last step, in a slice that is good until
// the world next changes.
func (w *World) Step() []Event {
	w.tick++
	w.bodyGrid.fresh = false
	remote := w.controlAll()
	if w.physics != nil {
		w.physics.Step(TickSeconds)
	}
	for _, system := range w.rules.systems {
		system(w)
	}
	if w.match().Outcome == Undecided {
		w.ModeRules().Tick(w)
	}
	w.flyBolts()
	w.judgeStrikes()
	w.killOutOfBounds()
	w.judge()
	if remote {
		w.Save(w.history.slot(w.tick))
	}
	events := w.events
	w.events = w.events[:0]
	w.authors, w.stepAuthors = w.stepAuthors[:0], w.authors
	return events
}
