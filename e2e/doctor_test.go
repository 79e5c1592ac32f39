//go:build linux && cgo

package e2e

import (
	"encoding/json"
	"slices"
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
