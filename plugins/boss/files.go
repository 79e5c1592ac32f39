package boss

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

const (
	folder        = "bosses"
	formatVersion = 1
	maxPhases     = 8
	maxNames      = 32 // in a list
	maxTitle      = 14 // characters
)

var errSecondBoss = errors.New("a map can have only one boss")

// kind is a boss as its file describes it.
type kind struct {
	name, title string
	phases      []phase
}

// phase is one part of the fight. It ends when all of its weak points are destroyed.
type phase struct {
	sockets        []socket
	armour, health float32 // of each weak point
	attacks        []string
	damage         float32 // of each step of an attack

	// In seconds, on normal difficulty.
	windUp, flight, beat float32
	pause                float32 // from the end of an attack to the next wind-up
	open                 float32 // for which a dodge opens the shutters
}

func contentKind() plugins.ContentKind {
	return plugins.ContentKind{
		Name: "boss", Folder: folder, Extensions: []string{".toml"},
		AffectsRules: true,
		Inspect:      inspect, InspectAlone: true,
		RefersTo: []string{"attacks"},
	}
}

// inspect reports a boss's size. The names of its attacks are checked as the rules are made.
func inspect(in plugins.Inspection) (plugins.Report, error) {
	kinds, err := readKinds(in.Content, nil)
	if len(kinds) == 0 {
		return plugins.Report{}, err
	}
	values := map[string]float32{}
	for _, p := range kinds[0].phases {
		values["phases"]++
		values["armour"] += p.armour * float32(len(p.sockets))
		values["health"] += p.health * float32(len(p.sockets))
	}
	return plugins.Report{Values: values}, nil
}

// reload hot-reloads the bosses, provided that all of their files are valid.
func (s *system) reload(changed []string) error {
	if !slices.ContainsFunc(changed, contentKind().Matches) {
		return nil
	}
	read, err := readKinds(s.rules.Content, s.attacks.Attacks())
	for _, k := range read {
		if i := slices.Index(s.kindNames(), k.name); i >= 0 {
			s.kinds[i] = k
		} else {
			s.kinds = append(s.kinds, k)
		}
	}
	return err
}

// readKinds reads every boss. If any attacks are known, a boss may use only those.
func readKinds(content fs.FS, known []plugins.Attack) ([]kind, error) {
	var attackNames []string
	for _, attack := range known {
		attackNames = append(attackNames, attack.Name)
	}
	return described.Read(content, folder, formatVersion, func(file described.File) (kind, error) {
		k := kind{name: file.Name, title: strings.Join(strings.Fields(file.String("title", "Boss")), " ")}
		tables := file.Tables("phase")
		file.RejectUnread()
		if utf8.RuneCountInString(k.title) > maxTitle {
			file.Fail("title", fmt.Errorf("the title is longer than the limit of %d characters", maxTitle))
		}
		if len(tables) == 0 || len(tables) > maxPhases {
			file.Fail("phase", fmt.Errorf("a boss needs from 1 to %d [[phase]] tables", maxPhases))
		}
		for _, table := range tables {
			k.phases = append(k.phases, readPhase(table, attackNames))
		}
		return k, file.Err()
	})
}

func readPhase(t *tomldoc.Table, attackNames []string) phase {
	t.Require("weak_points", "attacks")
	p := phase{
		attacks: readNames(t, "attacks", "attack", attackNames),
		armour:  t.Number("armour", 250, 0, 100_000),
		health:  t.Number("health", 800, 1, 100_000),
		damage:  t.Number("damage", 16, 1, 1000),
		windUp:  t.Number("wind_up", 1, minWindUp, 5),
		flight:  t.Number("flight", 1.1, sim.MinStrikeFlight, 5),
		beat:    t.Number("beat", plugins.DefaultBeat, plugins.MinBeat, 5),
		pause:   t.Number("pause", 1, 0, 30),
		open:    t.Number("open", 2.5, 1, 30),
	}
	for _, name := range readNames(t, "weak_points", "weak point", socketNames[:]) {
		at := socket(max(0, slices.Index(socketNames[:], name)))
		if slices.Contains(p.sockets, at) {
			t.Fail("weak_points", fmt.Errorf("%q is listed twice", name))
		}
		p.sockets = append(p.sockets, at)
	}
	t.RejectUnread()
	return p
}

// readNames reads a list of names in any letter case. If there are choices, each name must be one of them.
func readNames(t *tomldoc.Table, key, noun string, choices []string) (names []string) {
	for _, name := range t.Strings(key, nil) {
		name = strings.ToLower(strings.TrimSpace(name))
		if len(choices) > 0 && !slices.Contains(choices, name) {
			t.Fail(key, described.Unknown(noun, name, choices))
		}
		names = append(names, name)
	}
	if len(names) == 0 || len(names) > maxNames {
		t.Fail(key, fmt.Errorf("list from 1 to %d names in %q", maxNames, key))
	}
	return names
}
