package path

import (
	"cmp"
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const (
	spacing   = 1    // metres between the grid columns in which nodes are generated
	maxHeight = 4096 // metres above and below the origin that are searched for floors
	nudges    = 4    // places tried in each direction, within a column
	nudgeStep = 0.49 * spacing / nudges
)

var compass = [...]geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}}

type column struct{ x, z int32 }

type columnNodes struct {
	nodes []Node
	work  int // the cost of generating the nodes
}

func columnOf(p geom.Vec3) column {
	return column{int32(math.Round(float64(p.X / spacing))), int32(math.Round(float64(p.Z / spacing)))}
}

// nodesIn returns a column's nodes, generating them if need be.
func (m *Mesh) nodesIn(c column) []Node {
	found, known := m.columns[c]
	if !known {
		before := m.Work()
		found.nodes = m.generate(c)
		found.work = m.Work() - before
		m.columns[c] = found
	}
	return found.nodes
}

func (m *Mesh) generate(c column) []Node {
	const usual = 16 // so many floors or nodes fit on the stack
	nodes := make([]Node, 0, usual)
	floors := make([]geom.Vec3, 0, usual)
	blocked := make([]geom.Vec3, 0, usual)
	add := func(n node) { nodes = append(nodes, m.allocNode(n)) }
	middle := geom.V(float32(c.x)*spacing, 0, float32(c.z)*spacing)
	for _, feet := range m.floors(floors, middle) {
		if !m.canStand(feet) {
			blocked = append(blocked, feet)
		} else if !m.hasFloorNear(nodes, feet) {
			add(node{at: feet})
		}
	}
	for _, feet := range blocked {
		if m.hasFloorNear(nodes, feet) {
			continue
		}
		if at, ok := m.nudge(feet); ok && !m.hasFloorNear(nodes, at) {
			add(node{at: at, offGrid: true})
		}
	}
	for _, n := range nodes { // as they are before the loop
		for _, along := range compass {
			if at, ok := m.doorway(geom.V(middle.X, m.At(n).Y, middle.Z), along); ok && !m.hasNodeAt(nodes, at) {
				add(node{at: at, offGrid: true})
			}
		}
	}
	for _, waypoint := range m.waypoints {
		if columnOf(waypoint) != c {
			continue
		}
		if at, ok := m.dropToFloor(waypoint, m.walker.Height); ok {
			add(node{at: at, offGrid: true, waypoint: true})
		}
	}
	return m.nodeLists.Clone(nodes)
}

// allocNode stores a node, in a free slot if there is one.
func (m *Mesh) allocNode(n node) Node {
	if len(m.free) == 0 {
		m.free = append(m.free, Node(len(m.nodes)))
		m.nodes = append(m.nodes, node{})
	}
	place := m.free[len(m.free)-1]
	m.nodes[place] = n
	m.free = m.free[:len(m.free)-1]
	return place
}

// floors appends to an empty slice the foot positions on all the floors above and below a point, lowest first.
func (m *Mesh) floors(floors []geom.Vec3, p geom.Vec3) []geom.Vec3 {
	half := geom.V(m.walker.Width/2, 0, m.walker.Width/2)
	down := geom.Sweep{From: p.Raised(maxHeight), To: p.Raised(-maxHeight), Half: half}
	m.sweeps++
	m.hits = m.solid.SweepAll(m.hits[:0], down)
	for _, hit := range m.hits {
		if hit.Normal.Y >= m.walker.Steepest {
			floors = append(floors, down.At(hit.Fraction))
		}
	}
	slices.SortFunc(floors, func(a, b geom.Vec3) int { return cmp.Compare(b.Y, a.Y) })
	// Each floor costs sweeps through every piece, so floors at nearly the same height are merged.
	distinct := floors[:0]
	for _, floor := range floors {
		if len(distinct) == 0 || distinct[len(distinct)-1].Y-floor.Y > sameFloor {
			distinct = append(distinct, floor)
		}
	}
	slices.Reverse(distinct)
	return distinct
}

func (m *Mesh) hasFloorNear(nodes []Node, feet geom.Vec3) bool {
	return slices.ContainsFunc(nodes, func(n Node) bool { return geom.Abs(m.At(n).Y-feet.Y) < m.walker.Height/2 })
}

func (m *Mesh) hasNodeAt(nodes []Node, feet geom.Vec3) bool {
	return slices.ContainsFunc(nodes, func(n Node) bool { return m.At(n).Dist(feet) < nudgeStep/2 })
}

// nudge searches a column for a place to stand when its centre is blocked.
func (m *Mesh) nudge(feet geom.Vec3) (geom.Vec3, bool) {
	for i := range nudges {
		for _, dir := range compass {
			if at := feet.Along(dir, nudgeStep*float32(i+1)); m.canStand(at) {
				if landed, ok := m.dropToFloor(at, m.walker.Step); ok {
					return landed, true
				}
			}
		}
	}
	return feet, false
}

// doorway searches sideways for a clear path to the next column, when the path from the centre is blocked.
func (m *Mesh) doorway(middle, along geom.Vec3) (geom.Vec3, bool) {
	open := func(at geom.Vec3) bool {
		_, blocked := m.sweep(at, at.Along(along, spacing), m.walker.Step)
		return !blocked
	}
	if open(middle) {
		return middle, false
	}
	for i := range nudges {
		for _, side := range [...]float32{1, -1} {
			if at := middle.Along(geom.V(along.Z, 0, along.X), side*nudgeStep*float32(i+1)); open(at) && m.canStand(at) {
				return m.dropToFloor(at, m.walker.Step)
			}
		}
	}
	return middle, false
}
