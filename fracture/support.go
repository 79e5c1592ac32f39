package fracture

import "math"

// leastGrip is the metres of edge by which a cell can hang on.
const leastGrip = 0.01

// dropUnsupported takes out the cells that are not joined to the frame, directly or through others.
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
			const slack = 1e-6
			near := l.low.X <= holder.high.X+slack && l.high.X >= holder.low.X-slack && l.low.Y <= holder.high.Y+slack && l.high.Y >= holder.low.Y-slack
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

// joined reports whether two outlines run together for long enough to hold.
func joined(a, b Polygon) bool {
	const together = 1e-6 // metres
	for i := range a {
		from, way := a.edge(i)
		length := way.length()
		if length < leastGrip {
			continue
		}
		way = Point{way.X / length, way.Y / length}
		for j := range b {
			start, end := b[j].sub(from), b[(j+1)%len(b)].sub(from)
			if math.Abs(way.cross(start)) > together || math.Abs(way.cross(end)) > together {
				continue
			}
			s, e := way.dot(start), way.dot(end)
			if min(max(s, e), length)-max(min(s, e), 0) >= leastGrip {
				return true
			}
		}
	}
	return false
}
