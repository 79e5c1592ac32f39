package scene

// Handle names something on a Shelf. The zero value names nothing.
type Handle[T any] uint32

// Shelf keeps resources of one kind.
type Shelf[T any] struct{ slots []slot[T] }

type slot[T any] struct {
	item     T
	revision int
}

// Add puts an item on the shelf for good.
func (s *Shelf[T]) Add(item T) Handle[T] {
	s.slots = append(s.slots, slot[T]{item, 1})
	return Handle[T](len(s.slots))
}

// Set replaces an item. Call it also after changing one in place.
func (s *Shelf[T]) Set(h Handle[T], item T) {
	s.slots[h-1] = slot[T]{item, s.slots[h-1].revision + 1}
}

// Get returns an item, and a revision that grows with each Set. For the zero
// handle, both are zero.
func (s *Shelf[T]) Get(h Handle[T]) (item T, revision int) {
	if h == 0 {
		return item, 0
	}
	return s.slots[h-1].item, s.slots[h-1].revision
}

// Len returns how many items there are. Their handles run from 1 to that.
func (s *Shelf[T]) Len() int { return len(s.slots) }
