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

	"github.com/flinch-game/flinch/internal/textfile"
)

//go:embed campaign.toml enemies materials weapons
var files embed.FS

// Files returns the built-in content that is kept as text, with a folder for each kind of file.
func Files() fs.FS { return files }

// Folder returns a folder on disk, whose files [Where] calls by their paths there. No name leads out of it, even by a link.
func Folder(name string) fs.FS { return onDisk{name} }

type onDisk struct{ name string }

func (f onDisk) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(f.name)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := fs.Stat(root.FS(), name); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("not a plain file")} // a pipe would never open
	}
	return root.FS().Open(name)
}

func (f onDisk) Where(name string) string { return filepath.Join(f.name, name) }

// Where returns the name by which messages call a file. A file system with a method Where decides that.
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

// Read returns the file that [Find] finds, and refuses one of more than some megabytes. Its errors name the file.
func Read(files fs.FS, name string, megabytes int64) ([]byte, error) {
	name = Find(files, name)
	return textfile.ReadFrom(func() (fs.File, error) { return files.Open(name) }, Where(files, name), megabytes)
}
