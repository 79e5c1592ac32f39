package sim

// MapData is a value that each world derives from its map, such as a road network. It is set while the map's entities
// spawn, and must not change afterwards. A client or a replay spawns the same map, so it is not saved in snapshots,
// and it may hold pointers, slices and maps.
type MapData[T any] struct{ index int }

// NewMapData adds a kind of map data to the rules. A world has the fallback value unless its map sets another.
func NewMapData[T any](r *Rules, fallback T) MapData[T] {
	r.mapData = append(r.mapData, &fallback)
	return MapData[T]{len(r.mapData) - 1}
}

// Of returns a world's value.
func (d MapData[T]) Of(w *World) T { return *w.mapData[d.index].(*T) }

// Set sets a world's value. Call it from [Class.Spawn]. It panics once the map has spawned, because snapshots would
// miss the change.
func (d MapData[T]) Set(w *World, value T) {
	if w.spawned {
		panic("sim: MapData.Set was called during a match; keep what changes in a component")
	}
	w.mapData[d.index] = &value
}
