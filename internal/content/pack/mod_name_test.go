package pack

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCopiesOfAModHaveOneName(t *testing.T) {
	for want, files := range map[string][]string{
		"vampire-mod": {"Vampire Mod", "vampire-mod.pack", "vampire-mod (1).pack", "VAMPIRE  MOD!(12).ZIP"},
		"cafe":        {"Café", "Cafe\u0301.pack"},
		"mod-3d":      {"3D"},
		"my_mod-v1-2": {"my_mod v1.2"},
		"mod":         {"", "???"},
	} {
		for _, file := range files {
			if got := NameFor(file); got != want {
				t.Errorf("%q is named %q, want %q", file, got, want)
			}
		}
	}
}

func TestNamesInOtherAlphabetsAndLongNamesStayDistinct(t *testing.T) {
	long := strings.Repeat("a", 60)
	for _, pair := range [][2]string{{"Вампир", "Зомби"}, {long + "b", long + "c"}} {
		if a, b := NameFor(pair[0]), NameFor(pair[1]); a == b || a != NameFor(pair[0]+" (2).pack") {
			t.Errorf("%q are named %q and %q", pair, a, b)
		}
	}
}

func FuzzAnyFileGivesAValidName(f *testing.F) {
	for _, seed := range []string{"Vampire Mod", "_x", "9 (1).zip", "\xff", "吸血鬼", strings.Repeat("é-", 50)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		if name := NameFor(file); name == "" || checkModName(name) != nil {
			t.Errorf("%q is named %q", file, name)
		}
	})
}

func TestAPackIsGivenANameUnlessItsManifestHasOne(t *testing.T) {
	layout := Layout{Folders: []string{"maps"}}
	for manifest, want := range map[string]Manifest{
		"":                                {Version: 1, Name: "vampire-mod", Title: "Vampire Mod"},
		"\ufefftitle = 'Fangs'\r\n":       {Version: 1, Name: "vampire-mod", Title: "Fangs"},
		"title = 'Fangs'\nNAME = 'fangs'": {Version: 1, Name: "fangs", Title: "Fangs"},
	} {
		folder := t.TempDir()
		files := map[string]string{"notes.txt": "notes"}
		if manifest != "" {
			files[ManifestName] = manifest
		}
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		loose, _, _ := Scan(folder, layout)
		name := filepath.Join(t.TempDir(), "other.pack")
		if err := Create(t.Context(), name, "Vampire Mod", loose, layout, Options{ModName: "vampire-mod"}); err != nil {
			t.Fatal(err)
		}
		p, err := Open(name, layout)
		if err != nil {
			t.Fatal(err)
		}
		p.Close()
		if p.Manifest != want {
			t.Errorf("with the manifest %q the pack has %+v, want %+v", manifest, p.Manifest, want)
		}
	}
}
