// Package slab allocates many short slices at the cost of a few.
package slab

// Slab is a slab allocator: it hands out pieces of a block of memory, and allocates another block when that runs out.
// A block lasts as long as any piece of it. The zero value is ready.
type Slab[T any] struct {
	rest   []T
	pieces int // that the block was made for
}

// Take returns n zero items. The first block is no larger than that, so that a lone piece wastes nothing.
func (s *Slab[T]) Take(n int) []T {
	const growth, maxPieces = 16, 256
	if n > len(s.rest) {
		s.pieces = min(max(1, growth*s.pieces), maxPieces)
		s.rest = make([]T, n*s.pieces)
	}
	piece := s.rest[:n:n]
	s.rest = s.rest[n:]
	return piece
}

// Clone returns a copy of a list.
func (s *Slab[T]) Clone(list []T) []T { return append(s.Take(len(list))[:0], list...) }
