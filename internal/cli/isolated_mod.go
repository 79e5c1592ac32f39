package cli

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/plugins"
)

// isolatedMod is a file system of a mod over the game's content, in which one of the mod's files is alone in its
// folder. The mod's other files of that kind, and its other TOML files, are hidden.
type isolatedMod struct {
	mod, game fs.FS
	kind      plugins.ContentKind
	name      string // the file's path in the mod

	// The rules read every file that they see, so they get these two as well.
	text           string // the file's, in lower case; of the folders that its kind refers to, only what it names is seen
	keepsGameFiles bool   // whether the game's own files of the kind are seen, since other files name them
}

func (s isolatedMod) hides(name string) bool {
	if slices.Contains(s.kind.RefersTo, strings.ToLower(path.Dir(name))) {
		return !s.mayName(name)
	}
	return !strings.EqualFold(name, s.name) && (s.kind.Matches(name) || strings.EqualFold(path.Ext(name), ".toml"))
}

// mayName reports whether the inspected file may name another. It does if it has that file's stem as a word.
func (s isolatedMod) mayName(file string) bool {
	stem := strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	word := regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(strings.ToValidUTF8(stem, "")) + `($|\W)`)
	return s.text == "" || word.MatchString(s.text)
}

// source returns the file system that supplies a file, and the spelling of its name there.
func (s isolatedMod) source(name string) (fs.FS, string) {
	own := assets.Find(s.mod, name)
	if _, err := fs.Stat(s.mod, own); errors.Is(err, fs.ErrNotExist) || s.hides(name) {
		return s.game, name
	}
	return s.mod, own
}

func (s isolatedMod) Open(name string) (fs.File, error) {
	files, name := s.source(name)
	return files.Open(name)
}

func (s isolatedMod) Where(name string) string { return assets.Where(s.source(name)) }

func (s isolatedMod) ReadDir(name string) ([]fs.DirEntry, error) {
	own, ownErr := fs.ReadDir(s.mod, assets.Find(s.mod, name))
	own = slices.DeleteFunc(own, func(e fs.DirEntry) bool { return s.hides(path.Join(name, e.Name())) })
	below, err := fs.ReadDir(s.game, name)
	if err != nil || strings.EqualFold(name, s.kind.Folder) && !s.keepsGameFiles {
		return own, ownErr
	}
	below = slices.DeleteFunc(below, func(e fs.DirEntry) bool {
		return slices.ContainsFunc(own, func(replacement fs.DirEntry) bool { return strings.EqualFold(replacement.Name(), e.Name()) })
	})
	return append(own, below...), nil
}
