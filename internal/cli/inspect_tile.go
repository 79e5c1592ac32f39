package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// testCity is large enough to use almost any tile.
const testCity = `entity = [{class = "city", at = [0, 0, 0], across = 10, along = 10}, {class = "player", at = [0, 0, 0]}]`

// inspectTile checks a city's tile, and those beside it, by starting a match in a city of them.
func (p *program) inspectTile(call plugins.Call) error {
	file := call.Args[0]
	text, err := assets.Read(assets.Folder(filepath.Dir(file)), filepath.Base(file), 1)
	if err != nil {
		return err
	}
	h, err := host.Load(p.host.Plugins, nil, append(slices.Clone(p.mods), filepath.Join(filepath.Dir(file), ".."))...)
	if err != nil {
		return err
	}
	m, err := maps.Parse("a trial city", []byte(testCity))
	if err != nil {
		return err
	}
	m.Materials, err = assets.ReadMaterials(h.Content, "materials")
	if err != nil {
		return err
	}
	if err := backstage.Of(h.Rules).Lay(m); err != nil {
		return errors.Unwrap(err) // without the trial city's own line
	}
	tile, err := tomldoc.Parse(file, text)
	if err != nil {
		return err
	}
	for _, table := range tile.Tables("entity") { // which the city may have left out, by weight or by chance
		table.Choice("class", "", h.Rules.Classes())
	}
	if tile.Err() != nil {
		return tile.Err()
	}
	if _, err := sim.NewWorld(h.Rules, m, 0); err != nil {
		return err
	}
	r := struct {
		Kind string `json:"kind"`
		Name string `json:"name"`
	}{"tile", strings.ToLower(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))}
	return printResult(call, r, fmt.Sprintf("tile %q\nwith the other tiles, it makes a city\n", r.Name))
}
