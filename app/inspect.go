package app

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/replay"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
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
		Name: "inspect", Args: "FILE", About: "check and describe a map, a model, a material, a weapon, an enemy, a tile, a vehicle, a pack, a rule file or a replay",
		Flags: p.addMods,
		Run: func(_ context.Context, call plugins.Call) error {
			if strings.EqualFold(filepath.Ext(call.Args[0]), ".fcl") {
				return inspectRules(call)
			}
			if replay.Is(call.Args[0]) {
				return inspectReplay(call)
			}
			if isPack(call.Args[0]) {
				return inspectPack(call)
			}
			if modelfile.Is(call.Args[0]) {
				return p.inspectModel(call)
			}
			switch folderOf(call.Args[0]) {
			case "materials":
				return inspectMaterial(call)
			case "weapons":
				return p.inspectDescribed(call, describeWeapon)
			case "tiles":
				return p.inspectTile(call)
			case "enemies":
				return p.inspectDescribed(call, describeEnemy)
			case "vehicles":
				return p.inspectDescribed(call, describeVehicle)
			}
			m, err := p.loadMap(call.Args[0])
			if err != nil {
				return err
			}
			r := mapReport{
				Kind: "map", Title: m.Title, Brushes: len(m.Brushes), Entities: len(m.Entities),
				Materials: map[string]int{}, Classes: map[string]int{},
			}
			w, err := sim.NewWorld(p.host.Rules, m, 0)
			if err != nil {
				return err
			}
			bounds := w.Collision().Bounds() // which takes in a terrain
			for _, b := range m.Brushes {
				r.Materials[b.Material]++
				if b.Solid || m.Stamps == nil { // a city's sea is no part of its size
					bounds = bounds.Union(b.Shape.Bounds())
				}
			}
			for _, stamp := range m.Stamps {
				for _, b := range stamp.Brushes {
					r.Brushes += len(stamp.Poses)
					r.Materials[b.Material] += len(stamp.Poses)
				}
			}
			for _, e := range m.Entities {
				r.Classes[e.Class]++
			}
			if r.Size = bounds.Size(); m.Import != nil {
				r.Brushes, r.Entities = m.Import.Brushes, m.Import.Entities
				return answer(call, r, fmt.Sprintf("map %q, %.0f by %.0f m and %.0f m high\nbrushes: %d (in play: %s)\nentities: %d (in play: %s; lamps: %d)\n",
					r.Title, r.Size.X, r.Size.Z, r.Size.Y, r.Brushes, tally(r.Materials), r.Entities, tally(r.Classes), len(m.Lamps)))
			}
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

type materialReport struct {
	Kind         string  `json:"kind"`
	Colour       string  `json:"colour"`
	Roughness    float32 `json:"roughness"`
	Metal        float32 `json:"metal"`
	Polish       float32 `json:"polish"`
	Glow         float32 `json:"glow"`
	Transparency float32 `json:"transparency"`
	Tile         float32 `json:"tile"`
	Bump         float32 `json:"bump"`
	Texture      string  `json:"texture"` // its size, such as 512x512
	NormalMap    string  `json:"normal_map"`
	Shader       string  `json:"shader"`
}

// folderOf returns the name of a TOML file's folder, in lower case. The game goes by that to tell what the file is.
func folderOf(file string) string {
	whole, err := filepath.Abs(file)
	if err != nil || !strings.EqualFold(filepath.Ext(whole), ".toml") {
		return ""
	}
	return strings.ToLower(filepath.Base(filepath.Dir(whole)))
}

func inspectMaterial(call plugins.Call) error {
	m, err := assets.LoadMaterial(call.Args[0])
	if err != nil {
		return err
	}
	size := func(p *assets.Picture) string {
		if p == nil {
			return ""
		}
		return fmt.Sprintf("%dx%d", p.Texels().Rect.Dx(), p.Texels().Rect.Dy())
	}
	r := materialReport{
		Kind: "material", Colour: fmt.Sprintf("#%06x", uint32(m.Colour>>8)), Roughness: m.Roughness, Metal: m.Metal, Polish: m.Polish,
		Glow: m.Glow, Transparency: m.Clear, Tile: m.Tile, Bump: m.Bump, Texture: size(m.Texture), NormalMap: size(m.NormalMap), Shader: m.Shader.Name,
	}
	text := fmt.Sprintf("material of colour %s, roughness %g, metal %g, polish %g, glow %g and transparency %g\n",
		r.Colour, r.Roughness, r.Metal, r.Polish, r.Glow, r.Transparency)
	if m.Texture != nil {
		text += fmt.Sprintf("texture: %s, every %g m\n", r.Texture, r.Tile)
	}
	if m.NormalMap != nil {
		text += fmt.Sprintf("normal map: %s, bump %g\n", r.NormalMap, r.Bump)
	}
	if r.Shader != "" {
		text += fmt.Sprintf("shader: %s (compiled only when it is drawn)\n", r.Shader)
	}
	return answer(call, r, text)
}

func tally(counts map[string]int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[name], " ", name))
	}
	return strings.Join(parts, ", ")
}
