package opencv

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// tinyCascade has one tree of two nodes, and an upright and a tilted feature.
const tinyCascade = `<?xml version="1.0"?>
<!-- A licence ----- with dashes. -->
<opencv_storage>
<cascade>
  <stageType>BOOST</stageType><featureType>HAAR</featureType>
  <height>20</height><width>20</width>
  <featureParams><maxCatCount>0</maxCatCount></featureParams>
  <stages><_>
    <stageThreshold>0.5</stageThreshold>
    <weakClassifiers><_>
      <internalNodes>0 1 0 4.3e-03 -1 -2 1 1.3e-02</internalNodes>
      <leafValues>0.1 0.9 0.2</leafValues></_></weakClassifiers></_></stages>
  <features>
    <_><rects><_>2 7 16 4 -1.</_><_>2 9 16 2 2.</_></rects></_>
    <_><rects><_>8 4 3 6 -1.</_></rects><tilted>1</tilted></_></features>
</cascade>
</opencv_storage>
`

func TestASoundCascadePassesTheCheck(t *testing.T) {
	if window, err := checkCascade([]byte(tinyCascade)); err != nil || window != image.Pt(20, 20) {
		t.Errorf("got %v, %v", window, err)
	}
}

func TestACascadeCutShortAnywhereIsRefused(t *testing.T) {
	for length := range len(tinyCascade) - 1 {
		if _, err := checkCascade([]byte(tinyCascade[:length])); err == nil {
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
		if _, err := checkCascade([]byte(strings.ReplaceAll(tinyCascade, edit[0], edit[1]))); err == nil {
			t.Errorf("passed with %s", damage)
		}
	}
}

func TestTheCascadeIsFoundUnderEachKindOfPrefix(t *testing.T) {
	for _, test := range []struct{ variable, value, data string }{
		{"CONDA_PREFIX", ".", "share/opencv4"},
		{"CONDA_PREFIX", ".", "Library/etc"},
		{"HOMEBREW_PREFIX", ".", "share/opencv4"},
		{"OPENCV_DIR", "build/x64/vc16", "build/etc"},
	} {
		root := t.TempDir()
		want := filepath.Join(root, test.data, "haarcascades", cascadeName)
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
		if got, err := findCascade(installPrefixes()); got != want {
			t.Errorf("%+v: got %q, %v", test, got, err)
		}
	}
	if _, err := findCascade([]string{t.TempDir()}); err == nil || !strings.Contains(err.Error(), "opencv-data") {
		t.Errorf("with none installed: %v", err)
	}
}

// Whatever passes the check must be safe for OpenCV, where the build has it.
func FuzzCheckCascade(f *testing.F) {
	f.Add([]byte(tinyCascade))
	f.Add([]byte(strings.Replace(tinyCascade, `<?xml version="1.0"?>`, "", 1)))
	img := image.NewGray(image.Rect(0, 0, 40, 40))
	for i := range img.Pix {
		img.Pix[i] = uint8(i * i)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if _, err := checkCascade(text); err != nil {
			return
		}
		path := filepath.Join(t.TempDir(), "cascade.xml")
		if err := os.WriteFile(path, text, 0o666); err != nil {
			t.Fatal(err)
		}
		if cascade, err := LoadCascade(path); err == nil {
			cascade.Detect(img, 20, 40)
			cascade.Close()
		}
	})
}
