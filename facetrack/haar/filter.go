package haar

// The filters in this file are where the time goes. Each copies the windows that
// pass a test to the front of a list, which may be the one that it reads, and
// returns their number. It stores every window and counts only those that pass,
// because a branch on the result would often be mispredicted.

func filterEdge(out *list, in []window, sums *table, t *test) int {
	a := sums.plane(t.origin)
	b := sums.plane(t.origin + t.along)
	c := sums.plane(t.origin + 2*t.along)
	_ = out[0] // This takes the nil check out of the loop.
	var n uint16
	for _, w := range in {
		out[n] = w
		near := w.at()
		far := near + t.across
		value := a[far] - a[near] + c[far] - c[near] + 2*(b[near]-b[far])
		n += t.passes(value, w)
	}
	return int(n)
}

func filterLine(out *list, in []window, sums *table, t *test) int {
	a := sums.plane(t.origin)
	b := sums.plane(t.origin + t.along)
	c := sums.plane(t.origin + 2*t.along)
	d := sums.plane(t.origin + 3*t.along)
	_ = out[0]
	var n uint16
	for _, w := range in {
		out[n] = w
		near := w.at()
		far := near + t.across
		value := 3*(c[far]-c[near]+b[near]-b[far]) + a[far] - a[near] + d[near] - d[far]
		n += t.passes(value, w)
	}
	return int(n)
}

func filterChecker(out *list, in []window, sums *table, t *test) int {
	a := sums.plane(t.origin)
	b := sums.plane(t.origin + t.along)
	c := sums.plane(t.origin + 2*t.along)
	_ = out[0]
	var n uint16
	for _, w := range in {
		out[n] = w
		near := w.at()
		middle := near + t.across
		far := middle + t.across
		value := 2*(2*b[middle]-a[middle]-c[middle]-b[near]-b[far]) + a[near] + c[near] + a[far] + c[far]
		n += t.passes(value, w)
	}
	return int(n)
}

// passes returns 1 if a window in which a grid has this value passes the test, and otherwise 0.
func (t *test) passes(value int32, w window) uint16 {
	return uint16(uint64(int64(value)*w.norm()-t.limit) >> 63)
}

func filterAnyHaar(out *list, in []window, sums *table, r *weightedRects) int {
	var n uint16
	for _, w := range in {
		out[n] = w
		// The conversions round each product, so that no processor fuses it with the addition.
		value := float32(r.weights[0] * float32(sums.sum(w.at(), &r.corners[0])))
		value += float32(r.weights[1] * float32(sums.sum(w.at(), &r.corners[1])))
		value += float32(r.weights[2] * float32(sums.sum(w.at(), &r.corners[2])))
		below := value*float32(w.norm()) < r.threshold
		n += count(below == r.below)
	}
	return int(n)
}

// filterLBP compares the eight outer cells with the middle one. They give the
// bits of the code, from the highest, clockwise from the top left.
func filterLBP(out *list, in []window, sums *table, p *pattern) int {
	var n uint16
	for _, w := range in {
		origin := sums.plane(w.at())
		a0, a1, a2 := origin.spans(&p.grid[1])
		b0, b1, b2 := origin.spans(&p.grid[2])
		middle := b1 - a1
		code := count(b2-a2 >= middle)<<4 | count(b0-a0 >= middle)
		t0, t1, t2 := origin.spans(&p.grid[0])
		code |= count(a0-t0 >= middle)<<7 | count(a1-t1 >= middle)<<6 | count(a2-t2 >= middle)<<5
		c0, c1, c2 := origin.spans(&p.grid[3])
		code |= count(c2-b2 >= middle)<<3 | count(c1-b1 >= middle)<<2 | count(c0-b0 >= middle)<<1
		out[n] = w
		n += uint16(p.codes[uint8(code)/32] >> (code % 32) & 1)
	}
	return int(n)
}

// spans returns the sums above the three gaps between four points of a row.
func (p *plane) spans(points *[4]uint16) (left, middle, right int32) {
	a, b, c, d := p[points[0]], p[points[1]], p[points[2]], p[points[3]]
	return b - a, c - b, d - c
}

// count returns 1 for true and 0 for false. It compiles without a branch.
func count(passed bool) uint16 {
	if passed {
		return 1
	}
	return 0
}
