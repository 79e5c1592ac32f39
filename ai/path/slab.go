package path

import "slices"

// slab holds many short lists in a few blocks of memory. A block lasts as long as any list in it.
type slab[T any] struct{ block []T }

// keep returns a copy of a list.
func (s *slab[T]) keep(list []T) []T {
	const blockSize = 4096 // items
	if len(list) > cap(s.block)-len(s.block) {
		s.block = make([]T, 0, max(len(list), blockSize))
	}
	start := len(s.block)
	s.block = append(s.block, list...)
	return slices.Clip(s.block[start:])
}
