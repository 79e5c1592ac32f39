package screenshots

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestPicturesOfOneMomentEachGetAFileAndTooManyAreRefused(t *testing.T) {
	s, moment := New(filepath.Join(t.TempDir(), "new", "folder")), time.Now()
	for n := range maxPending + 1 {
		if err := s.Add(image.NewRGBA(image.Rect(0, 0, 1+n, 1)), moment); (err == nil) != (n < maxPending) {
			t.Errorf("picture %d: %v", n, err)
		}
	}
	widths := map[int]bool{}
	s.Collect(true, func(r Result) {
		data, _ := os.ReadFile(r.File)
		config, err := png.DecodeConfig(strings.NewReader(string(data)))
		if r.Err != nil || err != nil {
			t.Error(r, err)
		}
		widths[config.Width] = true
	})
	if len(widths) != maxPending {
		t.Errorf("the files hold only %v", widths)
	}
}

func TestAFolderThatCannotBeMadeIsNamed(t *testing.T) {
	obstacle := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(obstacle, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s := New(filepath.Join(obstacle, "Flinch"))
	err := s.Add(image.NewRGBA(image.Rect(0, 0, 1, 1)), time.Now())
	s.Collect(true, func(r Result) { err = r.Err })
	if err == nil || !strings.Contains(err.Error(), obstacle) {
		t.Errorf("got %v", err)
	}
}
