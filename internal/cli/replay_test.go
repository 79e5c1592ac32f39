package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRecordingChangesNoMatchAndInspectDescribesItEvenCutOff(t *testing.T) {
	type report struct {
		Kind, Map               string
		Version, Ticks, Players int
		Seconds                 float64
		CutOff                  bool `json:"cut_off"`
	}
	name := filepath.Join(t.TempDir(), "any name.bin")
	if plain, recorded := flinchJSON[match](t, "sim", "plaza", "--ticks", "150"), flinchJSON[match](t, "sim", "plaza", "--ticks", "150", "--record", name); plain != recorded {
		t.Errorf("%+v is %+v when recorded", plain, recorded)
	}
	if r := flinchJSON[report](t, "inspect", name); r != (report{"replay", "plaza", 1, 150, 1, 2.5, false}) {
		t.Errorf("it is %+v", r)
	}
	data, _ := os.ReadFile(name)
	if err := os.WriteFile(name, data[:len(data)-50], 0o666); err != nil {
		t.Fatal(err)
	}
	if r := flinchJSON[report](t, "inspect", name); r.Ticks != 120 || !r.CutOff {
		t.Errorf("cut off, it is %+v", r)
	}
	if _, stderr, status := flinch(t, "sim", "plaza", "--record", filepath.Join(name, "x")); status != 1 || !strings.Contains(stderr, "--record "+name) {
		t.Errorf("a path that cannot be written gives %d and %q", status, stderr)
	}
}
