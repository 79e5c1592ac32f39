//go:build linux && cgo

package e2e

import (
	"encoding/json"
	"testing"
)

const unfairHill = "testdata/unfair_hill.toml"

// roundResult is the event that tells a player how a round has ended.
type roundResult struct{ Outcome, Winner, Text string }

// awaitResult returns the result of the next round that the player takes part in, and whether they were on the hill.
func (g *game) awaitResult() (r roundResult, onHill bool) {
	g.t.Helper()
	for {
		result := g.await(happens("result"))
		must(g.t, json.Unmarshal([]byte(result.line), &r))
		place := g.await(happens("player"))
		if r.Outcome != "watched" && place.Tick >= result.Tick { // An earlier tick is of the next round.
			return r, place.Pos[0] < 0
		}
	}
}

func TestEachSideOfKingOfTheHillIsToldWhoWon(t *testing.T) {
	here := newMachine(t)
	there := anotherMachine(t)
	address, _ := here.serve(unfairHill, "--mode", "hill", "--bots", "4", "--goal", "3", "--without", "audio")
	games := []*game{
		here.play("join", address, "--map", unfairHill, "--name", "Ada", "--camera", "off"),
		there.play("join", address, "--map", unfairHill, "--name", "Bob", "--camera", "off"),
	}

	// The two are on different teams in any round that both play, but one may have played a round before the other came.
	checked := map[bool]bool{}
	for turn := 0; len(checked) < 2; turn++ {
		if turn == 6 {
			t.Fatal("the two players are always on one team")
		}
		got, onHill := games[turn%2].awaitResult()
		want := roundResult{Outcome: "lost", Winner: "Blue", Text: "Blue wins"}
		if onHill {
			want = roundResult{Outcome: "won", Winner: "Blue", Text: "Your team wins"}
		}
		if got != want {
			t.Errorf("a player was told %+v, not %+v", got, want)
		}
		checked[onHill] = true
	}
}
