package enemies

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

const folder = "enemies"

// addFileKinds adds the kinds that files describe.
func (s *system) addFileKinds() error {
	filed, err := described.EnemyKinds(s.rules.Content, folder)
	if err != nil {
		return err
	}
	for _, e := range filed {
		if err := s.add(e, s.fileOf(e)); err != nil {
			return s.inFile(e, err)
		}
	}
	s.fileKinds = len(filed)
	return nil
}

// checkFileKinds checks the attacks of the kinds that files describe, once every plugin has added its own.
func (s *system) checkFileKinds() error {
	known := s.attackNames()
	for _, k := range s.kinds[:s.fileKinds] {
		if err := checkFileAttacks(s.rules.Content, k.EnemyKind, known); err != nil {
			return err
		}
	}
	return nil
}

// checkFileAttacks checks the attacks of a kind that a file describes. Its error names the line.
func checkFileAttacks(files fs.FS, e plugins.EnemyKind, known []string) error {
	const maxMegabytes = 1
	unknown := checkAttackNames(e, known)
	if unknown == nil {
		return nil
	}
	file := assets.Find(files, path.Join(folder, e.Name+".toml"))
	data, err := assets.Read(files, file, maxMegabytes)
	if err != nil {
		return err
	}
	table, err := tomldoc.Parse(assets.Where(files, file), data)
	if err != nil {
		return err
	}
	return fmt.Errorf("%s: %w", table.Where("attacks"), unknown)
}

// inFile prefixes an error with the name of the file that describes a kind.
func (s *system) inFile(e plugins.EnemyKind, err error) error {
	return fmt.Errorf("%s: %w", s.fileOf(e), err)
}

func (s *system) fileOf(e plugins.EnemyKind) string {
	files := s.rules.Content
	return assets.Where(files, assets.Find(files, path.Join(folder, e.Name+".toml")))
}

// reload hot-reloads the kinds from their files, provided that all of those are valid.
func (s *system) reload(changed []string) error {
	if !slices.ContainsFunc(changed, func(name string) bool {
		name = strings.ToLower(name)
		return strings.HasPrefix(name, folder+"/") || path.Ext(name) == ".fcl" || modelfile.Supported(name)
	}) {
		return nil
	}
	filed, err := described.EnemyKinds(s.rules.Content, folder)
	if err != nil {
		return err
	}
	kinds := slices.Clone(s.kinds)
	var news error
	for _, e := range filed {
		k, err := newKind(e)
		if err != nil {
			return s.inFile(e, err)
		}
		if err := checkFileAttacks(s.rules.Content, e, s.attackNames()); err != nil {
			return err
		}
		if i := slices.IndexFunc(kinds[:s.fileKinds], func(old kind) bool { return old.Name == k.Name }); i >= 0 {
			kinds[i] = k
		} else {
			news = fmt.Errorf("enemy kind %q is new: restart the game to meet it", k.Name)
		}
	}
	for _, old := range kinds[:s.fileKinds] {
		if !slices.ContainsFunc(filed, func(e plugins.EnemyKind) bool { return e.Name == old.Name }) {
			news = fmt.Errorf("enemy kind %q has lost its file: restart the game to be rid of it", old.Name)
		}
	}
	s.kinds = kinds
	s.revision++
	return news
}

// applyKinds updates a match's robots after their kinds were reloaded. Each keeps its share of its health.
func (s *system) applyKinds(w *sim.World) {
	for e, m := range s.brains.All(w) {
		k := &s.kinds[m.Kind]
		body := sim.Bodies.Get(w, e)
		health := sim.Healths.Get(w, e)
		s.fitShield(w, e, k)
		body.Speed, body.Stature = k.Speed, k.Stature
		*health = sim.Health{Now: health.Now * (k.Health / health.Max), Max: k.Health}
		*sim.Figures.Get(w, e) = k.rig.figure(standingAt(*sim.Places.Get(w, e)))
	}
}
