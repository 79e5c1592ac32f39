//go:build linux && cgo

package e2e

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func (m *machine) expectFindings(ok bool) {
	m.t.Helper()
	type finding struct {
		Topic string
		OK    bool
	}
	var report struct{ Findings []finding }
	must(m.t, json.Unmarshal([]byte(m.run(flinch, "doctor", "--json").stdout), &report))
	for _, topic := range []string{"display", "opengl", "gamepad", "camera", "sound"} {
		if !slices.Contains(report.Findings, finding{topic, ok}) {
			m.t.Errorf("want %s to be %v in %v", topic, ok, report)
		}
	}
}

func TestTheDoctorFindsWhatIsThere(t *testing.T) {
	m := newMachine(t)
	m.plugPad()
	m.plugWebcam()
	m.write("alsa.conf", "pcm.default { type null }")
	m.expectFindings(true)
}

func TestTheDoctorSaysWhatIsMissing(t *testing.T) { newHeadlessMachine(t).expectFindings(false) }

func TestTheDoctorNamesTheDetectorAndTheCapture(t *testing.T) {
	m := newHeadlessMachine(t)
	for program, pattern := range map[string]string{
		flinch:       `capture +cameras by OpenCV 4.*\n.*detector +Haar cascades in OpenCV 4`,
		nocvFlinch:   `capture +cameras by V4L2.*ffmpeg.*\n.*detector +Haar cascades in Go`,
		staticFlinch: `cannot use a camera.*\n.*capture.*ffmpeg.*\n.*detector +Haar cascades in Go`,
	} {
		if out := m.run(program, "doctor").stdout; !regexp.MustCompile(pattern).MatchString(out) {
			t.Errorf("want %s in:\n%s", pattern, out)
		}
	}
}

func TestTheDoctorSaysHowToAddAPadOfAnUnknownModel(t *testing.T) {
	m := newMachine(t)
	m.env = append(m.env, "FAKEDEV_PAD=aaaa:cccc:0001")
	m.plugPad()
	if out := m.run(flinch, "doctor").stdout; !strings.Contains(out, "is not known as a gamepad") {
		t.Errorf("got:\n%s", out)
	}
}
