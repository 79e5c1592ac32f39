package fracture

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// Voronoi returns, for each site, the part of a pane that is nearer to it than to
// any other. A site that has no such part, or is the same as an earlier one, gets nil.
func Voronoi(pane Polygon, sites []Point) ([]Polygon, error) {
	if err := pane.check(); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(sites, func(s Point) bool { return !(math.Abs(s.X)+math.Abs(s.Y) < math.MaxFloat32) }) {
		return nil, errors.New("a site is not a finite point")
	}
	cells := make([]Polygon, len(sites))
	voronoi(cells, nil, pane, sites)
	return cells, nil
}

// voronoi clips each cell from the pane by the bisectors with its neighbours, working outward in the order of X until
// the remaining sites are too far away to affect it. It fills in cells, one for each site, and appends their corners
// to corners, which it returns.
func voronoi(cells []Polygon, corners []Point, pane Polygon, sites []Point) []Point {
	order := make([]int, 0, MostCells)
	for i := range sites {
		order = append(order, i)
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(sites[a].X, sites[b].X), cmp.Compare(sites[a].Y, sites[b].Y), a-b)
	})
	order = slices.CompactFunc(order, func(a, b int) bool { return sites[a] == sites[b] })

	corners = slices.Grow(corners, 7*len(sites))
	cell, spare := make(Polygon, 0, 32), make(Polygon, 0, 32)
	for rank, i := range order {
		site := sites[i]
		cell = append(cell[:0], pane...)
		reach := 4 * cell.maxDistSq(site) // the square of the distance within which a site can cut it
		for step, live := 1, true; live && len(cell) > 0; step++ {
			live = false
			for _, other := range [...]int{rank - step, rank + step} {
				if other < 0 || other >= len(order) {
					continue
				}
				dir := sites[order[other]].sub(site)
				live = live || dir.X*dir.X < reach
				if midway := site.along(dir, 0.5); dir.dot(dir) < reach && cell.crosses(midway, dir) {
					cell, spare = clip(spare[:0], cell, midway, dir), cell
					reach = 4 * cell.maxDistSq(site)
				}
			}
		}
		if len(cell) >= 3 && cell.Area() > 0 {
			corners = append(corners, cell...)
			cells[i] = slices.Clip(corners[len(corners)-len(cell):])
		}
	}
	return corners
}

// toleranceOf returns the height, along a line's normal, within which a corner counts as on the line.
func toleranceOf(normal Point) float64 {
	const weld = 1e-9 // metres
	return weld * (math.Abs(normal.X) + math.Abs(normal.Y))
}

// crosses reports whether any of a polygon is beyond a line.
func (p Polygon) crosses(through, normal Point) bool {
	tolerance := toleranceOf(normal)
	return slices.ContainsFunc(p, func(c Point) bool { return c.sub(through).dot(normal) > tolerance })
}

// clip appends to out the part of a polygon that is behind a line.
func clip(out, p Polygon, through, normal Point) Polygon {
	tolerance, last := toleranceOf(normal), p[len(p)-1]
	before := last.sub(through).dot(normal)
	for _, c := range p {
		height := c.sub(through).dot(normal)
		if before > tolerance && height < -tolerance || before < -tolerance && height > tolerance {
			out = append(out, last.along(c.sub(last), before/(before-height)))
		}
		if height <= tolerance {
			out = append(out, c)
		}
		last, before = c, height
	}
	return out
}
