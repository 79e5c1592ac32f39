package sim

// Cache is a value that each world has one of, but that is not saved in snapshots, such as a graph of paths.
// Unlike a component, it may hold pointers, slices and maps. It is only for speed: a match must play the same
// whether its cache is full or freshly built. What only the map can supply belongs in [MapData].
type Cache[T any] struct {
	index int
	build func(*World) *T
}

// NewCache adds a cache to the rules. The function builds it for a world, when [Cache.Of] is first called with
// that world.
func NewCache[T any](r *Rules, build func(*World) *T) Cache[T] {
	r.caches++
	return Cache[T]{r.caches - 1, build}
}

// Built reports whether a world's value has been built yet, without building it.
func (c Cache[T]) Built(w *World) bool { return w.caches[c.index] != nil }

// Of returns a world's value, and builds it if need be.
func (c Cache[T]) Of(w *World) *T {
	if w.caches[c.index] == nil {
		w.caches[c.index] = c.build(w)
	}
	return w.caches[c.index].(*T)
}
