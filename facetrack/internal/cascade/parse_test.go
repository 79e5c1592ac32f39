package cascade

import (
	"image"
	"strings"
	"testing"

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
	} {
		if _, err := Parse([]byte(strings.ReplaceAll(cascadetest.Tiny, edit[0], edit[1]))); err == nil {
			t.Errorf("passed with %s", damage)
		}
	}
}
