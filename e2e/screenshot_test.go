//go:build linux && cgo

package e2e

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// screenshot presses F12, and returns the picture that it saves.
func (m *machine) screenshot(g *game) image.Image {
	m.t.Helper()
	m.xdotool("key", "F12")
	name := g.await(happens("screenshot")).File
	if filepath.Dir(name) != m.path("pictures/Flinch") {
		m.t.Fatalf("it went to %s", name)
	}
	img, err := png.Decode(strings.NewReader(m.read("pictures/Flinch/" + filepath.Base(name))))
	must(m.t, err)
	return img
}

func TestOneKeySavesAScreenshotAndAnotherShowsFrameTimes(t *testing.T) {
	m := newMachine(t)
	g := m.playIn(yard, "--camera", "off", "--hour", "12")
	plain := m.screenshot(g)
	m.xdotool("key", "F2")
	timed := m.screenshot(g)
	if plain.Bounds().Size() != image.Pt(480, 270) {
		t.Errorf("the picture is %v", plain.Bounds())
	}
	const x, y = 469, 119 // a corner of the graph's dark plate
	_, _, before, _ := plain.At(x, y).RGBA()
	if _, _, after, _ := timed.At(x, y).RGBA(); after > before*2/3 {
		t.Errorf("the sky went from %v to %v", plain.At(x, y), timed.At(x, y))
	}
	if files, _ := os.ReadDir(m.path("pictures/Flinch")); len(files) != 2 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestAScreenshotThatCannotBeSavedIsExplainedAndPlayGoesOn(t *testing.T) {
	m := newMachine(t)
	m.write("pictures", "a file in the folder's place")
	m.write(settingsFile, "[bindings]\nscreenshot = ['P']\n")
	g := m.playIn(yard, "--camera", "off")
	m.xdotool("key", "p")
	g.waitUntil("a warning", func() bool { return strings.Contains(g.stderr(), m.path("pictures")) })
	g.watch(1, happens("screenshot"), happens("state"))
}
