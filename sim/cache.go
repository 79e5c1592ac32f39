package sim

// Cache is something that each world has one of, but that is no part of its
// snapshots, such as a graph of paths. What it holds must not change what happens.
type Cache[T any] struct {
	index int
	build func(*World) *T
}

// NewCache adds a cache to the rules. It is built when a world first asks for it.
func NewCache[T any](r *Rules, build func(*World) *T) Cache[T] {
	r.caches++
	return Cache[T]{r.caches - 1, build}
}

// Built reports whether a world has asked for its own yet.
func (c Cache[T]) Built(w *World) bool { return w.caches[c.index] != nil }

// Of returns a world's own.
func (c Cache[T]) Of(w *World) *T {
	if w.caches[c.index] == nil {
		w.caches[c.index] = c.build(w)
	}
	return w.caches[c.index].(*T)
}
