package fuzzy

type point struct{ x, y float64 }

// A polyline is points in order of x. Two with the same x make a step.
type polyline []point

// interpolate returns the height at x of the segment from a to b. It is exact at both ends.
func interpolate(a, b point, x float64) float64 {
	if x == b.x {
		return b.y
	}
	return a.y + (b.y-a.y)*((x-a.x)/(b.x-a.x))
}

// at returns the height at x. Beyond the ends it is constant, and at a step it is the higher value.
func (l polyline) at(x float64) float64 {
	for i, p := range l {
		switch {
		case p.x < x:
		case p.x == x:
			y := p.y
			for i++; i < len(l) && l[i].x == x; i++ {
				y = max(y, l[i].y)
			}
			return y
		case i == 0:
			return p.y
		default:
			return interpolate(l[i-1], p, x)
		}
	}
	return l[len(l)-1].y
}

// add appends a point, unless it repeats the last or only lengthens a level run.
func (l polyline) add(x, y float64) polyline {
	n := len(l)
	if n > 0 && l[n-1].y == y && (l[n-1].x == x || n > 1 && l[n-2].y == y) {
		l[n-1].x = x
		return l
	}
	return append(l, point{x, y})
}

// within returns the part from low to high, extending the ends horizontally if necessary.
func (l polyline) within(low, high float64) polyline {
	whole := append(polyline{{min(low, l[0].x), l[0].y}}, l...)
	whole = append(whole, point{max(high, l[len(l)-1].x), l[len(l)-1].y})
	var part polyline
	for i, b := range whole[1:] {
		a := whole[i]
		if from, to := max(a.x, low), min(b.x, high); from < to {
			part = part.add(from, interpolate(a, b, from)).add(to, interpolate(a, b, to))
		}
	}
	return part
}

// subdivided returns the same line in segments that rise or fall by no more than step.
func (l polyline) subdivided(step float64) polyline {
	fine := polyline{l[0]}
	for i, b := range l[1:] {
		a := l[i]
		pieces := int(max(b.y-a.y, a.y-b.y)/step) + 1
		for k := 1; k < pieces && a.x < b.x; k++ {
			t := float64(k) / float64(pieces)
			fine = append(fine, point{min(a.x+(b.x-a.x)*t, b.x), a.y + (b.y-a.y)*t})
		}
		fine = append(fine, b)
	}
	return fine
}

// monotonicRuns counts the runs that only rise or only fall. A horizontal line crosses each at most once.
func (l polyline) monotonicRuns() int {
	count, last := 0, 0.0
	for i, b := range l[1:] {
		if rise := b.y - l[i].y; rise > 0 && last <= 0 || rise < 0 && last >= 0 {
			count++
			last = rise
		}
	}
	return count
}

// activated appends to out the line clipped or scaled to a level.
func (l polyline) activated(out polyline, o operator, level float64) polyline {
	a := l[0]
	for _, b := range l {
		if o == minimum && (a.y < level) != (b.y < level) {
			out = out.add(min(a.x+(b.x-a.x)*((level-a.y)/(b.y-a.y)), b.x), level)
		}
		out = out.add(b.x, o.apply(b.y, level))
		a = b
	}
	return out
}

// merge appends to out two lines over the same range, combined point by point.
func merge(out, a, b polyline, o operator) polyline {
	x := a[0].x
	for i, j := 1, 1; i < len(a) && j < len(b); {
		if a[i].x <= x {
			i++
			continue
		}
		if b[j].x <= x {
			j++
			continue
		}
		next := min(a[i].x, b[j].x)
		a0, a1 := interpolate(a[i-1], a[i], x), interpolate(a[i-1], a[i], next)
		b0, b1 := interpolate(b[j-1], b[j], x), interpolate(b[j-1], b[j], next)
		out = out.add(x, o.apply(a0, b0))

		// The result has a corner where this quantity changes sign.
		var d0, d1 float64
		switch o {
		case maximum:
			d0, d1 = a0-b0, a1-b1
		case boundedSum:
			d0, d1 = a0+b0-1, a1+b1-1
		}
		if d0 < 0 && d1 > 0 || d0 > 0 && d1 < 0 {
			t := d0 / (d0 - d1)
			y := 1.0
			if o == maximum {
				y = a0 + (a1-a0)*t
			}
			out = out.add(min(x+(next-x)*t, next), y)
		}
		out = out.add(next, o.apply(a1, b1))
		x = next
	}
	return out
}
