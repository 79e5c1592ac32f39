//go:build linux && cgo

package e2e

import (
	"os"
	"strings"
	"testing"
)

var greyFrame = strings.Repeat("\x80", 2*frameWidth*frameHeight)

func TestBusyBlackAndUnpluggedCamerasEachGetTheirMessageAndAreRetried(t *testing.T) {
	inBothBuilds(t, newMachine, expectEachFaultToBeToldAndRetried)
}

func expectEachFaultToBeToldAndRetried(t *testing.T, m *machine) {
	m.write("dev/video0", "") // in use elsewhere
	g := m.playIn(yard, "--camera", "0")
	says := func(text string) {
		g.waitUntil(text, func() bool { return strings.Contains(g.stderr(), text) })
	}
	says("in use by another program")

	m.write("black", strings.Repeat("\x10\x80", frameWidth*frameHeight))
	must(t, os.Rename(m.path("black"), m.path("dev/video0")))
	says("black")
	m.unplugWebcam()
	says("unplugged")

	camera := m.plugWebcam()
	g.await(device("camera", false))
	g.await(device("camera", true))
	g.watch(secondsToFindCentre)
	camera.moveFace(faceWidth)
	g.await(leansLeft)
	if lines := strings.Count(g.stderr(), "\n"); lines != 3 {
		t.Errorf("got %d lines", lines)
	}
}

func TestInfraredMetadataAndRawNodesAreNotListedAndNoneIsSwitchedOn(t *testing.T) {
	inBothBuilds(t, newHeadlessMachine, func(t *testing.T, m *machine) {
		m.env = append(m.env, "FAKEDEV_DEAD=video0")
		for _, node := range []string{"video0", "video8", "video9", "video70"} {
			m.write("dev/"+node, greyFrame)
		}
		if out := m.run(m.program, "doctor").stdout; strings.Count(out, "Fake Webcam") != 1 || !strings.Contains(out, "Fake Webcam 70 (--camera 70)") {
			t.Errorf("got:\n%s", out)
		}
		if _, err := os.Stat(m.path("dev/video70.streamed")); err == nil {
			t.Error("listing switched the camera on")
		}
		m.run(m.program, "track", "0").expectFailure(t, 1, "video0: a raw node")
	})
}

// plugDeadNodes makes video0 a raw MIPI node, and video1 one that cannot stream and does not say so.
func (m *machine) plugDeadNodes() {
	m.env = append(m.env, "FAKEDEV_DEAD=video0", "FAKEDEV_BROKEN=video1")
	m.write("dev/video0", greyFrame)
	m.write("dev/video1", greyFrame)
	m.write(settingsFile, "[plugins.headtrack]\nsource = 'webcam'\noffer_calibration = false\n")
}

func TestAFaceOnTheWebcamBehindDeadNodesLeansBothWays(t *testing.T) {
	inBothBuilds(t, newMachine, func(t *testing.T, m *machine) {
		m.plugDeadNodes()
		camera := m.plugWebcamAt("video2")
		g := m.play(yard)
		g.await(state("play"), device("camera", true))
		g.watch(secondsToFindCentre, leansLeft, leansRight)
		camera.moveFace(faceWidth)
		g.await(leansLeft)
		camera.moveFace(-faceWidth)
		g.await(leansRight)
		if strings.Contains(g.stderr(), "video") {
			t.Error("the game complained of a node that it had no need of")
		}
	})
}

func TestARealPlayerOnTheWebcamBehindDeadNodesLeansBothWays(t *testing.T) {
	const recording = "../../shared/data/faces/leaning.mp4"
	if _, err := os.Stat(recording); err != nil {
		t.Skipf("the public test data is absent: %v", err)
	}
	inBothBuilds(t, newMachine, func(_ *testing.T, m *machine) {
		m.plugDeadNodes()
		m.plugModes("video2", "MJPG 320 240 20")
		m.ffmpeg("-i", recording, "-r", "20", "-q:v", "3", "-c:v", "mjpeg", "-f", "image2", m.path("dev/video2.MJPG320x240.%d"))
		m.play(yard).await(leansLeft, leansRight)
	})
}

func TestTheCameraIsRememberedByName(t *testing.T) {
	m := newMachine(t)
	m.write(settingsFile, "[plugins.headtrack]\nsource = 'webcam'\ncamera = 'Fake Webcam 2'\n")
	m.write("dev/video0", greyFrame)
	g := m.playIn(yard)
	g.waitUntil("the camera to be missed", func() bool { return strings.Contains(g.stderr(), "Fake Webcam 2") })
	g.watch(1, device("camera", true))
	must(t, os.Rename(m.path("dev/video0"), m.path("dev/video2")))
	g.await(device("camera", true))
}

func TestUnpluggingTheFirstFreeCameraOpensNoOther(t *testing.T) {
	m := newMachine(t)
	m.write(settingsFile, "[plugins.headtrack]\nsource = 'webcam'\n")
	m.write("dev/video0", greyFrame) // Without a face, losing it does not pause the game.
	m.write("dev/video2", greyFrame)
	g := m.playIn(yard)
	g.next = 0 // It may have opened before play began.
	g.await(device("camera", true))
	m.unplugWebcam()
	g.await(device("camera", false))
	g.watch(2, device("camera", true))
}

func TestAMissingCameraIsNamedThoughAnotherIsForbidden(t *testing.T) {
	m := newMachine(t)
	m.write(settingsFile, "[plugins.headtrack]\nsource = 'webcam'\ncamera = 'Fake Webcam 2'\n")
	m.write("dev/video0", "")
	must(t, os.Chmod(m.path("dev/video0"), 0))
	m.expectPlaysOn(m.playIn(yard), `"Fake Webcam 2": not found.*video0: permission denied`)
}
