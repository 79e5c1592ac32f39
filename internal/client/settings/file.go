package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/internal/base/atomicfile"
	"github.com/flinch-game/flinch/internal/base/textfile"
	"github.com/flinch-game/flinch/plugins"
)

const (
	formatVersion = 1
	maxMegabytes  = 1
)

// Load reads the settings from a file, which need not exist. If the file is
// broken, it reads what it can, and Save will leave the file alone.
func (s *Settings) Load(path string) error {
	file, _, err := s.open(path)
	if err == nil {
		s.read(file)
		err = file.Err()
	}
	if err != nil {
		return fmt.Errorf("%w; no settings are saved until the file is mended or removed", err)
	}
	s.path = path
	s.stored = s.entries()
	s.tried = s.entries()
	return nil
}

// Inherit takes the settings of the game that this one replaces, even those that could not be saved. The file supplies
// those of new plugins and actions. What is wrong with it has been said already.
func (s *Settings) Inherit(old *Settings) {
	if old.path != "" && s.Load(old.path) == nil && slices.Equal(old.stored, old.entries()) {
		return
	}
	var unsaved string
	for i, e := range old.entries() {
		if e != old.defaults[i] {
			unsaved = e.writeInto(unsaved)
		}
	}
	if file, err := tomldoc.Parse("settings", []byte(unsaved)); err == nil {
		s.read(file)
	}
}

func (s *Settings) open(path string) (file *tomldoc.Table, text string, err error) {
	data, err := textfile.Read(path, maxMegabytes)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = fmt.Appendf(nil, "version = %d\n%s", formatVersion, commented(s.defaults)), nil
	}
	if err == nil {
		file, err = tomldoc.Parse(path, data)
	}
	if err != nil {
		return nil, "", err
	}
	file.Version(formatVersion)
	return file, textfile.Decode(data), file.Err()
}

// read applies a file. It ignores the tables and actions of plugins that are not loaded.
func (s *Settings) read(file *tomldoc.Table) {
	file.Table("plugins")
	for _, section := range s.Sections {
		table := file
		for name := range strings.SplitSeq(section.Table, ".") {
			table = table.Table(name)
		}
		for _, setting := range section.Settings {
			readSetting(table, setting)
		}
		table.RejectUnread()
	}
	bindings := file.Table("bindings")
	chosen := bindings.Unread()
	for _, b := range s.Bindings {
		if controls, err := parseControls(bindings.Strings(b.Name, b.names())); err != nil {
			bindings.Fail(b.Name, err)
		} else if b.Name == "menu" && len(controls) == 0 {
			bindings.Fail(b.Name, errors.New(`"menu" needs a key or button`))
		} else {
			b.set(controls)
		}
	}
	s.yieldTakenKeys(chosen)
	s.unknownActions = bindings.Unread()
	file.RejectUnread()
}

func readSetting(t *tomldoc.Table, setting plugins.Setting) {
	switch s := setting.(type) {
	case plugins.Switch:
		*s.Value = t.Bool(s.Key, *s.Value)
	case plugins.Slider:
		*s.Value = t.Number(s.Key, *s.Value, s.Min, s.Max)
	case plugins.Choice:
		*s.Value = t.Choice(s.Key, *s.Value, s.Options)
	case plugins.Text:
		*s.Value = t.String(s.Key, *s.Value)
	}
}

// KeyOf returns a setting's key in the file, or "" for a button.
func KeyOf(setting plugins.Setting) string {
	key, _ := encodeSetting(setting)
	return key
}

// encodeSetting returns a setting's key, and its value in TOML. A button has neither.
func encodeSetting(setting plugins.Setting) (key, value string) {
	switch s := setting.(type) {
	case plugins.Switch:
		return s.Key, strconv.FormatBool(*s.Value)
	case plugins.Slider:
		return s.Key, strconv.FormatFloat(float64(*s.Value), 'f', -1, 32)
	case plugins.Choice:
		return s.Key, quote(*s.Value)
	case plugins.Text:
		return s.Key, quote(*s.Value)
	}
	return "", ""
}

func (b *Binding) names() []string {
	var names []string
	for _, c := range slices.Concat(b.Keys, b.Pad) {
		names = append(names, c.String())
	}
	return names
}

func (s *Settings) entries() []entry {
	var entries []entry
	for _, section := range s.Sections {
		for _, setting := range section.Settings {
			if key, value := encodeSetting(setting); value != "" {
				entries = append(entries, entry{section.Table, key, value})
			}
		}
	}
	for _, b := range s.Bindings {
		names := b.names()
		for i, name := range names {
			names[i] = quote(name)
		}
		entries = append(entries, entry{"bindings", b.Name, "[" + strings.Join(names, ", ") + "]"})
	}
	return entries
}

// Save writes what has changed since it was loaded or saved. All else in the file
// stays, comments included, even if it was edited meanwhile. What the player never
// changed is not written, so that it follows the defaults of later versions.
// After a failure it tries again, and reports again, with the next change.
func (s *Settings) Save() error {
	now := s.entries()
	if s.path == "" || slices.Equal(s.tried, now) {
		return nil
	}
	s.tried = now
	err := atomicfile.Update(s.path, func() error {
		_, text, err := s.open(s.path)
		if err != nil {
			return err
		}
		for i, e := range now {
			if e != s.stored[i] {
				text = e.writeInto(text)
			}
		}
		return replace(s.path, text)
	})
	if err != nil {
		return fmt.Errorf("the settings were not saved: %w", err)
	}
	s.stored = now
	return nil
}

// WriteTemplate writes the file if there is none, and adds a commented table for each new plugin, so that the player
// finds its keys there. It is best-effort: a file that was written by hand, or cannot take them, is left as it is.
func (s *Settings) WriteTemplate() {
	if s.path != "" {
		_ = atomicfile.Update(s.path, s.writeTemplate)
	}
}

func (s *Settings) writeTemplate() error {
	_, text, err := s.open(s.path)
	lacking := slices.DeleteFunc(slices.Clone(s.defaults), func(e entry) bool { return strings.Contains(strings.ToLower(text), e.table) })
	// The template of an earlier version has every table of the engine's but Access.
	byHand := slices.ContainsFunc(lacking, func(e entry) bool { return !strings.HasPrefix(e.table, "plugins.") && e.table != accessTable })
	if _, missing := os.Stat(s.path); err == nil && !byHand && (missing != nil || len(lacking) > 0) {
		return replace(s.path, strings.TrimRight(text, "\n")+"\n"+commented(lacking))
	}
	return err
}

// commented returns TOML tables in which each default is commented out.
func commented(defaults []entry) string {
	var text strings.Builder
	table := ""
	for _, e := range defaults {
		if e.table != table {
			table = e.table
			fmt.Fprintf(&text, "\n[%s]\n", table)
		}
		fmt.Fprintf(&text, "# %s = %s\n", e.key, e.value)
	}
	return text.String()
}

func replace(path, text string) error {
	if _, err := tomldoc.Parse(path, []byte(text)); err != nil {
		return fmt.Errorf("%s: a key cannot be added to a table that is written inline; give it a [heading]", path)
	}
	return atomicfile.Write(path, []byte(text))
}
