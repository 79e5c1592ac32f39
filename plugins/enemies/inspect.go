package enemies

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
)

func (s *system) contentKind() plugins.ContentKind {
	return plugins.ContentKind{
		Name: "enemy", Folder: folder, Extensions: []string{".toml"},
		AffectsRules: true,
		Inspect:      s.inspect, InspectAlone: true,
		RefersTo: []string{"attacks"},
	}
}

// inspect reports the numbers of a kind of enemy.
func (s *system) inspect(in plugins.Inspection) (plugins.Report, error) {
	read, err := described.EnemyKinds(in.Content, folder)
	if len(read) == 0 {
		return plugins.Report{}, err
	}
	e := read[0]
	if err := checkFileAttacks(in.Content, e, s.inspectedAttackNames(in)); err != nil {
		return plugins.Report{}, err
	}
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

// inspectedAttackNames returns the attacks that an inspected kind may name. The rules lack those files that it does
// not name, which a suggestion needs. It returns nil if the attacks are not loaded.
func (s *system) inspectedAttackNames(in plugins.Inspection) []string {
	_, _ = in.Rules() // This has the plugins add theirs. The caller of Inspect reports the error.
	if s.rules == nil {
		return nil
	}
	names := s.attackNames()
	if len(names) == 0 {
		return nil
	}
	entries, _ := fs.ReadDir(in.Content, assets.Find(in.Content, "attacks"))
	for _, entry := range entries {
		name, isTOML := strings.CutSuffix(strings.ToLower(entry.Name()), ".toml")
		if isTOML && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
