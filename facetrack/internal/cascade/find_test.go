package cascade

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheCascadeIsFoundUnderEachKindOfPrefix(t *testing.T) {
	for _, test := range []struct{ variable, value, data string }{
		{"CONDA_PREFIX", ".", "share/opencv4"},
		{"CONDA_PREFIX", ".", "Library/etc"},
		{"HOMEBREW_PREFIX", ".", "share/opencv4"},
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
