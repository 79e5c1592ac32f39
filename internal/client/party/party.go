// Package party holds the rules of party mode: who plays, whose turn it is and who is ahead. docs/party.md is the guide.
package party

import (
	"cmp"
	"slices"
)

// A party has this many players.
const (
	MinPlayers = 2
	MaxPlayers = 8
)

// In seconds of game time.
const (
	TurnSeconds  = 60
	GraceSeconds = 15 // at the start of a turn, in which hits take no health
)

// Party is one round, in which each player has one turn.
type Party struct {
	Names  []string // in the order of their turns
	points []int    // of the turns so far
}

// Standing is the result of one turn.
type Standing struct {
	Rank   int // from 1; equal scores share a rank
	Seat   int // the player's index in Names
	Name   string
	Points int
}

// Next returns the index of the player whose turn it is.
func (p *Party) Next() int { return len(p.points) }

// Over reports whether everyone has had their turn.
func (p *Party) Over() bool { return len(p.points) == len(p.Names) }

// EndTurn records the points of the turn that is being played.
func (p *Party) EndTurn(points int) { p.points = append(p.points, points) }

// Standings returns the turns so far, from the best.
func (p *Party) Standings() []Standing {
	standings := make([]Standing, len(p.points))
	for seat, points := range p.points {
		standings[seat] = Standing{Seat: seat, Name: p.Names[seat], Points: points}
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Compare(b.Points, a.Points) })
	for i := range standings {
		standings[i].Rank = i + 1
		if i > 0 && standings[i].Points == standings[i-1].Points {
			standings[i].Rank = standings[i-1].Rank
		}
	}
	return standings
}

// Leaders returns the standings that share the first rank.
func (p *Party) Leaders() []Standing {
	return slices.DeleteFunc(p.Standings(), func(s Standing) bool { return s.Rank > 1 })
}

// TurnEvent is logged at the end of each turn.
type TurnEvent struct {
	Number int    `json:"number"` // from 1
	Name   string `json:"name"`
	Points int    `json:"points"`
}

// EventName returns "turn".
func (TurnEvent) EventName() string { return "turn" }
