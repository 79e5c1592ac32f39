package described

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/internal/base/suggest"
)

const (
	textMegabytes = 1 // the size limit of a description or a rule file
	weaponVersion = 1
	enemyVersion  = 1
)

// File is a TOML file that describes one thing. Read its keys through the table, and then return its Err.
type File struct {
	*tomldoc.Table
	Name string // the file's name, in lower case and without its extension

	files  fs.FS
	folder string
}

// Read calls a function for each TOML file in a folder, in the order of their names, and collects what it returns.
// It stops at the first error, and a missing folder is one. Newest is the latest version of your format, counting
// from 1: a file whose "version" key is higher is refused, and [tomldoc.Table.Version] tells the others apart.
func Read[T any](files fs.FS, folder string, newest int, read func(File) (T, error)) ([]T, error) {
	folder = assets.Find(files, folder)
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		return nil, err
	}
	// A kind is sent as its index in the list, which must not depend on how a file's name is capitalised.
	slices.SortFunc(entries, func(a, b fs.DirEntry) int {
		return strings.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name()))
	})
	var things []T
	for _, entry := range entries {
		name, ok := nameOf(entry)
		if !ok {
			continue
		}
		file := path.Join(folder, entry.Name())
		data, err := assets.Read(files, file, textMegabytes)
		if err != nil {
			return nil, err
		}
		t, err := tomldoc.Parse(assets.Where(files, file), data)
		if err != nil {
			return nil, err
		}
		t.Version(newest)
		thing, err := read(File{t, name, files, folder})
		if err != nil {
			return nil, err
		}
		things = append(things, thing)
	}
	return things, nil
}

// Unknown returns the error for a name that is not among those known, such as `unknown attack "wal" (did you mean
// "wall"?)`.
func Unknown(noun, name string, known []string) error { return suggest.Unknown(noun, name, known) }

// nameOf returns the name of the thing that a folder's entry describes, if it describes one.
func nameOf(entry fs.DirEntry) (name string, ok bool) {
	name, isTOML := strings.CutSuffix(strings.ToLower(entry.Name()), ".toml")
	return name, isTOML && !entry.IsDir() && name != "" && name[0] != '.' // Editors and archivers leave hidden files.
}

// find resolves a path in a description: relative to the description's folder, or else to the root of the content.
func (d File) find(name string) string {
	for _, from := range [...]string{d.folder, "."} {
		file := assets.Find(d.files, path.Join(from, strings.ReplaceAll(name, `\`, "/")))
		if _, err := fs.Stat(d.files, file); err == nil {
			return file
		}
	}
	return name
}

// Model loads the model file that the key "model" names, without the parts that the key "hide" lists. It returns nil
// if there is no such key, or on a failure, which Err then reports. The warnings name what the model lacks, such as a texture.
func (d File) Model() (m *model.Model, warnings []error) {
	file := d.String("model", "")
	hidden := d.Strings("hide", nil)
	if file == "" || d.Err() != nil {
		return nil, nil
	}
	loaded, err := modelfile.Load(d.files, d.find(file))
	if err != nil {
		d.Fail("model", err)
		return nil, nil
	}
	m, err = loaded.Model.Without(hidden...)
	if err != nil {
		d.Fail("hide", err)
		return nil, nil
	}
	if m.Still(nil).Bounds().Size().Len() == 0 {
		d.Fail("model", fmt.Errorf("%s has nothing to show", file))
		return nil, nil
	}
	return m, loaded.Warnings
}
