//go:build linux && cgo

package e2e

import (
	"os"
	"testing"
)

const secondsToFindCentre = 2

// playWithCamera starts in the yard, and holds still while the tracker learns where the centre is.
func (m *machine) playWithCamera() *game {
	m.t.Helper()
	g := m.play(yard, "--camera", "0")
	g.await(state("play"), device("camera", true))
	g.watch(secondsToFindCentre, leansLeft, leansRight, ducks)
	return g
}

func TestAFaceOnTheWebcamLeansThePlayerTheSameWay(t *testing.T) {
	m := newMachine(t)
	camera := m.plugWebcam()
	g := m.playWithCamera()

	// The camera faces the player, so the picture's right is the player's left.
	camera.moveFace(faceWidth)
	g.watch(1, leansRight)
	g.await(leansLeft)
	camera.moveFace(0)
	g.await(isUpright)
	camera.moveFace(-faceWidth)
	g.await(leansRight)
}

func TestARecordingOfARealPlayerLeansFullyBothWays(t *testing.T) {
	const recording = "../../shared/data/faces/leaning.mp4"
	if _, err := os.Stat(recording); err != nil {
		t.Skipf("the public test data is absent: %v", err)
	}
	g := newMachine(t).playIn(yard, "--camera", recording)
	g.await(
		player("lean fully left", func(e event) bool { return e.Lean < -0.98 }),
		player("lean fully right", func(e event) bool { return e.Lean > 0.98 }))
}

// askedAboutCamera starts the game for the first time. The pad is for the answer, as each tap gets a frame of its own.
func askedAboutCamera(m *machine) (*game, pad, *webcam) {
	m.t.Helper()
	pad := m.plugPad()
	camera := m.plugWebcam()
	g := m.play()
	g.await(state("start"))
	pad.settle()
	if camera.wasOpened() {
		m.t.Fatal("the camera was opened before the question was answered")
	}
	return g, pad, camera
}

// playAgain restarts the game, and gets into play with one press, which a second question would have taken.
func (m *machine) playAgain(g *game) *game {
	m.t.Helper()
	g.stop()
	g = m.play()
	g.await(state("start"))
	m.xdotool("key", "Return")
	return g
}

func TestAYesOpensTheCameraAndIsRemembered(t *testing.T) {
	m := newMachine(t)
	g, pad, camera := askedAboutCamera(m)
	pad.tap(buttonA)
	pad.tap(buttonA)
	g.await(state("play"), device("camera", true))
	if !camera.wasOpened() {
		t.Error("the game reported a camera that it had not opened")
	}
	m.playAgain(g).await(state("play"), device("camera", true))
}

func TestANoLeavesTheCameraAloneAndIsRemembered(t *testing.T) {
	m := newMachine(t)
	g, pad, camera := askedAboutCamera(m)
	m.xdotool("key", "Down") // a tap on the pad could last long enough to repeat
	pad.settle()
	pad.tap(buttonA)
	pad.tap(buttonA)
	g.await(state("play"))
	g.watch(1)

	g = m.playAgain(g)
	g.await(state("play"))
	g.watch(1)
	if camera.wasOpened() {
		t.Error("the camera was opened")
	}
}

func TestNamingAMapIsNotConsentToTheCamera(t *testing.T) {
	m := newMachine(t)
	camera := m.plugWebcam()
	m.playIn(yard).watch(1)
	if camera.wasOpened() {
		t.Error("the camera was opened")
	}
}
