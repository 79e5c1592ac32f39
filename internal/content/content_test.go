package content

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/flinch-game/flinch/internal/content/pack"
)

var builtIn = fstest.MapFS{"materials/a.toml": {Data: []byte("built in")}, "materials/b.toml": {Data: []byte("built in")}, "maps/yard.toml": {}}

var layout = pack.Layout{Folders: []string{"maps", "materials", "models", "sounds", "textures"}}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, folder, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
	must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
}

// folderOf makes a mod whose files all hold one text, as does packOf.
func folderOf(t *testing.T, text string, names ...string) string {
	folder := t.TempDir()
	for _, name := range names {
		write(t, folder, name, text)
	}
	return folder
}

func packOf(t testing.TB, text string, names ...string) string {
	file, err := os.Create(filepath.Join(t.TempDir(), "my mod.pack"))
	must(t, err)
	defer file.Close()
	w := zip.NewWriter(file)
	for _, name := range names {
		to, _ := w.CreateHeader(&zip.FileHeader{Name: name})
		fmt.Fprint(to, text)
	}
	must(t, w.Close())
	return file.Name()
}

func open(t *testing.T, mods ...string) *Files {
	t.Helper()
	m, err := OpenMods(layout, mods...)
	must(t, err)
	t.Cleanup(m.Close)
	return m.Over(builtIn)
}

func TestFoldersLieOverPacksOverWhatIsBuiltInInAnyLetterCase(t *testing.T) {
	folder := folderOf(t, "folder", "Materials/C.toml")
	f := open(t, folder, packOf(t, "first", "materials/b.toml", "materials/d.toml"), packOf(t, "second", "top/MATERIALS/c.toml", "top/MATERIALS/D.toml"))
	for name, want := range map[string]string{"A": "built in", "b": "first", "c": "folder", "d": "second"} {
		if got, err := fs.ReadFile(f, "materials/"+name+".toml"); string(got) != want {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, want)
		}
	}
	if got := f.Where("materials/c.toml"); got != filepath.Join(folder, "Materials", "C.toml") || len(f.Warnings()) > 0 {
		t.Errorf("got %s, and %v", got, f.Warnings())
	}
	must(t, fstest.TestFS(f, "Materials/a.toml", "Materials/C.toml", "maps/yard.toml"))
}

func TestAMapOrASoundHidesEarlierOnesOfItsNameInAnyFormat(t *testing.T) {
	f := open(t, folderOf(t, "", "sounds/shot.1.wav", "sounds/step.wav"), folderOf(t, "", "sounds/shot.ogg", "sounds/shot.2.ogg", "maps/yard.map"))
	got, _ := fs.Glob(f, "[sm][oa][up]*/*")
	if want := []string{"maps/yard.map", "sounds/shot.2.ogg", "sounds/shot.ogg", "sounds/step.wav"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNoLinkLeadsOutOfAFolder(t *testing.T) {
	outside, mod := folderOf(t, "secret", "x"), folderOf(t, "own", "maps/own", "maps/later")
	for link, target := range map[string]string{"out": filepath.Join(outside, "x"), "up": "../..", "in": "own", "loop": "."} {
		if err := os.Symlink(target, filepath.Join(mod, "maps", link)); err != nil {
			t.Skip(err)
		}
	}
	f := open(t, mod)
	must(t, os.Remove(filepath.Join(mod, "maps/later")))
	must(t, os.Symlink(filepath.Join(outside, "x"), filepath.Join(mod, "maps/later")))
	for _, name := range []string{"maps/out", "maps/later", "maps/up", "../x"} {
		if _, err := f.Open(name); err == nil {
			t.Errorf("%s opens", name)
		}
	}
	if got, _ := fs.ReadFile(f, "maps/in"); string(got) != "own" || len(f.Warnings()) != 2 {
		t.Errorf("got %q, and %v", got, f.Warnings())
	}
}

func TestAModThatSuppliesNothingKnownIsWarnedOfOnce(t *testing.T) {
	mod := folderOf(t, "", "brick.toml", "matrials/brick.toml")
	if warnings := open(t, mod).Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0].Error(), mod) {
		t.Errorf("got %v", warnings)
	}
}

func TestSavesByRenameAndInNewFoldersAreNoticed(t *testing.T) {
	mod := folderOf(t, "old", "materials/A.toml", "materials/b.toml", "materials/c.toml")
	f := open(t, mod)
	w, err := Watch(mod)
	must(t, err)
	defer w.Close()
	expect := func(want ...string) {
		t.Helper()
		ticker, now := time.NewTicker(time.Millisecond), time.Now()
		defer ticker.Stop()
		for ticks := 0; len(w.Poll(now)) == 0; now = now.Add(debounceTime / 10) {
			<-ticker.C
			if ticks > 60_000 {
				t.Fatal("no save was noticed")
			}
			ticks++
		}
		if got, err := f.Refresh(); !slices.Equal(got, want) {
			t.Fatalf("got %q and %v, want %q", got, err, want)
		}
	}
	write(t, mod, "materials/.A.toml.swp", "new")
	must(t, os.Rename(filepath.Join(mod, "materials/.A.toml.swp"), filepath.Join(mod, "materials/A.toml")))
	must(t, os.Remove(filepath.Join(mod, "materials/b.toml")))
	expect("materials/a.toml", "materials/b.toml")
	if got, _ := fs.ReadFile(f, "materials/b.toml"); string(got) != "built in" {
		t.Errorf("got %q", got)
	}
	write(t, mod, "models/cat/cat.obj", "one")
	expect("models/cat/cat.obj")
	write(t, mod, "models/cat/cat.obj", "another")
	expect("models/cat/cat.obj")
}

func BenchmarkOpeningAPackOf50000Files(b *testing.B) {
	names := make([]string, 50_000)
	for i := range names {
		names[i] = fmt.Sprintf("textures/Set %d/Picture %d.png", i/100, i)
	}
	mod := packOf(b, "text", names...)
	for b.Loop() {
		m, err := OpenMods(layout, mod)
		must(b, err)
		f := m.Over(builtIn)
		_, err = fs.ReadFile(f, "textures/set 499/picture 49999.png")
		must(b, err)
		f.Close()
	}
}
