package physics

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// Ground is static geometry with too many convex pieces to add them all, such as terrain. A world streams in the
// pieces that bodies come near, and drops them later.
type Ground interface {
	// Near appends the numbers of the pieces that may touch a box.
	Near(pieces []int, box geom.Box) []int
	// Piece returns a piece in world coordinates, or nil to leave it out.
	Piece(number int) *geom.Convex
}

const maxSparePieces = 1024 // how many pieces a ground may gain before the unused ones are dropped

// ground is a Ground, with those of its pieces that are currently in the world as statics.
type ground struct {
	Ground
	held    map[int]bool
	fetched []piece // a slice, as a map's order is not deterministic
	kept    int     // how many pieces the last dropPieces kept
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
				g.held[number] = true
				g.fetched = append(g.fetched, piece{number, w.AddStatic(g.Piece(number))})
			}
		}
	}
}

// dropPieces removes the ground pieces that no body is near, once many have accumulated.
func (w *World) dropPieces() {
	for i := range w.grounds {
		g := &w.grounds[i]
		if len(g.fetched) < g.kept+maxSparePieces {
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
