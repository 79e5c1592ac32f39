package plugins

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
	"github.com/flinch-game/flinch/internal/suggest"
	"github.com/flinch-game/flinch/internal/textfile"
	"github.com/flinch-game/flinch/sim"
)

// EnemyKind describes an enemy that winds up and fires bolts. Units are metres
// and seconds. docs/enemies.md says more of each field.
type EnemyKind struct {
	Name  string
	Rules *fuzzy.System // choose between exploring, attacking and retreating; with none, it never retreats
	Build string        // "light", "plain" or "heavy": how it looks without a Model; optional

	Model  *model.Model // of any size, facing +Z; optional, like the three below
	Turn   float32      // radians to the left, for a model that faces another way
	Clips  EnemyClips
	Doubts []error // what its model had to do without, which the player is shown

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

// EnemyClips names a model's clips. One that is left empty is guessed from the names that the model has.
type EnemyClips struct{ Idle, Walk, WindUp, Shoot, Hit, Death string }

// Orders overrule an enemy's own judgement, until it is given others. With the zero value it does as it likes.
type Orders struct {
	Target    sim.Entity // a player whom it fights, and can always find
	Stay      bool       // where it was put, come what may
	Ceasefire bool       // it begins no wind-up
	Haste     float32    // scales the pace of its wind-ups, bolts, rests and turns to fire; 1, if zero
}

// ReadEnemyKinds reads a kind from each TOML file in a folder, named as the file is.
func ReadEnemyKinds(files fs.FS, folder string) ([]EnemyKind, error) {
	return ReadDescribed(files, folder, readEnemyKind)
}

func readEnemyKind(d Description) (EnemyKind, error) {
	kind := EnemyKind{
		Name: d.Name, Build: d.Choice("build", "plain", []string{"light", "plain", "heavy"}),
		Health: d.Number("health", 1, 1, 1e6), Speed: d.Number("speed", 0, 0, 20), Stature: d.Number("stature", 1.15, 0.5, 2),
		Sight: d.Number("sight", 30, 1, 500), Hearing: d.Number("hearing", 0, 0, 500), Voice: d.Number("voice", 0, 0, 500),
		Range: d.Number("range", 2, 2, 500), WindUp: d.Number("wind_up", 1, 0.2, 10), Rest: d.Number("rest", 1, 0.1, 60),
		BoltSpeed: d.Number("bolt_speed", 1, 1, 200), Damage: d.Number("damage", 0, 0, 1e6), Volley: d.Number("volley", 0, 0, 20),
		Turn: d.Number("turn", 0, -360, 360) * geom.Degree,
	}
	kind.Model, kind.Doubts = d.Model()
	kind.Clips = readClips(d.Table.Table("clips"), kind.Model)
	rules := d.String("rules", "")
	d.RejectUnread()
	if d.Require("health", "range", "wind_up", "bolt_speed", "damage"); rules == "" || d.Err() != nil {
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

func readClips(t *tomldoc.Table, m *model.Model) EnemyClips {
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
	clips := EnemyClips{read("idle"), read("walk"), read("wind_up"), read("shoot"), read("hit"), read("death")}
	t.RejectUnread()
	return clips
}
