package assets

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/base/readlog"
	"github.com/flinch-game/flinch/internal/base/textfile"
)

//go:embed attacks campaign.toml enemies materials weapons
var files embed.FS

// Files returns the built-in materials, weapons, attacks and enemies, with a folder for each.
// A plugin should read the Content that the host gives it instead, which has the player's mods too.
func Files() fs.FS { return files }

// Folder returns a folder on disk as a file system. Nothing outside the folder can be opened
// through it, even by a symbolic link. [Where] gives its files their full paths.
func Folder(name string) fs.FS { return diskFS{name} }

type diskFS struct{ name string }

func (f diskFS) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(f.name)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := fs.Stat(root.FS(), name); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("not a plain file")} // opening a named pipe would block
	}
	readlog.Note(f.Where(name))
	return root.FS().Open(name)
}

func (f diskFS) Where(name string) string { return filepath.Join(f.name, name) }

// Where returns the name by which error messages should call a file, such as its path in a mod's folder.
// A file system supplies that with a method Where(name string) string. Without one, it is the name itself.
func Where(files fs.FS, name string) string {
	if known, ok := files.(interface{ Where(string) string }); ok {
		return known.Where(name)
	}
	return name
}

// Find returns a file's real name, given one that may be in another letter case or have Windows'
// slashes. If there is no such file, opening what it returns fails.
func Find(files fs.FS, name string) string {
	found := "."
	for part := range strings.SplitSeq(path.Clean(strings.ReplaceAll(name, `\`, "/")), "/") {
		if _, err := fs.Stat(files, path.Join(found, part)); err != nil {
			entries, _ := fs.ReadDir(files, found) // if it fails, so does Open
			if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) }); i >= 0 {
				part = entries[i].Name()
			}
		}
		found = path.Join(found, part)
	}
	return found
}

// Read returns the contents of a file, whose name is matched as by [Find].
// It refuses a file that is larger than the given megabytes. Its errors name the file.
func Read(files fs.FS, name string, megabytes int64) ([]byte, error) {
	name = Find(files, name)
	return textfile.ReadFrom(func() (fs.File, error) { return files.Open(name) }, Where(files, name), megabytes)
}
