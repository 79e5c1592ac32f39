//go:build linux && cgo

package e2e

import (
	"encoding/json"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
)

// A pillar stands ahead at noon, so its shadow falls away from a camera that looks down on it.
const sundial = `hour = 12
box = [{at = [0, -1, 0], size = [99, 1, 99], material = "plaster"}, {at = [0, 0, 0], size = [2, 8, 2], material = "blue"}]
entity = [{class = "player", at = [0, 0, 9]}]`

func (m *machine) shoot(args ...string) image.Image {
	m.t.Helper()
	if r := m.run(flinch, append([]string{"shot", "--size", "200x200", "--out", m.path("shot.png")}, args...)...); r.status != 0 {
		m.t.Fatalf("%+v", r)
	}
	img, err := png.Decode(strings.NewReader(m.read("shot.png")))
	must(m.t, err)
	return img
}

func TestAShotShowsSkyColourAndShadowAtEveryQuality(t *testing.T) {
	m := newMachine(t)
	m.write("sundial.toml", sundial)
	for _, quality := range []string{"low", "medium", "high"} {
		front := m.shoot(m.path("sundial.toml"), "--quality", quality)
		for what, at := range map[string]image.Point{"sky": {50, 45}, "pillar": {100, 60}} {
			if r, _, b, _ := front.At(at.X, at.Y).RGBA(); b <= r {
				t.Errorf("at %s, the %s is %v", quality, what, front.At(at.X, at.Y))
			}
		}
		above := m.shoot(m.path("sundial.toml"), "--quality", quality, "--at", "0,20,0,0,-90")
		shade, _, _, _ := above.At(100, 60).RGBA()
		if lit, _, _, _ := above.At(100, 140).RGBA(); shade > lit*3/4 {
			t.Errorf("at %s, the shadow is %v and the sunlit ground %v", quality, above.At(100, 60), above.At(100, 140))
		}
	}
}

func (m *machine) expectFindings(ok bool) {
	m.t.Helper()
	type finding struct {
		Topic string
		OK    bool
	}
	var report struct{ Findings []finding }
	must(m.t, json.Unmarshal([]byte(m.run(flinch, "doctor", "--json").stdout), &report))
	for _, topic := range []string{"display", "opengl", "gamepad", "camera"} {
		if !slices.Contains(report.Findings, finding{topic, ok}) {
			m.t.Errorf("want %s to be %v in %v", topic, ok, report)
		}
	}
}

func TestTheDoctorFindsWhatIsThere(t *testing.T) {
	m := newMachine(t)
	m.plugPad()
	m.plugWebcam()
	m.expectFindings(true)
}

func TestTheDoctorSaysWhatIsMissing(t *testing.T) { newHeadlessMachine(t).expectFindings(false) }
