package haar

// The filters in this file are where the time goes. Each copies the windows that
// pass a test to the front of a list, which may be the one that it reads, and
// returns their number. It stores every window and counts only those that pass,
// because a branch on the result would often be mispredicted.

// A window is a place where a face may be.
type window struct {
	at   uint16  // the position of its top left corner in the atlas
	id   uint16  // the index of its score
	norm float32 // 1 / (area * standard deviation), which normalises Haar features
}

// A list has room for a window at every position in the atlas.
type list [planeSize]window

func filterEdge(out *list, in []window, sums *table, t *test) int {
	a, b := sums.plane(t.rects[0][0]), sums.plane(t.rects[0][1])
	c, d := sums.plane(t.rects[0][2]), sums.plane(t.rects[0][3])
	e, f := sums.plane(t.rects[1][0]), sums.plane(t.rects[1][2])
	threshold := t.threshold
	var n uint16
	for _, w := range in {
		at := w.at
		value := a[at] + b[at] - c[at] - d[at] + 2*(e[at]-f[at])
		out[n] = w
		n += count(float32(value)*w.norm < threshold)
	}
	return int(n)
}

func filterLine(out *list, in []window, sums *table, t *test) int {
	a, b := sums.plane(t.rects[0][0]), sums.plane(t.rects[0][1])
	c, d := sums.plane(t.rects[0][2]), sums.plane(t.rects[0][3])
	e, f := sums.plane(t.rects[1][0]), sums.plane(t.rects[1][1])
	g, h := sums.plane(t.rects[1][2]), sums.plane(t.rects[1][3])
	threshold := t.threshold
	var n uint16
	for _, w := range in {
		at := w.at
		value := a[at] + b[at] - c[at] - d[at] + t.weight*(e[at]+f[at]-g[at]-h[at])
		out[n] = w
		n += count(float32(value)*w.norm < threshold)
	}
	return int(n)
}

func filterAnyHaar(out *list, in []window, sums *table, t *test) int {
	var n uint16
	for _, w := range in {
		// The conversions round each product, so that no processor fuses it with the addition.
		value := float32(t.weights[0] * float32(sums.sum(w.at, &t.rects[0])))
		value += float32(t.weights[1] * float32(sums.sum(w.at, &t.rects[1])))
		value += float32(t.weights[2] * float32(sums.sum(w.at, &t.rects[2])))
		out[n] = w
		n += count(value*w.norm < t.threshold)
	}
	return int(n)
}

// filterLBP compares the eight outer cells with the middle one. They give the
// bits of the code, from the highest, clockwise from the top left.
func filterLBP(out *list, in []window, sums *table, p *pattern) int {
	var n uint16
	for _, w := range in {
		origin := sums.plane(w.at)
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
