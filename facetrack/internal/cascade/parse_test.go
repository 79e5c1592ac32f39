package cascade

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flinch-game/flinch/facetrack/internal/cascade/cascadetest"
)

func TestASoundCascadePassesTheCheck(t *testing.T) {
	if model, err := Parse([]byte(cascadetest.Tiny)); err != nil || model.Window != image.Pt(20, 20) {
		t.Errorf("got %v, %v", model, err)
	}
}

func TestACascadeCutShortAnywhereIsRefused(t *testing.T) {
	for length := range len(cascadetest.Tiny) - 1 {
		if _, err := Parse([]byte(cascadetest.Tiny[:length])); err == nil {
			t.Fatalf("passed with %d bytes", length)
		}
	}
}

func TestADamagedCascadeIsRefused(t *testing.T) {
	for damage, edit := range map[string][2]string{
		"another kind of file":       {"opencv_storage", "html"},
		"unknown features":           {"HAAR", "HOG"},
		"no window":                  {"<width>20", "<width>0"},
		"two windows":                {"<height>", "<width>9</width><height>"},
		"a feature that is missing":  {"-2 1 1.3", "-2 2 1.3"},
		"a leaf that is missing":     {"-1 -2", "-1 -3"},
		"too few leaves":             {"0.9 0.2", "0.9"},
		"a tree that loops":          {"-1 -2", "1 -2"},
		"a rectangle out of bounds":  {"2 7 16", "5 7 16"},
		"a tilted one out of bounds": {"8 4 3 6", "5 4 3 6"},
		"a number in octal":          {"<width>20", "<width>020"},
		"a word for a number":        {"4.3e-03", "NaN"},
		"a number in hexadecimal":    {"4.3e-03", "0x1p-8"},
		"a number with a plus":       {"4.3e-03", "+4.3e-03"},
		"a node with two parents":    {"0 1 0 4.3", "1 1 0 4.3"},
	} {
		if _, err := Parse([]byte(strings.ReplaceAll(cascadetest.Tiny, edit[0], edit[1]))); err == nil {
			t.Errorf("passed with %s", damage)
		}
	}
}

func TestTheFilesValuesAreRead(t *testing.T) {
	want := &Model{
		Window: image.Pt(20, 20),
		Stages: []Stage{{Threshold: 0.5, Trees: []Tree{{
			Nodes:  []Node{{Right: 1, Threshold: 4.3e-03}, {Left: -1, Right: -2, Feature: 1, Threshold: 1.3e-02}},
			Leaves: []float32{0.1, 0.9, 0.2},
		}}}},
		Features: []Feature{
			{Rects: []Rect{{2, 7, 16, 4, -1}, {2, 9, 16, 2, 2}}},
			{Rects: []Rect{{8, 4, 3, 6, -1}}, Tilted: true},
		},
	}
	for form, text := range map[string]string{
		"as it is":               cascadetest.Tiny,
		"with a byte order mark": "\ufeff" + cascadetest.Tiny,
		"with CRLF":              strings.ReplaceAll(cascadetest.Tiny, "\n", "\r\n"),
		"with a comment inside":  strings.Replace(cascadetest.Tiny, "0.1 0.9", "0.1<!-- two -->0.9", 1),
	} {
		got, err := Parse([]byte(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", form, err, diff)
		}
	}
}

func TestAFileThatCannotServeIsRefusedInOneLine(t *testing.T) {
	dir := t.TempDir()
	paths := []string{dir, filepath.Join(dir, "absent.xml")}
	for name, text := range map[string]string{
		"empty.xml": "",
		"cut.xml":   cascadetest.Tiny[:300],
		"deep.xml":  strings.Repeat("<a>", 100_000),
		"huge.xml":  "<!--" + strings.Repeat(" ", maxFileSize) + "-->" + cascadetest.Tiny,
	} {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, path)
	}
	for _, path := range paths {
		if _, err := Read(path); err == nil || !strings.HasPrefix(err.Error(), path) || strings.Contains(err.Error(), "\n") {
			t.Errorf("want one line about %s, got %v", path, err)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	path, err := Find()
	if err != nil {
		b.Skip(err)
	}
	for b.Loop() {
		if _, err := Read(path); err != nil {
			b.Fatal(err)
		}
	}
}
