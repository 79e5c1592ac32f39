package render

import "slices"

// span is a range of a buffer's elements.
type span struct{ from, count int }

// spanAllocator is a first-fit free-list allocator for the ranges of a buffer.
type spanAllocator struct {
	end  int    // the end of the last allocated span
	free []span // sorted, with neighbours merged
}

// reallocate returns a span with room for count elements. It replaces an old span, which may be empty.
func (s *spanAllocator) reallocate(old span, count int) span {
	if count <= old.count && count > old.count/2 {
		return old
	}
	s.release(old)
	i := slices.IndexFunc(s.free, func(gap span) bool { return gap.count >= count })
	if i < 0 {
		s.end += count
		return span{s.end - count, count}
	}
	gap := s.free[i]
	s.free[i] = (span{gap.from + count, gap.count - count})
	if gap.count == count {
		s.free = slices.Delete(s.free, i, i+1)
	}
	return span{gap.from, count}
}

// used returns how many elements are allocated.
func (s *spanAllocator) used() int {
	count := s.end
	for _, gap := range s.free {
		count -= gap.count
	}
	return count
}

func (s *spanAllocator) release(old span) {
	if old.count == 0 {
		return
	}
	first, _ := slices.BinarySearchFunc(s.free, old.from, func(gap span, from int) int { return gap.from - from })
	last := first
	if last < len(s.free) && s.free[last].from == old.from+old.count {
		old.count += s.free[last].count
		last++
	}
	if first > 0 && s.free[first-1].from+s.free[first-1].count == old.from {
		first--
		old = span{s.free[first].from, s.free[first].count + old.count}
	}
	if old.from+old.count == s.end {
		s.end, s.free = old.from, s.free[:first]
	} else {
		s.free = slices.Replace(s.free, first, last, old)
	}
}
