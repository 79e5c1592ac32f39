package content

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/adrg/xdg"

	"github.com/flinch-game/flinch/internal/content/pack"
)

var spellLibrary = Library{
	Layout:   pack.Layout{Folders: []string{"maps", "spells"}},
	IsScript: func(name string) bool { return strings.HasSuffix(name, ".spell") },
}

// install makes a data folder, with some files in its folder of mods.
func install(t *testing.T, files map[string]string) {
	t.Helper()
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	xdg.Reload()
	for name, text := range files {
		save(t, name, text)
	}
}

func save(t *testing.T, name, text string) {
	t.Helper()
	name = filepath.Join(UserFolder(), name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestInstalledModsAreDescribedAndOffUntilSwitchedOn(t *testing.T) {
	install(t, map[string]string{
		"Vampire Mod/spells/bite.spell": "", "pier/maps/pier.toml": "", "pier/pack.toml": "title = 'The pier'\nabout = 'A map'",
		"half.pack": "PK", "README.txt": "", ".hidden/maps/a.toml": "",
	})
	describe := func() (lines []string) {
		list, err := spellLibrary.List()
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range list {
			lines = append(lines, fmt.Sprintf("%s|%s|%s|%v|%v|%v", m.Name, m.Title, m.About, m.HasScripts, m.On, m.Err != nil))
		}
		return lines
	}
	want := []string{"half|half||false|false|true", "pier|The pier|A map|false|false|false", "vampire-mod|Vampire Mod||true|false|false"}
	if got := describe(); !slices.Equal(got, want) {
		t.Errorf("the library is %q", got)
	}
	if err := spellLibrary.Switch(Installed{Path: filepath.Join(UserFolder(), "Vampire Mod")}, true); err != nil {
		t.Fatal(err)
	}
	want[2] = "vampire-mod|Vampire Mod||true|true|false"
	if got := describe(); !slices.Equal(got, want) {
		t.Errorf("after a switch the library is %q", got)
	}
}

func TestSwitchesAreMergedWithThoseOfOtherGames(t *testing.T) {
	install(t, map[string]string{"../mods.toml": "version = 1\nON = ['gone', 'Off']\nlater = 7"})
	var games sync.WaitGroup
	for _, name := range []string{"a", "b", "c", "off"} {
		games.Go(func() {
			if err := spellLibrary.Switch(Installed{Path: name}, name != "off"); err != nil {
				t.Error(err)
			}
		})
	}
	games.Wait()
	on, data, err := readSwitches()
	if err != nil || !slices.Equal(on, []string{"a", "b", "c", "gone"}) || !strings.Contains(string(data), "later = 7") {
		t.Errorf("the file is %q, and the error %v", data, err)
	}
}

func TestABrokenOrNewerFileOfSwitchesIsLeftAlone(t *testing.T) {
	for _, text := range []string{"on = [", "version = 2\non = ['a']", "on = 3"} {
		install(t, map[string]string{"a/maps/a.toml": "", "../mods.toml": text})
		list, err := spellLibrary.List()
		if len(list) != 1 || list[0].On || err == nil || !strings.Contains(err.Error(), "mods.toml") {
			t.Fatalf("with %q the list is %v, and the error %v", text, list, err)
		}
		err = spellLibrary.Switch(list[0], true)
		if now, _ := os.ReadFile(switchesFile()); err == nil || string(now) != text {
			t.Errorf("%q has become %q, with the error %v", text, now, err)
		}
	}
}

func FuzzAnyFileOfSwitchesIsReadOrRefused(f *testing.F) {
	f.Add([]byte("version = 1\non = ['a', 'b.pack']"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := parseSwitches("mods.toml", data); err != nil && !strings.Contains(err.Error(), "mods.toml") {
			t.Errorf("the error %q does not name the file", err)
		}
	})
}

func TestAModSeesItsOwnFilesAndAnOverriddenScriptCountsAsChanged(t *testing.T) {
	install(t, map[string]string{"a/Spells/Main.spell": "a", "a/maps/m.toml": "a", "b/spells/main.spell": "b", "b/maps/m.toml": "b"})
	mods, err := OpenMods(spellLibrary.Layout, filepath.Join(UserFolder(), "a"), filepath.Join(UserFolder(), "b"))
	if err != nil {
		t.Fatal(err)
	}
	mods.IsScript = spellLibrary.IsScript
	files := mods.Over()
	expect := func(want ...string) {
		t.Helper()
		for i, mod := range mods.List() {
			if text, err := fs.ReadFile(mod, "spells/MAIN.spell"); string(text) != want[i] {
				t.Errorf("%s has %q (%v), want %q", mod.Name, text, err, want[i])
			}
		}
	}
	expect("a", "b")
	save(t, "a/Spells/Main.spell", "saved")
	save(t, "a/maps/m.toml", "saved")
	save(t, "a/Spells/new.spell", "")
	if changed, err := files.Refresh(); !slices.Equal(changed, []string{"spells/main.spell", "spells/new.spell"}) {
		t.Errorf("the changed files are %q (%v)", changed, err)
	}
	expect("saved", "b")
	if entries, _ := fs.ReadDir(mods.List()[0], "spells"); len(entries) != 2 {
		t.Errorf("the first mod lists %v", entries)
	}
}
