//go:build linux && cgo

package e2e

import "testing"

func TestAFrozenOpentrackStandsThePlayerUpAndPausesOnce(t *testing.T) {
	m := newMachine(t)
	tr := startTracker(t)
	g := m.playIn(yard, "--opentrack", tr.address)
	g.watch(secondsToFindCentre)
	tr.pose.Store(&[6]float64{0: 15})
	g.await(leansLeft)

	tr.frozen.Store(true)
	g.await(isUpright)
	g.await(state("menu"))
	m.xdotool("key", "Return")
	g.await(state("play"))
	g.watch(4, state("menu"), leansLeft)

	tr.frozen.Store(false)
	g.await(leansLeft)
}

func TestUnpluggingTheCameraInUsePausesOnce(t *testing.T) {
	m := newMachine(t)
	camera := m.plugWebcam()
	g := m.playWithCamera()
	camera.moveFace(faceWidth)
	g.await(leansLeft)
	m.unplugWebcam()
	g.await(device("camera", false), state("menu"))
	m.xdotool("key", "Return")
	g.await(state("play"))
	g.watch(4, state("menu"))
}
