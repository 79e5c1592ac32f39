package plugins

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/flinch-game/flinch/ai/fuzzy"
	"github.com/flinch-game/flinch/internal/textfile"
	"github.com/flinch-game/flinch/internal/tomldoc"
)

// EnemyKind describes an enemy that winds up and fires bolts. Units are metres
// and seconds. docs/enemies.md says more of each field.
type EnemyKind struct {
	Name  string
	Rules *fuzzy.System // choose between exploring, attacking and retreating; with none, it never retreats
	Build string        // "light", "plain" or "heavy": how it looks; optional

	Health  float32
	Speed   float32 // 0 for one that never moves
	Stature float32 // beside a person's 1; optional
	Sight   float32 // how far it notices a player; optional
	Hearing float32 // how far it hears a shot
	Voice   float32 // how far its call for help carries

	Range     float32 // within which it stands and fights
	WindUp    float32
	Rest      float32 // between a shot and its next wind-up; optional
	BoltSpeed float32
	Damage    float32
	Volley    float32 // the width of its row of bolts; 0 for a single one
}

// ReadEnemyKinds reads a kind from each TOML file in a folder, named as the file is.
func ReadEnemyKinds(files fs.FS, folder string) ([]EnemyKind, error) {
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		return nil, err
	}
	var kinds []EnemyKind
	for _, entry := range entries {
		if name, isKind := strings.CutSuffix(strings.ToLower(entry.Name()), ".toml"); isKind {
			kind, err := readEnemyKind(files, path.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			kind.Name = name
			kinds = append(kinds, kind)
		}
	}
	return kinds, nil
}

func readEnemyKind(files fs.FS, name string) (EnemyKind, error) {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return EnemyKind{}, err
	}
	t, err := tomldoc.Parse(name, data)
	if err != nil {
		return EnemyKind{}, err
	}
	t.Version(1)
	kind := EnemyKind{
		Build:  t.Choice("build", "plain", []string{"light", "plain", "heavy"}),
		Health: t.Number("health", 1, 1, 1e6), Speed: t.Number("speed", 0, 0, 20), Stature: t.Number("stature", 1.15, 0.5, 2),
		Sight: t.Number("sight", 30, 1, 500), Hearing: t.Number("hearing", 0, 0, 500), Voice: t.Number("voice", 0, 0, 500),
		Range: t.Number("range", 2, 2, 500), WindUp: t.Number("wind_up", 1, 0.2, 10), Rest: t.Number("rest", 1, 0.1, 60),
		BoltSpeed: t.Number("bolt_speed", 1, 1, 200), Damage: t.Number("damage", 0, 0, 1e6), Volley: t.Number("volley", 0, 0, 20),
	}
	rules := t.String("rules", "")
	t.RejectUnread()
	if t.Require("health", "range", "wind_up", "bolt_speed", "damage"); rules == "" || t.Err() != nil {
		return kind, t.Err()
	}
	rules = path.Join(path.Dir(name), rules)
	if data, err = fs.ReadFile(files, rules); err != nil {
		return kind, fmt.Errorf("%s: %w", t.Where("rules"), err)
	}
	kind.Rules, err = fuzzy.Parse(rules, textfile.Decode(data))
	return kind, err
}
