package fracture

import "math"

// minSharedEdge is the shortest shared edge that can support a cell, in metres.
const minSharedEdge = 0.01

// dropUnsupported removes the cells that a flood fill from the frame does not reach.
func (p *Pane) dropUnsupported(fallen *Mask) {
	type piece struct {
		cell      int
		low, high Point
	}
	held, loose := make([]piece, 0, MostCells), make([]piece, 0, MostCells)
	for i, cell := range p.Cells {
		if !p.Remains(i) {
			continue
		}
		low, high := cell.bounds()
		if joined(cell, p.Cells[0]) {
			held = append(held, piece{i, low, high})
		} else {
			loose = append(loose, piece{i, low, high})
		}
	}
	for i := 0; i < len(held); i++ {
		holder, still := held[i], loose[:0]
		for _, l := range loose {
			const tolerance = 1e-6
			near := l.low.X <= holder.high.X+tolerance && l.high.X >= holder.low.X-tolerance && l.low.Y <= holder.high.Y+tolerance && l.high.Y >= holder.low.Y-tolerance
			if near && joined(p.Cells[l.cell], p.Cells[holder.cell]) {
				held = append(held, l)
			} else {
				still = append(still, l)
			}
		}
		loose = still
	}
	for _, l := range loose {
		p.Gone.add(l.cell)
		fallen.add(l.cell)
	}
}

// joined reports whether two outlines share at least minSharedEdge of an edge.
func joined(a, b Polygon) bool {
	const together = 1e-6 // metres
	for i := range a {
		from, dir := a.edge(i)
		length := dir.length()
		if length < minSharedEdge {
			continue
		}
		dir = Point{dir.X / length, dir.Y / length}
		for j := range b {
			start, end := b[j].sub(from), b[(j+1)%len(b)].sub(from)
			if math.Abs(dir.cross(start)) > together || math.Abs(dir.cross(end)) > together {
				continue
			}
			s, e := dir.dot(start), dir.dot(end)
			if min(max(s, e), length)-max(min(s, e), 0) >= minSharedEdge {
				return true
			}
		}
	}
	return false
}
