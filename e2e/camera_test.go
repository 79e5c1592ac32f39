//go:build linux && cgo

package e2e

import (
	"os"
	"strings"
	"testing"
)

func TestBusyBlackAndUnpluggedCamerasEachGetTheirMessageAndAreRetried(t *testing.T) {
	m := newMachine(t)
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

func TestInfraredAndMetadataNodesAreNotListed(t *testing.T) {
	m := newHeadlessMachine(t)
	for _, node := range []string{"video2", "video8", "video9"} {
		m.write("dev/"+node, strings.Repeat("\x80", 2*frameWidth*frameHeight))
	}
	if out := m.run(flinch, "doctor").stdout; strings.Count(out, "Fake Webcam") != 1 || !strings.Contains(out, "Fake Webcam 2 (--camera 2)") {
		t.Errorf("got:\n%s", out)
	}
}

func TestTheCameraIsRememberedByName(t *testing.T) {
	m := newMachine(t)
	m.write(settingsFile, "[plugins.headtrack]\nsource = 'webcam'\ncamera = 'Fake Webcam 2'\n")
	m.write("dev/video0", strings.Repeat("\x80", 2*frameWidth*frameHeight))
	g := m.playIn(yard)
	g.waitUntil("the camera to be missed", func() bool { return strings.Contains(g.stderr(), "Fake Webcam 2") })
	g.watch(1, device("camera", true))
	must(t, os.Rename(m.path("dev/video0"), m.path("dev/video2")))
	g.await(device("camera", true))
}

func TestUnpluggingTheFirstFreeCameraOpensNoOther(t *testing.T) {
	m := newMachine(t)
	m.write(settingsFile, "[plugins.headtrack]\nsource = 'webcam'\n")
	m.plugWebcam()
	m.write("dev/video2", strings.Repeat("\x80", 2*frameWidth*frameHeight))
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
