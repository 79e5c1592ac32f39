package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

type replayReport struct {
	Kind    string   `json:"kind"`
	Version int      `json:"version"`
	Map     string   `json:"map"` // of the first match
	Maps    []string `json:"maps"`
	Matches int      `json:"matches"`
	Seconds float32  `json:"seconds"`
	Ticks   sim.Tick `json:"ticks"`
	Players int      `json:"players"` // the most at once
	Names   []string `json:"names"`
	CutOff  bool     `json:"cut_off"`
	Damage  string   `json:"damage,omitempty"`
}

// inspectReplay describes the playable part of a replay. If the rest is damaged, it also returns an error.
func inspectReplay(call plugins.Call) error {
	f, err := replay.Open(call.Args[0])
	if err != nil {
		return err
	}
	defer f.Close()
	r := replayReport{
		Kind: "replay", Version: f.Version, Map: f.Matches[0].Map, Matches: len(f.Matches),
		Seconds: f.Ticks().Seconds(), Ticks: f.Ticks(), Names: []string{}, CutOff: f.CutOff,
	}
	for _, m := range f.Matches {
		r.Maps = append(r.Maps, m.Map)
		r.Players = max(r.Players, m.Players)
		r.Names = slices.AppendSeq(r.Names, maps.Values(m.Names))
	}
	slices.Sort(r.Names)
	r.Names = slices.Compact(r.Names)
	r.Maps = slices.Compact(r.Maps)
	text := fmt.Sprintf("replay of version %d, %s long (%d ticks)\nmatches: %d (on %s)\nplayers: %d",
		r.Version, replay.Clock(r.Ticks), r.Ticks, r.Matches, strings.Join(r.Maps, ", "), r.Players)
	if len(r.Names) > 0 {
		text += " (" + strings.Join(r.Names, ", ") + ")"
	}
	if r.CutOff {
		text += "\nit is cut off, and plays up to the cut"
	}
	if f.Damage != nil {
		r.Damage = f.Damage.Error()
	}
	return cmp.Or(printResult(call, r, text+"\n"), f.Damage)
}
