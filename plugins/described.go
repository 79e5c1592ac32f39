package plugins

import (
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/assets/tomldoc"
)

const textMegabytes = 1 // the most in a description or a rule file

// Description is a TOML file that describes one thing, such as a weapon.
type Description struct {
	*tomldoc.Table
	Name string // the file's, in lower case and without its extension

	files  fs.FS
	folder string
}

// ReadDescribed reads a thing from each TOML file in a folder. The files are of version 1.
func ReadDescribed[T any](files fs.FS, folder string, read func(Description) (T, error)) ([]T, error) {
	folder = assets.Find(files, folder)
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		return nil, err
	}
	var things []T
	for _, entry := range entries {
		name, isTOML := strings.CutSuffix(strings.ToLower(entry.Name()), ".toml")
		if !isTOML || entry.IsDir() || name == "" || name[0] == '.' { // editors and archivers leave hidden files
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
		t.Version(1)
		thing, err := read(Description{t, name, files, folder})
		if err != nil {
			return nil, err
		}
		things = append(things, thing)
	}
	return things, nil
}

// Colour returns a key's colour, or the fallback.
func (d Description) Colour(key string, fallback colour.RGBA) colour.RGBA {
	digits := strings.TrimPrefix(strings.TrimSpace(d.String(key, fmt.Sprintf("%06x", uint32(fallback>>8)))), "#")
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		d.Fail(key, fmt.Errorf(`%q must be six hexadecimal digits, such as "#3c78d8"`, key))
	}
	return colour.RGBA(rgb<<8 | 0xff)
}

// find returns the file that a description names: the one beside it, or else the one that far from the top.
func (d Description) find(name string) string {
	for _, from := range [...]string{d.folder, "."} {
		file := assets.Find(d.files, path.Join(from, strings.ReplaceAll(name, `\`, "/")))
		if _, err := fs.Stat(d.files, file); err == nil {
			return file
		}
	}
	return name
}

// Model returns the model that the key "model" names, if any, without what "hide" lists.
func (d Description) Model() (*model.Model, []error) {
	file, hidden := d.String("model", ""), d.Strings("hide", nil)
	if file == "" || d.Err() != nil {
		return nil, nil
	}
	loaded, err := modelfile.Load(d.files, d.find(file))
	if err != nil {
		d.Fail("model", err)
		return nil, nil
	}
	m, err := loaded.Model.Without(hidden...)
	if err != nil {
		d.Fail("hide", err)
		return nil, nil
	}
	if m.Still(nil).Bounds().Size().Len() == 0 {
		d.Fail("model", fmt.Errorf("%s has nothing to show", file))
		return nil, nil
	}
	return m, loaded.Doubts
}
