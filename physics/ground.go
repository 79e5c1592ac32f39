package physics

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// Ground is a solid of too many convex pieces to add them all, such as a landscape.
// A world fetches those that bodies come near, and lets them go again.
type Ground interface {
	// Near appends the numbers of the pieces that may touch a box.
	Near(pieces []int, box geom.Box) []int
	// Piece returns one, in world coordinates. If it is nil, it is left out.
	Piece(number int) *geom.Convex
}

const sparePieces = 1024 // that a ground may gain before those out of use are dropped

// ground is a Ground, and those of its pieces that are statics for now.
type ground struct {
	Ground
	held    map[int]bool
	fetched []piece // in order, as a map has none
	kept    int     // by the last drop
	near    []int   // scratch
}

type piece struct {
	number int
	static Handle
}

// AddGround adds a solid that never moves. Add it before the bodies.
func (w *World) AddGround(g Ground) {
	w.grounds = append(w.grounds, ground{Ground: g, held: map[int]bool{}})
}

func (w *World) fetchPieces(around geom.Box) {
	const margin = 0.25 // metres, for a body that is struck in mid-step
	for i := range w.grounds {
		g := &w.grounds[i]
		g.near = g.Near(g.near[:0], grown(around, margin))
		for _, number := range g.near {
			if !g.held[number] {
				g.held[number], g.fetched = true, append(g.fetched, piece{number, w.AddStatic(g.Piece(number))})
			}
		}
	}
}

// dropPieces removes those that no body is near, once there are many.
func (w *World) dropPieces() {
	for i := range w.grounds {
		g := &w.grounds[i]
		if len(g.fetched) < g.kept+sparePieces {
			continue
		}
		clear(g.held)
		for _, e := range w.sweep.entries {
			if e.box.Min.X > e.box.Max.X {
				continue // it has yet to take a step
			}
			g.near = g.Near(g.near[:0], e.box)
			for _, number := range g.near {
				g.held[number] = true
			}
		}
		g.fetched = slices.DeleteFunc(g.fetched, func(p piece) bool {
			if !g.held[p.number] {
				w.Remove(p.static)
			}
			return !g.held[p.number]
		})
		clear(g.held)
		for _, p := range g.fetched {
			g.held[p.number] = true
		}
		g.kept = len(g.fetched)
	}
}
