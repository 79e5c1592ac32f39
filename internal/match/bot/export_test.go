package bot

import (
	"slices"

	"github.com/flinch-game/flinch/sim"
)

// MakeExact removes the error from the margins by which a bot dodges.
func MakeExact(b *Bot) { b.marginError = 0 }

// Stand has a bot stand and face -Z, at rest in a stance, and do nothing but evade.
func Stand(b *Bot, stance sim.Stance) {
	b.tactics = []sim.Tactic{func(*sim.Snapshot, sim.Entity) sim.Advice { return sim.Advice{Command: &sim.Command{}, Rest: stance} }}
}

// Limit has a bot dodge with some movements only.
func Limit(b *Bot, moves sim.Moves) {
	b.stances = slices.DeleteFunc(slices.Clone(b.stances), func(s sim.Stance) bool {
		return s.Lean != 0 && !moves.Lean || s.Duck != 0 && !moves.Duck
	})
}
