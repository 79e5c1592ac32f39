package city

import (
	"cmp"
	"errors"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const folder = "tiles"

// testCity is a map with a city that is large enough to use almost any tile.
const testCity = `entity = [{class = "city", at = [0, 0, 0], across = 10, along = 10}, {class = "player", at = [0, 0, 0]}]`

func contentKind() plugins.ContentKind {
	return plugins.ContentKind{
		Name: "tile", Folder: folder, Extensions: []string{".toml"},
		AffectsRules: true,
		UsedBy:       func(m *maps.Map) bool { return m.Stamps != nil },
		Inspect:      inspect,
	}
}

// inspect checks a tile, and those beside it, by starting a match in a city of them.
func inspect(in plugins.Inspection) (plugins.Report, error) {
	rules, err := in.Rules()
	if err != nil {
		return plugins.Report{}, err
	}
	m, err := layTestCity(in)
	if err != nil {
		return plugins.Report{}, err
	}
	if err := checkClasses(in, rules.Classes()); err != nil {
		return plugins.Report{}, err
	}
	_, err = sim.NewWorld(rules, m, 0)
	return plugins.Report{Summary: "with the other tiles, it makes a city"}, err
}

func layTestCity(in plugins.Inspection) (*maps.Map, error) {
	m, err := maps.Parse("a trial city", []byte(testCity))
	if err != nil {
		return nil, err
	}
	m.Materials, err = assets.ReadMaterials(in.Content, "materials")
	if err != nil {
		return nil, err
	}
	if err := in.Lay(m); err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err) // The line in the test map would mean nothing to the user.
	}
	return m, nil
}

// checkClasses checks the classes of all the tile's entities, as the city may have left some out by weight or by chance.
func checkClasses(in plugins.Inspection, known []string) error {
	const maxMegabytes = 1
	text, err := assets.Read(in.Content, in.File, maxMegabytes)
	if err != nil {
		return err
	}
	file, err := tomldoc.Parse(assets.Where(in.Content, in.File), text)
	if err != nil {
		return err
	}
	for _, entity := range file.Tables("entity") {
		entity.Choice("class", "", known)
	}
	return file.Err()
}
