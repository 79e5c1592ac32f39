package described

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/ai/fuzzy"
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/base/textfile"
	"github.com/flinch-game/flinch/plugins"
)

// EnemyKinds reads a kind from each TOML file in a folder, named as the file is. docs/enemies.md gives the keys.
func EnemyKinds(files fs.FS, folder string) ([]plugins.EnemyKind, error) {
	return Read(files, folder, enemyVersion, readEnemyKind)
}

func readEnemyKind(d File) (plugins.EnemyKind, error) {
	kind := plugins.EnemyKind{
		Name: d.Name, Build: d.Choice("build", "plain", []string{"light", "plain", "heavy", "fencer", "warden", "sweeper", "sniper", "guardian"}),
		Health: d.Number("health", 1, 1, 1e6), Speed: d.Number("speed", 0, 0, 20), Stature: d.Number("stature", 1.15, 0.5, 2),
		Sight: d.Number("sight", 30, 1, 500), Hearing: d.Number("hearing", 0, 0, 500), Voice: d.Number("voice", 0, 0, 500),
		Range: d.Number("range", 2, 2, 500), WindUp: d.Number("wind_up", 1, 0.2, 10), Rest: d.Number("rest", 1, 0.1, 60),
		BoltSpeed: d.Number("bolt_speed", 1, 1, 200), Damage: d.Number("damage", 0, 0, 1e6), Volley: d.Number("volley", 0, 0, 20),
		Turn:   d.Number("turn", 0, -360, 360) * geom.Degree,
		Shield: d.Number("shield", 0, 0, 60), FirstWave: d.Integer("first_wave", 0, 1, 100),
	}
	kind.Attacks = readAttackNames(d)
	kind.Model, kind.Warnings = d.Model()
	kind.Clips = readClips(d.Table.Table("clips"), kind.Model)
	rules := d.String("rules", "")
	d.RejectUnread()
	d.Require("health", "range", "wind_up", "bolt_speed", "damage")
	if rules == "" || d.Err() != nil {
		return kind, d.Err()
	}
	rules = d.find(rules)
	data, err := assets.Read(d.files, rules, textMegabytes)
	if err != nil {
		return kind, fmt.Errorf("%s: %w", d.Where("rules"), err)
	}
	kind.Rules, err = fuzzy.Parse(assets.Where(d.files, rules), textfile.Decode(data))
	return kind, err
}

// readAttackNames reads the key "attacks". The enemies plugin checks the names, since any plugin may add an attack.
func readAttackNames(d File) []string {
	const key, maxNames = "attacks", 16
	names := d.Strings(key, nil)
	if len(names) > maxNames {
		d.Fail(key, fmt.Errorf("%q may list at most %d names", key, maxNames))
	}
	for i, name := range names {
		names[i] = strings.ToLower(name)
	}
	return names
}

func readClips(t *tomldoc.Table, m *model.Model) plugins.EnemyClips {
	var names []string
	for i := 0; m != nil && i < len(m.Clips); i++ {
		names = append(names, m.Clips[i].Name)
	}
	read := func(key string) string {
		name := t.String(key, "")
		i := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
		switch {
		case name == "":
		case len(names) == 0:
			t.Fail(key, fmt.Errorf(`clip %q needs a "model" that has clips`, name))
		case i < 0:
			t.Fail(key, suggest.Unknown("clip", name, names))
		default:
			return names[i]
		}
		return ""
	}
	clips := plugins.EnemyClips{
		Idle: read("idle"), Walk: read("walk"), WindUp: read("wind_up"), Shoot: read("shoot"), Hit: read("hit"), Death: read("death"),
	}
	t.RejectUnread()
	return clips
}
