//go:build unix

package main

import (
	"math/rand/v2"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
)

// These match the peer's scene. Its random numbers differ from ours, in the same ranges.
const (
	paneCells      = 8 // along each side
	paneSide       = 2 // metres
	paneCell       = float32(paneSide) / paneCells
	shardThickness = 0.01
	shardFriction  = 0.25 // Bullet multiplies its two defaults of 0.5
)

type shard struct {
	handle  physics.Handle
	outline [4]geom.Vec3
}

// corners returns a shard's front corners, and then its back ones.
func (s shard) corners(pose geom.Pose) (corners []geom.Vec3) {
	for _, z := range []float32{shardThickness / 2, -shardThickness / 2} {
		for _, p := range s.outline {
			corners = append(corners, pose.Apply(geom.V(p.X, p.Y, z)))
		}
	}
	return corners
}

// shardScene is a row of upright panes over a floor, each flying apart from its centre.
func shardScene(panes int) (*physics.World, []shard, error) {
	floor, err := geom.NewConvex([]geom.Plane{
		{Normal: geom.V(0, 1, 0)}, {Normal: geom.V(0, -1, 0), Dist: 2},
		{Normal: geom.V(1, 0, 0), Dist: max(1000, 4*float32(panes))}, {Normal: geom.V(-1, 0, 0), Dist: 1000},
		{Normal: geom.V(0, 0, 1), Dist: 1000}, {Normal: geom.V(0, 0, -1), Dist: 1000},
	})
	if err != nil {
		return nil, nil, err
	}
	w := physics.NewWorld(geom.V(0, -9.81, 0))
	w.AddStatic(floor)
	random := rand.New(rand.NewPCG(1, 1))
	unit := func() float32 { return 2*random.Float32() - 1 }
	var shards []shard
	for pane := range panes {
		centre := geom.V(3*float32(pane), 0.5+paneSide/2, 0)
		var grid [paneCells + 1][paneCells + 1]geom.Vec3
		for i := range grid {
			for j := range grid {
				grid[i][j] = geom.V((float32(i)+0.2*unit())*paneCell-paneSide/2, (float32(j)+0.2*unit())*paneCell-paneSide/2, 0)
			}
		}
		for n := range paneCells * paneCells {
			i, j := n/paneCells, n%paneCells
			outline := [4]geom.Vec3{grid[i][j], grid[i+1][j], grid[i+1][j+1], grid[i][j+1]}
			middle := outline[0].Add(outline[1]).Add(outline[2]).Add(outline[3]).Scale(0.25)
			for k, p := range outline {
				outline[k] = p.Sub(middle).Scale(0.97)
			}
			shape, err := physics.NewPrism(outline[:], shardThickness)
			if err != nil {
				return nil, nil, err
			}
			shards = append(shards, shard{w.Add(physics.Body{
				Shape: shape, Pose: geom.Pose{At: centre.Add(middle)}, Density: 2500, Friction: shardFriction,
				Velocity: middle.Scale(0.5).Add(geom.V(0, 0, 3/(1+4*middle.Dot(middle)))),
				Spin:     geom.V(unit(), unit(), unit()).Scale(4),
			}), outline})
		}
	}
	return w, shards, nil
}

// deepestOverlap returns the deepest penetration of a shard into the floor or another shard. It uses the separating
// axis test, and shares no code with the solver that it checks.
func deepestOverlap(solids [][]geom.Vec3) (deepest float32) {
	for i, a := range solids {
		low, _ := extent(a, geom.V(0, 1, 0))
		deepest = max(deepest, -low)
		for _, b := range solids[:i] {
			if a[0].Dist(b[0]) < 4*paneCell {
				deepest = max(deepest, overlapOf(a, b))
			}
		}
	}
	return deepest
}

func overlapOf(a, b []geom.Vec3) float32 {
	var edges []geom.Vec3
	for _, s := range [][]geom.Vec3{a, b} {
		front := s[1].Sub(s[0])
		side := s[2].Sub(s[1])
		edges = append(edges, front, side, s[3].Sub(s[2]), s[0].Sub(s[3]), front.Cross(side))
	}
	least := float32(paneSide)
	for i, e := range edges {
		for _, f := range edges[:i] {
			if axis := e.Cross(f).Unit(); axis != (geom.Vec3{}) {
				lowA, highA := extent(a, axis)
				lowB, highB := extent(b, axis)
				least = min(least, highA-lowB, highB-lowA)
			}
		}
	}
	return least
}

func extent(corners []geom.Vec3, axis geom.Vec3) (low, high float32) {
	low = corners[0].Dot(axis)
	high = low
	for _, p := range corners {
		low, high = min(low, p.Dot(axis)), max(high, p.Dot(axis))
	}
	return low, high
}
