package cascade

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTheCascadeIsFoundUnderEachKindOfPrefix(t *testing.T) {
	for _, test := range []struct{ variable, value, data string }{
		{"CONDA_PREFIX", ".", "share/opencv4"},
		{"CONDA_PREFIX", ".", "share/opencv5"},
		{"CONDA_PREFIX", ".", "Library/etc"},
		{"HOMEBREW_PREFIX", ".", "share/opencv4"},
		{"HOMEBREW_PREFIX", ".", "opt/opencv@4/share/opencv4"},
		{"OPENCV_DIR", "build/x64/vc16", "build/etc"},
	} {
		root := t.TempDir()
		want := filepath.Join(root, test.data, "haarcascades", frontalName)
		if err := os.MkdirAll(filepath.Dir(want), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(want, nil, 0o666); err != nil {
			t.Fatal(err)
		}
		for _, variable := range []string{"OPENCV_DIR", "CONDA_PREFIX", "HOMEBREW_PREFIX"} {
			t.Setenv(variable, "")
		}
		t.Setenv(test.variable, filepath.Join(root, test.value))
		if got, err := find(installFolders(installPrefixes())); got != want {
			t.Errorf("%+v: got %q, %v", test, got, err)
		}
	}
	if _, err := find(installFolders([]string{t.TempDir()})); err == nil || !strings.Contains(err.Error(), "opencv-data") {
		t.Errorf("with none installed: %v", err)
	}
}

func touch(t *testing.T, path string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEachBetterPlaceOrCascadeTakesOver(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOMODCACHE", filepath.Join(root, "mod"))
	program := touch(t, filepath.Join(root, "app/bin/flinch"))
	link := filepath.Join(root, "flinch")
	if os.Symlink(program, link) == nil { // Windows may not allow it.
		program = link
	}
	prefixes := []string{filepath.Join(root, "first"), filepath.Join(root, "second")}
	for _, place := range []string{
		"mod/gocv.io/x/gocv@v0.25.0/data/" + fallbackName,
		"first/share/opencv4/haarcascades/" + fallbackName,
		"app/share/flinch/cascades/" + fallbackName,
		"app/bin/cascades/" + fallbackName,
		"second/share/opencv4/haarcascades/" + frontalName,
		"app/bin/cascades/" + frontalName,
	} {
		want := touch(t, filepath.Join(root, place))
		if got, err := find(slices.Concat(programFolders(program), installFolders(prefixes), moduleFolders())); got != want {
			t.Errorf("got %q, %v, want %q", got, err, want)
		}
	}
}

func TestTheModuleCacheIsWhereTheGoCommandHasIt(t *testing.T) {
	root := t.TempDir()
	saved := filepath.Join(root, "env")
	t.Setenv("GOENV", saved)
	t.Setenv("GOMODCACHE", "")
	t.Setenv("GOPATH", root+string(filepath.ListSeparator)+"other")
	if got, want := moduleCache(), filepath.Join(root, "pkg", "mod"); got != want {
		t.Errorf("from GOPATH: got %q, want %q", got, want)
	}
	if err := os.WriteFile(saved, []byte("GOFLAGS=-v\nGOMODCACHE="+root+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if got := moduleCache(); got != root {
		t.Errorf("as saved: got %q, want %q", got, root)
	}
}
