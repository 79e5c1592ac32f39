package vehicleai

import (
	"cmp"
	"errors"
	"math"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const (
	defaultRoadWidth = 8   // metres from kerb to kerb
	joinWithin       = 0.5 // metres between ends that count as one
)

// roadGraph is a map's road network. It is a [path.Graph] whose nodes are the ends of the roads.
type roadGraph struct {
	lanes   []lane
	ends    []roadEnd
	columns map[[2]int32][]path.Node
}

// laneID is an index into roadGraph.lanes. The two lanes of a road have adjacent indices.
type laneID int32

func (l laneID) opposite() laneID { return l ^ 1 }

// lane is a road, in one direction.
type lane struct {
	from, to      path.Node
	start, way    geom.Vec3 // of the road's centre line
	length, width float32
}

// roadEnd is a node of the road graph: a junction, a bend or a dead end.
type roadEnd struct {
	at   geom.Vec3
	out  []laneID
	into []path.Link
}

func (n *roadGraph) Len() int                        { return len(n.ends) }
func (n *roadGraph) Into(node path.Node) []path.Link { return n.ends[node].into }

// spawnRoad adds a road to the graph of the map that is spawning.
func (d *Drivers) spawnRoad(w *sim.World, e maps.Entity) error {
	graph := d.roadGraphs.Of(w)
	if err := graph.add(e); err != nil {
		return err
	}
	d.roadGraphs.Set(w, graph)
	return nil
}

func (n *roadGraph) add(e maps.Entity) error {
	to, errTo := e.Vector("to", e.At)
	width, errWidth := e.Number("width", defaultRoadWidth, 3, 60)
	if err := cmp.Or(errTo, errWidth); err != nil {
		return err
	}
	a, b := n.endAt(e.At), n.endAt(to)
	if n.ends[a].at.Sub(n.ends[b].at).Flat().Len() < joinWithin {
		return errors.New(`a road needs its other end, at least half a metre away, in "to_x", "to_y" and "to_z"`)
	}
	for _, ends := range [...][2]path.Node{{a, b}, {b, a}} {
		from, to := &n.ends[ends[0]], &n.ends[ends[1]]
		l := lane{from: ends[0], to: ends[1], start: from.at, way: to.at.Sub(from.at).Unit(), length: from.at.Dist(to.at), width: width}
		from.out = append(from.out, laneID(len(n.lanes)))
		to.into = append(to.into, path.Link{From: l.from, Cost: float64(l.length)})
		n.lanes = append(n.lanes, l)
	}
	return nil
}

// endAt returns the end at a place, which it adds if there is none.
func (n *roadGraph) endAt(at geom.Vec3) path.Node {
	x, z := int32(math.Floor(float64(at.X))), int32(math.Floor(float64(at.Z)))
	for i := range int32(9) {
		for _, node := range n.columns[[2]int32{x + i%3 - 1, z + i/3 - 1}] {
			if n.ends[node].at.Dist(at) < joinWithin {
				return node
			}
		}
	}
	if n.columns == nil {
		n.columns = map[[2]int32][]path.Node{}
	}
	node := path.Node(len(n.ends))
	column := [2]int32{x, z}
	n.ends = append(n.ends, roadEnd{at: at})
	n.columns[column] = append(n.columns[column], node)
	return node
}

// nearest returns the lane that best suits a place and a heading.
func (n *roadGraph) nearest(at, heading geom.Vec3) (best laneID) {
	const turningCost = 3 // metres
	bestCost := float32(far)
	for id := range n.lanes {
		l := &n.lanes[id]
		if cost := l.offCentre(at) - turningCost*l.way.Dot(heading); cost < bestCost {
			best, bestCost = laneID(id), cost
		}
	}
	return best
}

func (l *lane) along(at geom.Vec3) float32 { return at.Sub(l.start).Dot(l.way) }

// beside returns the nearest point of the road's centre line.
func (l *lane) beside(at geom.Vec3) geom.Vec3 {
	return l.start.Along(l.way, geom.Clamp(l.along(at), 0, l.length))
}

func (l *lane) offCentre(at geom.Vec3) float32 { return l.beside(at).Dist(at) }

func (l *lane) right() geom.Vec3 { return geom.V(-l.way.Z, 0, l.way.X).Unit() }
