package app

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
)

type mapReport struct {
	Kind      string         `json:"kind"`
	Title     string         `json:"title"`
	Brushes   int            `json:"brushes"`
	Entities  int            `json:"entities"`
	Materials map[string]int `json:"materials"`
	Classes   map[string]int `json:"classes"`
	Size      geom.Vec3      `json:"size"`
}

func (p *program) inspect() plugins.Subcommand {
	return plugins.Subcommand{
		Name: "inspect", Args: "FILE", About: "check and describe a map or a rule file",
		Run: func(_ context.Context, call plugins.Call) error {
			if strings.EqualFold(filepath.Ext(call.Args[0]), ".fcl") {
				return inspectRules(call)
			}
			m, err := p.loadMap(call.Args[0])
			if err != nil {
				return err
			}
			r := mapReport{
				Kind: "map", Title: m.Title, Brushes: len(m.Brushes), Entities: len(m.Entities),
				Materials: map[string]int{}, Classes: map[string]int{},
			}
			bounds := m.Brushes[0].Shape.Bounds()
			for _, b := range m.Brushes {
				r.Materials[b.Material]++
				bounds = bounds.Union(b.Shape.Bounds())
			}
			for _, e := range m.Entities {
				r.Classes[e.Class]++
			}
			r.Size = bounds.Size()
			return answer(call, r, fmt.Sprintf("map %q, %.0f by %.0f m and %.0f m high\nbrushes: %d (%s)\nentities: %d (%s)\n",
				r.Title, r.Size.X, r.Size.Z, r.Size.Y, r.Brushes, tally(r.Materials), r.Entities, tally(r.Classes)))
		},
	}
}

type rulesReport struct {
	Kind    string   `json:"kind"`
	Inputs  []string `json:"inputs"`
	Outputs []string `json:"outputs"`
	Rules   []string `json:"rules"`
}

func inspectRules(call plugins.Call) error {
	system, err := loadRules(call.Args[0])
	if err != nil {
		return err
	}
	r := rulesReport{Kind: "rules", Inputs: system.Inputs(), Outputs: system.Outputs(), Rules: system.Rules()}
	heading := fmt.Sprintf("inputs: %s\noutputs: %s\nrules: %d", strings.Join(r.Inputs, ", "), strings.Join(r.Outputs, ", "), len(r.Rules))
	return answer(call, r, strings.Join(append([]string{heading}, r.Rules...), "\n  ")+"\n")
}

func tally(counts map[string]int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[name], " ", name))
	}
	return strings.Join(parts, ", ")
}
