//go:build linux && cgo

package e2e

import "testing"

// shortRide lasts eight seconds, and its one robot stands well off the crosshair.
const shortRide = `
kind = "ride"
order = 1
box = [{ at = [0, -1, 0], size = [40, 1, 60], material = "concrete" }]
entity = [
  { class = "ride_start", at = [0, 0, 10], face = 0, tempo = 100 },
  { class = "ride_attacker", beat = 6, at = [4, 0, -5], attacks = "bolt . . . .", damage = 1 },
  { class = "ride_point", beat = 14, at = [0, 0, 6], face = 0 },
]
`

func TestARideThatIsChosenByHeadAimsAndFiresByItself(t *testing.T) {
	m := newMachine(t)
	m.write("mod/maps/first-ride.toml", shortRide)
	m.write(settingsFile, "version = 1\n[plugins.headtrack]\nsource = 'webcam'\noffer_calibration = false\n")
	camera := m.plugWebcam()
	h := handsFree{m.play("--mod", m.path("mod")), camera}
	h.await(state("start"), device("camera", true))
	h.takeOver()
	h.choose()
	h.await(happens("kill"))
	h.await(state("won"))
}
