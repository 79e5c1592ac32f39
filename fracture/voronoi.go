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

// voronoi cuts each cell from the pane by its neighbours, working outward in the
// order of X until the rest are too far away to reach it. It fills in cells,
// one for each site, and appends their corners to a store, which it returns.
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
		reach := 4 * cell.furthest(site) // the square of the distance within which a site can cut it
		for step, live := 1, true; live && len(cell) > 0; step++ {
			live = false
			for _, other := range [...]int{rank - step, rank + step} {
				if other < 0 || other >= len(order) {
					continue
				}
				way := sites[order[other]].sub(site)
				live = live || way.X*way.X < reach
				if midway := site.along(way, 0.5); way.dot(way) < reach && cell.crosses(midway, way) {
					cell, spare = cut(spare[:0], cell, midway, way), cell
					reach = 4 * cell.furthest(site)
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

// slackOf returns the height, along a line's normal, within which a corner is on the line.
func slackOf(normal Point) float64 {
	const weld = 1e-9 // metres
	return weld * (math.Abs(normal.X) + math.Abs(normal.Y))
}

// crosses reports whether any of a polygon is beyond a line.
func (p Polygon) crosses(through, normal Point) bool {
	slack := slackOf(normal)
	return slices.ContainsFunc(p, func(c Point) bool { return c.sub(through).dot(normal) > slack })
}

// cut appends to out the part of a polygon behind a line.
func cut(out, p Polygon, through, normal Point) Polygon {
	slack, last := slackOf(normal), p[len(p)-1]
	before := last.sub(through).dot(normal)
	for _, c := range p {
		height := c.sub(through).dot(normal)
		if before > slack && height < -slack || before < -slack && height > slack {
			out = append(out, last.along(c.sub(last), before/(before-height)))
		}
		if height <= slack {
			out = append(out, c)
		}
		last, before = c, height
	}
	return out
}
