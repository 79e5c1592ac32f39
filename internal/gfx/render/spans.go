package render

import "slices"

// span is a run of a buffer's elements.
type span struct{ from, count int }

// spans hands out the parts of a buffer.
type spans struct {
	end  int    // of all that has been handed out
	free []span // in order, and none touching the next
}

// refit returns a span with room for some elements, in place of one that may be empty.
func (s *spans) refit(old span, count int) span {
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

func (s *spans) release(old span) {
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
