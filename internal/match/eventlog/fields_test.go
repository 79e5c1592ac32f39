package eventlog

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/flinch-game/flinch/sim"
)

func TestAnAnyEventIsLoggedUnderItsNameAndNoFieldReplacesTheTickOrTheName(t *testing.T) {
	type plain struct {
		Words string `json:"words"`
	}
	type clashing struct {
		Tick  int    `json:"tick"`
		Event string `json:"event"`
		Taken int    `json:"tick_"`
		Inner struct {
			Tick int `json:"tick"`
		} `json:"inner"`
	}
	for want, fields := range map[string]any{
		``:                       struct{}{},
		`,"words":"\"tick\":\n"`: plain{"\"tick\":\n"},
		`,"tick__":1,"event_":"x","tick_":2,"inner":{"tick":0}`: clashing{Tick: 1, Event: "x", Taken: 2},
	} {
		path := filepath.Join(t.TempDir(), "events.jsonl")
		log, err := Open(path)
		if err != nil {
			t.Fatal(err)
		}
		log.Write(7, sim.AnyEvent{Name: "bells.ring", Fields: fields})
		if err := log.Close(); err != nil {
			t.Fatal(err)
		}
		want = `{"tick":7,"event":"bells.ring"` + want + "}\n"
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("got %s, want %s: %v", got, want, err)
		}
	}
}
