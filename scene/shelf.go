package scene

// Handle identifies a resource on a Shelf. The zero value identifies nothing.
type Handle[T any] uint32

// Shelf is a resource table: it holds the scene's resources of one kind. Nothing is ever removed, so add an item once, and
// not for each map or match. To change an item, [Shelf.Set] the same handle to another. Set it to nil to free its memory,
// on the GPU too, as a plugin should with whatever it made for the last map.
type Shelf[T any] struct {
	shelfAccess[T]
	slots []slot[T]
}

type slot[T any] struct {
	item     T
	revision int
}

// Add puts an item on the shelf, and returns a handle that stays good for as long as the scene does.
func (s *Shelf[T]) Add(item T) Handle[T] {
	s.slots = append(s.slots, slot[T]{item, 1})
	return Handle[T](len(s.slots))
}

// Set replaces an item. Call it also after changing an item in place, so that the renderer uploads it again.
func (s *Shelf[T]) Set(h Handle[T], item T) {
	s.slots[h-1] = slot[T]{item, s.slots[h-1].revision + 1}
}

// Get returns an item. For the zero handle, it returns the zero item.
func (s *Shelf[T]) Get(h Handle[T]) T {
	item, _ := privilegedShelf[T]{s}.Revised(h)
	return item
}

// Len returns how many items there are. Their handles run from 1 to that.
func (s *Shelf[T]) Len() int { return len(s.slots) }
