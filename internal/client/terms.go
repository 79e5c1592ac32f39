package client

import "github.com/flinch-game/flinch/sim"

// Terms are conditions that make the scores of several matches compare. They overrule the settings and the command line.
type Terms struct {
	Seed       uint64
	Difficulty string
	Grace      sim.Tick // for how long hits take no health at first
}
