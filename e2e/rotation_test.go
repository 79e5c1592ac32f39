//go:build linux && cgo

package e2e

import (
	"strings"
	"testing"
)

func TestCalibrationTurnsAnUpsideDownCameraUprightAndRemembersIt(t *testing.T) {
	m := newMachine(t)
	m.write(settingsFile, "[plugins.headtrack]\nsource = 'webcam'\n")
	camera := m.plugWebcam()
	camera.upsideDown = true
	camera.draw()
	g := m.play()
	g.await(state("start"))
	m.xdotool("key", "Return")
	g.await(state("calibrate"))
	g.waitUntil("the rotation to be saved", func() bool { return strings.Contains(m.read(settingsFile), "rotation = 180") })
	g.stop()

	g = m.playWithCamera()
	camera.moveFace(faceWidth)
	g.await(leansLeft)
}
