//go:build linux && cgo

package e2e

import (
	"encoding/json"
	"testing"
)

const unfairHill = "testdata/unfair_hill.toml"

// roundResult is the event that tells a player how a round has ended.
type roundResult struct{ Outcome, Winner, Text string }

// awaitResult returns the result of the next round that the player takes part in.
func (g *game) awaitResult() (r roundResult) {
	g.t.Helper()
	for r.Outcome == "" || r.Outcome == "watched" {
		must(g.t, json.Unmarshal([]byte(g.await(happens("result")).line), &r))
	}
	return r
}

func TestEachSideOfKingOfTheHillIsToldWhoWon(t *testing.T) {
	here := newMachine(t)
	there := anotherMachine(t)
	address, _ := here.serve(unfairHill, "--mode", "hill", "--bots", "4", "--goal", "3", "--without", "audio")
	games := []*game{
		here.play("join", address, "--map", unfairHill, "--name", "Ada", "--camera", "off"),
		there.play("join", address, "--map", unfairHill, "--name", "Bob", "--camera", "off"),
	}
	for _, g := range games {
		g.await(happens("player"))
	}
	for _, g := range games {
		g.watch(0) // A round that ended before both had come does not count.
	}

	winners := 0
	for _, g := range games {
		got := g.awaitResult()
		want := roundResult{Outcome: "lost", Winner: "Blue", Text: "Blue wins"}
		if onHill := g.await(happens("player")).Pos[0] < 0; onHill {
			want = roundResult{Outcome: "won", Winner: "Blue", Text: "Your team wins"}
			winners++
		}
		if got != want {
			t.Errorf("a player was told %+v, not %+v", got, want)
		}
	}
	if winners != 1 {
		t.Errorf("%d of the two players were on the hill", winners)
	}
}
