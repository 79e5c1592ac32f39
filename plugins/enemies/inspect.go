package enemies

import (
	"strings"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
)

func contentKind() plugins.ContentKind {
	return plugins.ContentKind{
		Name: "enemy", Folder: folder, Extensions: []string{".toml"},
		AffectsRules: true,
		Inspect:      inspect, InspectAlone: true,
		RefersTo: []string{"attacks"},
	}
}

// inspect reports the numbers of a kind of enemy.
func inspect(in plugins.Inspection) (plugins.Report, error) {
	read, err := described.EnemyKinds(in.Content, folder)
	if len(read) == 0 {
		return plugins.Report{}, err
	}
	e := read[0]
	values := map[string]float32{
		"health": e.Health, "speed": e.Speed, "stature": e.Stature, "sight": e.Sight, "hearing": e.Hearing, "voice": e.Voice,
		"range": e.Range, "wind_up": e.WindUp, "rest": e.Rest, "bolt_speed": e.BoltSpeed, "damage": e.Damage, "volley": e.Volley,
		"shield": e.Shield,
	}
	report := plugins.Report{Values: values, Warnings: e.Warnings}
	if len(e.Attacks) > 0 {
		report.Summary = "attacks: " + strings.Join(e.Attacks, ", ")
	}
	return report, nil
}
