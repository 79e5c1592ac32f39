package cli

import (
	"fmt"
	"path/filepath"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/plugins"
)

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

func inspectMaterial(call plugins.Call) error {
	m, err := assets.ReadMaterial(assets.Folder(filepath.Dir(call.Args[0])), filepath.Base(call.Args[0]))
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
		Glow: m.Glow, Transparency: m.Transparency, Tile: m.Tile, Bump: m.Bump, Texture: size(m.Texture), NormalMap: size(m.NormalMap), Shader: m.Shader.Name,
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
	return printResult(call, r, text)
}
