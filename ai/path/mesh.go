package path

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/slab"
)

const (
	waypointRange = 8   // metres within which waypoints are linked to each other
	wallPenalty   = 0.5 // extra cost, in metres, of a node beside a wall, so that paths keep clear where they can
	dropPenalty   = 2   // extra cost, in metres, for each metre of a fall
)

// Mesh is a navigation mesh in the form of a graph of where a walker can stand and walk. It has a node about every
// metre, on each floor, and is generated as it is explored.
type Mesh struct {
	solid     Solid
	walker    Walker
	nodes     []node
	free      []Node // slots of the nodes whose columns have changed
	columns   map[column]columnNodes
	waypoints []geom.Vec3
	hits      []geom.Hit // scratch
	sweeps    int

	nodeLists slab.Slab[Node]
	linkLists slab.Slab[Link]
}

type node struct {
	at       geom.Vec3
	into     []Link
	work     int32 // the cost of finding its links
	linked   bool  // whether into has been computed
	offGrid  bool
	waypoint bool
}

// NewMesh returns the mesh of a solid. It keeps the solid, and must be told when that changes.
func NewMesh(solid Solid, walker Walker) *Mesh {
	return &Mesh{solid: solid, walker: walker, columns: map[column]columnNodes{}}
}

// Len returns the number of nodes so far.
func (m *Mesh) Len() int { return len(m.nodes) }

// At returns where the feet are at a node.
func (m *Mesh) At(n Node) geom.Vec3 { return m.nodes[n].at }

// AddWaypoint adds a node on the ground at a place, for a passage that is too narrow or too oblique to be found. Like
// Changed, it invalidates all fields.
func (m *Mesh) AddWaypoint(at geom.Vec3) {
	m.waypoints = append(m.waypoints, at)
	m.Changed(geom.BoxAround(at))
}

// Changed invalidates the mesh within a box in which the solid has changed. The nodes there are generated again, so
// every field on the mesh must begin again.
func (m *Mesh) Changed(b geom.Box) {
	touching := m.walker.Width/2 + spacing
	m.eachColumn(b, touching, func(c column) {
		m.free = append(m.free, m.columns[c].nodes...)
		delete(m.columns, c)
	})
	unlink := func(c column) {
		for _, n := range m.columns[c].nodes {
			m.nodes[n].into = nil
			m.nodes[n].linked = false
		}
	}
	m.eachColumn(b, touching+spacing, unlink)
	for _, waypoint := range m.waypoints {
		unlink(columnOf(waypoint))
	}
}

// Generate precomputes the nodes and links above and below a box, and returns the cost in the units of a [Budget]. The
// cost is the same whether or not they were already cached.
func (m *Mesh) Generate(b geom.Box) (work int) {
	m.eachColumn(b, 0, func(c column) {
		for _, n := range m.nodesIn(c) {
			m.Into(n)
			work += int(m.nodes[n].work)
		}
		work += m.columns[c].work
	})
	return work
}

func (m *Mesh) eachColumn(b geom.Box, margin float32, visit func(column)) {
	b = b.Grown(geom.V(margin, 0, margin))
	low, high := columnOf(b.Min), columnOf(b.Max)
	for z := low.z; z <= high.z; z++ {
		for x := low.x; x <= high.x; x++ {
			visit(column{x, z})
		}
	}
}

// Into returns the links that lead to a node.
func (m *Mesh) Into(n Node) []Link {
	if !m.nodes[n].linked {
		m.link(n)
	}
	return m.nodes[n].into
}

func (m *Mesh) link(to Node) {
	var buffer [32]Link
	into := buffer[:0]
	here := columnOf(m.At(to))
	reach := int32(1)
	if m.nodes[to].waypoint {
		reach = waypointRange / spacing
	}
	work := 0 // The columns that are generated on the way keep their own count.
	for z := -reach; z <= reach; z++ {
		for x := -reach; x <= reach; x++ {
			neighbours := m.nodesIn(column{here.x + x, here.z + z})
			before := m.Work()
			for _, from := range neighbours {
				near := max(x, -x, z, -z) <= 1
				if from != to && (near || m.nodes[from].waypoint) && m.connects(m.nodes[from], m.nodes[to]) {
					into = append(into, Link{from, cost(m.nodes[from], m.nodes[to])})
				}
			}
			work += m.Work() - before
		}
	}
	m.nodes[to].into = m.linkLists.Clone(into)
	m.nodes[to].work = int32(work)
	m.nodes[to].linked = true
}

func (m *Mesh) connects(from, to node) bool {
	offset := to.at.Sub(from.at)
	drop := m.walker.Drop
	if climb := offset.Flat().Len() + 2*m.walker.Step; offset.Y > climb || offset.Y < -climb-drop {
		return false
	}
	return m.walk(from.at, to.at, drop)
}

func cost(from, to node) float64 {
	offset := to.at.Sub(from.at)
	metres := offset.Len() + dropPenalty*max(0, -offset.Y-offset.Flat().Len())
	if from.offGrid {
		metres += wallPenalty
	}
	return float64(metres)
}
