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
func filterLBP(out *list, in []window, sums *table, t *test) int {
	a := sums.plane(t.origin)
	b := sums.plane(t.origin + t.along)
	c := sums.plane(t.origin + 2*t.along)
	d := sums.plane(t.origin + 3*t.along)
	// above returns the sums of the grid's three columns, down to one of its lines.
	above := func(at uint16) (left, middle, right int32) {
		return b[at] - a[at], c[at] - b[at], d[at] - c[at]
	}
	_ = out[0]
	var n uint16
	for _, w := range in {
		out[n] = w
		l1, m1, r1 := above(w.at() + t.across)
		l2, m2, r2 := above(w.at() + 2*t.across)
		centre := m2 - m1
		darker := sign(r2-r1-centre)<<4 | sign(l2-l1-centre)
		l0, m0, r0 := above(w.at())
		darker |= sign(l1-l0-centre)<<7 | sign(m1-m0-centre)<<6 | sign(r1-r0-centre)<<5
		l3, m3, r3 := above(w.at() + 3*t.across)
		darker |= sign(r3-r2-centre)<<3 | sign(m3-m2-centre)<<2 | sign(l3-l2-centre)<<1
		n += count(t.codes[^uint8(darker)])
	}
	return int(n)
}

// sign returns 1 for a negative number, and otherwise 0.
func sign(x int32) uint32 { return uint32(x) >> 31 }

// count returns 1 for true and 0 for false. It compiles without a branch.
func count(passed bool) uint16 {
	if passed {
		return 1
	}
	return 0
}
