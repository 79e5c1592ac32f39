package content

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"
	"github.com/pelletier/go-toml/v2"

	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/internal/base/atomicfile"
	"github.com/flinch-game/flinch/internal/base/textfile"
	"github.com/flinch-game/flinch/internal/content/pack"
)

const (
	switchesVersion      = 1
	maxSwitchesMegabytes = 1
)

// UserFolder returns the folder in which the user installs mods.
func UserFolder() string { return filepath.Join(xdg.DataHome, "flinch", "mods") }

// Library is the mods that are installed in [UserFolder]. Which of them are switched on is kept in mods.toml, beside
// that folder.
type Library struct {
	Layout   pack.Layout
	IsScript func(name string) bool // as in [Mods]
}

// Installed describes a mod of the library.
type Installed struct {
	Path         string // of its folder or pack
	Name         string // as in [Mod]
	Title, About string // The title is never empty. Both are the author's text, and may have any characters.
	HasScripts   bool
	On           bool
	Err          error // why it cannot be opened
}

// List describes every installed mod, in the order of their file names. If the switches cannot be read, it returns the
// mods, all off, as well as an error.
func (l Library) List() ([]Installed, error) { return l.list(false) }

// SwitchedOn is List for only the mods that are on. It opens no others.
func (l Library) SwitchedOn() ([]Installed, error) { return l.list(true) }

func (l Library) list(onlyOn bool) (list []Installed, err error) {
	entries, err := os.ReadDir(UserFolder())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	on, _, switchesErr := readSwitches()
	for _, entry := range entries {
		path := filepath.Join(UserFolder(), entry.Name())
		isOn := slices.ContainsFunc(on, isFile(entry.Name()))
		if (isOn || !onlyOn) && isMod(path) {
			mod := l.Describe(path)
			mod.On = isOn
			list = append(list, mod)
		}
	}
	slices.SortStableFunc(list, func(a, b Installed) int { return strings.Compare(pack.Key(a.Path), pack.Key(b.Path)) })
	return list, cmp.Or(err, switchesErr)
}

// isMod reports whether an entry of the user's folder is meant as a mod, and is not a note or a hidden file.
func isMod(path string) bool {
	info, err := os.Stat(path)
	return !pack.IsJunk(filepath.Base(path)) && (pack.HasExtension(path) || err == nil && info.IsDir())
}

// Describe opens a folder or a pack, which need not be installed, and describes it as switched off.
func (l Library) Describe(path string) Installed {
	file := filepath.Base(path)
	described := Installed{Path: path, Name: pack.NameFor(file), Title: pack.TrimExtension(file)}
	mod, _, err := openMod(path, l.Layout)
	if err != nil {
		described.Err = err
		return described
	}
	defer mod.close()
	described.Name = mod.Name
	described.Title = cmp.Or(strings.TrimSpace(mod.Title), described.Title)
	described.About = mod.About
	described.HasScripts = l.IsScript != nil && mod.Has(l.IsScript)
	return described
}

// Switch switches a mod on or off. It changes the file as that now is, so whatever another game has saved meanwhile
// stays. A file that is broken or from a newer game is left alone.
func (Library) Switch(mod Installed, on bool) error {
	err := atomicfile.Update(switchesFile(), func() error { return writeSwitch(filepath.Base(mod.Path), on) })
	if err != nil {
		return fmt.Errorf("your choice of mods was not saved: %w", err)
	}
	return nil
}

func switchesFile() string { return UserFolder() + ".toml" }

func isFile(name string) func(string) bool {
	return func(other string) bool { return pack.Key(other) == pack.Key(name) }
}

// readSwitches returns the file names of the mods that are on, and the whole file.
func readSwitches() (on []string, data []byte, err error) {
	data, err = textfile.Read(switchesFile(), maxSwitchesMegabytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	}
	if err == nil {
		on, err = parseSwitches(switchesFile(), data)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%w; installed mods are off until the file is mended or removed", err)
	}
	return on, data, nil
}

func parseSwitches(name string, data []byte) (on []string, err error) {
	file, err := tomldoc.Parse(name, data)
	if err != nil {
		return nil, err
	}
	file.Version(switchesVersion)
	on = file.Strings("on", nil)
	return on, file.Err()
}

func writeSwitch(name string, isOn bool) error {
	on, data, err := readSwitches()
	if err != nil {
		return err
	}
	on = slices.DeleteFunc(on, isFile(name))
	if isOn {
		on = append(on, name)
	}
	slices.Sort(on)

	file := map[string]any{}
	if err := toml.Unmarshal([]byte(textfile.Decode(data)), &file); err != nil {
		return fmt.Errorf("%s: %w", switchesFile(), err)
	}
	maps.DeleteFunc(file, func(key string, _ any) bool { return strings.EqualFold(key, "on") || strings.EqualFold(key, "version") })
	file["version"] = switchesVersion
	file["on"] = on
	data, err = toml.Marshal(file)
	if err == nil {
		_, err = parseSwitches(switchesFile(), data) // A name that is not UTF-8 would spoil the file.
	}
	if err != nil {
		return err
	}
	return atomicfile.Write(switchesFile(), data)
}
