package campaign

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"
	"github.com/pelletier/go-toml/v2"

	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/internal/base/atomicfile"
	"github.com/flinch-game/flinch/internal/base/textfile"
	"github.com/flinch-game/flinch/internal/match"
)

const progressVersion = 1

// ProgressFile returns where the player's progress is kept.
func ProgressFile() string { return filepath.Join(xdg.DataHome, "flinch", "progress.toml") }

// LoadProgress reads a file, which need not exist. If that is broken or from a newer
// game, it returns what it could read as well as an error, and Save leaves the file alone.
func LoadProgress(path string) (*Progress, error) {
	p := NewProgress()
	p.path = path
	if _, err := p.mergeFile(); err != nil {
		p.updater.Failing = true
		return p, fmt.Errorf("%w; no progress is saved until the file is mended or removed", err)
	}
	return p, nil
}

// Save adds the progress to the file as that now is, so whatever else it holds stays, and so does what
// another game has saved meanwhile. Of failures in a row it reports the first, and the next call tries again.
func (p *Progress) Save() error {
	if err := p.updater.Update(p.path, p.save); err != nil {
		return fmt.Errorf("your progress was not saved: %w", err)
	}
	return nil
}

func (p *Progress) save() error {
	data, err := p.mergeFile()
	if err != nil {
		return err
	}
	data, err = p.writeOver(data)
	if err != nil {
		return fmt.Errorf("%s: %w", p.path, err)
	}
	err = atomicfile.Write(p.path, data)
	p.moved = p.moved && err != nil
	return err
}

// mergeFile takes from the file whatever is better than the progress in memory, and returns the file's contents.
func (p *Progress) mergeFile() ([]byte, error) {
	data, err := textfile.Read(p.path, MaxMegabytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return data, p.read(data)
}

func (p *Progress) read(data []byte) error {
	file, err := tomldoc.Parse(p.path, data)
	if err != nil {
		return err
	}
	file.Version(progressVersion)
	if file.Err() != nil {
		return file.Err()
	}
	if latest := file.String("latest", ""); !p.moved {
		p.latest = strings.ToLower(latest)
	}
	played := file.Table("maps")
	for _, name := range played.Unread() {
		t := played.Table(name)
		p.raise(strings.ToLower(name), Status(strings.ToLower(t.String("chapter", ""))))
		for _, difficulty := range match.Difficulties {
			p.Record(name, difficulty, readScore(t.Table(difficulty)))
		}
	}
	return file.Err()
}

func readScore(t *tomldoc.Table) (s Score) {
	for _, fields := range []map[string]*int{s.fields(), s.optionalFields()} {
		for key, figure := range fields {
			*figure = t.Integer(key, 0, 0, maxScoreField)
		}
	}
	// An unknown medal counts as none, as it may be a later game's.
	s.Medal = Medal(max(0, slices.Index(medalNames, strings.ToLower(t.String("medal", "")))))
	return s
}

// writeOver returns a file with the progress put into it.
func (p *Progress) writeOver(data []byte) ([]byte, error) {
	file := table{}
	if err := toml.Unmarshal([]byte(textfile.Decode(data)), &file); err != nil {
		return nil, err
	}
	file.set("version", progressVersion)
	if p.moved {
		file.set("latest", p.latest)
	}
	for name, status := range p.chapters {
		file.under("maps").under(name).set("chapter", status)
	}
	for at, score := range p.bests {
		file.under("maps").under(at.mapName).under(at.difficulty).setScore(score)
	}
	return toml.Marshal(file)
}

// table is a part of a TOML file, whose keys may be in any letter case.
type table map[string]any

func (t table) spelling(key string) string {
	for spelt := range t {
		if strings.EqualFold(spelt, key) {
			return spelt
		}
	}
	return key
}

func (t table) set(key string, value any) { t[t.spelling(key)] = value }

func (t table) setScore(s Score) {
	for key, figure := range s.fields() {
		t.set(key, min(*figure, maxScoreField))
	}
	for key, figure := range s.optionalFields() {
		delete(t, t.spelling(key))
		if *figure > 0 {
			t.set(key, min(*figure, maxScoreField))
		}
	}
	if s.Medal != NoMedal {
		t.set("medal", s.Medal.String())
	}
}

func (t table) under(key string) table {
	inner, found := t[t.spelling(key)].(map[string]any)
	if !found {
		inner = map[string]any{}
		t.set(key, inner)
	}
	return inner
}
