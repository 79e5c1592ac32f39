package fracture

import (
	"math"
	"math/rand/v2"
)

// MostCells is the maximum number of cells in a [Pane], counting those that have been divided or have fallen.
const MostCells = 448

const (
	maxFirstCells = 400 // the most from a first impact, which leaves room for later ones
	maxLaterCells = 40
)

// Cracks is the state of a pane. The zero value is whole.
//
// Cell 0 is the pane itself, and every other cell has a site. A broken cell is divided among the sites that name it as
// their parent, so older cracks never move.
type Cracks struct {
	Count uint16 // how many of Sites are in use
	Sites [MostCells - 1]Site
	Gone  Mask `net:"noise"` // the cells that have been divided, or have fallen
}

// Site is the Voronoi site of a cell. X and Y run from 0 to 65535 across the pane's bounding box.
// Parent is the number of the cell that was divided to make this one.
type Site struct {
	X, Y   uint16 `net:"noise"`
	Parent uint16
}

// Mask is a bit set of cells.
type Mask [MostCells / 64]uint64

// Has reports whether a cell is in the set.
func (m *Mask) Has(cell int) bool { return m[cell/64]>>(cell%64)&1 != 0 }

func (m *Mask) add(cell int) { m[cell/64] |= 1 << (cell % 64) }

// Pane is a pane's outline and its cracks, with the cells computed from them.
type Pane struct {
	Cracks
	Cells []Polygon // by number, including those that are gone; nil for a cell that has no area

	corners []Point // of all the cells but the first
}

// NewPane returns a pane with an outline and a copy of some cracks, and computes its cells.
func NewPane(outline Polygon, c *Cracks) (*Pane, error) {
	if err := outline.check(); err != nil {
		return nil, err
	}
	p := &Pane{Cracks: *c, Cells: []Polygon{outline}}
	p.Count = min(p.Count, MostCells-1)
	p.divide()
	return p, nil
}

// Remains reports whether a cell is still in the frame.
func (p *Pane) Remains(cell int) bool { return p.Cells[cell] != nil && !p.Gone.Has(cell) }

func (p *Pane) point(s Site) Point {
	low, high := p.Cells[0].bounds()
	return Point{low.X + (high.X-low.X)*float64(s.X)/math.MaxUint16, low.Y + (high.Y-low.Y)*float64(s.Y)/math.MaxUint16}
}

func (p *Pane) site(at Point, parent int) Site {
	low, high := p.Cells[0].bounds()
	quantise := func(x, low, high float64) uint16 {
		return uint16(min(max((x-low)/(high-low), 0), 1)*math.MaxUint16 + 0.5)
	}
	return Site{quantise(at.X, low.X, high.X), quantise(at.Y, low.Y, high.Y), uint16(parent)}
}

// divide computes the cells of the sites that have none yet, taking the sites that share a parent together.
func (p *Pane) divide() {
	done := len(p.Cells)
	siblings := make([]Point, 0, MostCells)
	p.Cells = append(p.Cells, make([]Polygon, max(0, int(p.Count)+1-done))...)
	for ; done < len(p.Cells); done += len(siblings) {
		rest := p.Sites[done-1 : p.Count]
		siblings = siblings[:0]
		for len(siblings) < len(rest) && rest[len(siblings)].Parent == rest[0].Parent {
			siblings = append(siblings, p.point(rest[len(siblings)]))
		}
		if parent := int(rest[0].Parent); parent < done && p.Cells[parent] != nil {
			p.corners = voronoi(p.Cells[done:], p.corners, p.Cells[parent], siblings)
		}
	}
}

// Strike cracks the remaining cells near an impact, knocks out those at it, and drops those that are no longer
// connected to the frame. It returns the cells that fall.
func (p *Pane) Strike(m Material, hit Impact) (fallen Mask) {
	hole := m.Hole * math.Sqrt(hit.clampedEnergy())
	p.crack(m, hit, hole)
	const heavy = 0.35 // square metres; a larger cell is harder to shake loose
	rng := rand.New(rand.NewPCG(hit.Seed, 2))
	fell := false
	for i, cell := range p.Cells {
		if !p.Remains(i) {
			continue
		}
		if gap := cell.Distance(hit.At); gap <= hole || gap < 3*hole && rng.Float64() < m.Loose*min(1, heavy/cell.Area()) {
			p.Gone.add(i)
			fallen.add(i)
			fell = true
		}
	}
	if fell {
		p.dropUnsupported(&fallen)
	}
	return fallen
}

// crack divides the cells near an impact by the impact's pattern, while there is room for more sites.
func (p *Pane) crack(m Material, hit Impact, reach float64) {
	const smallest = 0.01 // square metres; a smaller cell falls as it is
	limit := maxFirstCells
	if p.Count > 0 {
		limit = maxLaterCells
		m.Cracks = (m.Cracks + 1) / 2 // a loose piece gives way sooner than it cracks
	}
	pattern := sites(make([]Point, 0, maxFirstCells), p.Cells[0], m, hit, limit)
	for i, cell := range p.Cells {
		if !p.Remains(i) || i > 0 && cell.Area() < smallest || cell.Distance(hit.At) > reach {
			continue
		}
		before := p.Count
		for _, at := range pattern {
			if p.Count < MostCells-1 && (i == 0 || cell.Distance(at) == 0) {
				p.Sites[p.Count] = p.site(at, i)
				p.Count++
			}
		}
		if p.Count == before+1 { // one site divides nothing
			p.Count = before
			p.Sites[before] = Site{}
		} else if p.Count > before {
			p.Gone.add(i)
		}
	}
	p.divide()
}
