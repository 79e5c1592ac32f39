//go:build cgo && !nocv

package opencv_test

import (
	"errors"
	"image"
	"os"
	"os/exec"
	"testing"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/opencv"
)

func TestAMissingCameraIsOneLineOfOursAndNothingElse(t *testing.T) {
	if !inChild(t) {
		return
	}
	_, err := opencv.Open("4321")
	wantOneLine(t, err, "/dev/video4321")
	if !errors.Is(err, opencv.ErrCameraMissing) {
		t.Errorf("got %v", err)
	}
}

func TestACameraTellsWhatIsWrongWithItAndComesBack(t *testing.T) {
	fakedev := shared(t, "fakedev/fakedev")
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("the stand-in camera needs ffmpeg")
	}
	if !inChild(t, fakedev, "run") {
		return
	}
	cam := func(args ...string) {
		check(t, exec.Command(fakedev, append(append([]string{"cam"}, args...), "2")...).Run())
	}
	wantFault := func(err, want error) {
		t.Helper()
		wantOneLine(t, err, "/dev/video2")
		if !errors.Is(err, want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	wantListed := func(name string, fault error) {
		t.Helper()
		got, err := opencv.Cameras()
		if err != nil || len(got) != 1 || got[0].Index != 2 || got[0].Name != name || !errors.Is(got[0].Err, fault) {
			t.Errorf("want %s with %v, got %+v, %v", name, fault, got, err)
		}
	}

	cam("busy")
	_, err := opencv.Open("2")
	wantFault(err, opencv.ErrCameraBusy)
	wantListed("Fake Webcam 2", opencv.ErrCameraBusy)

	cam("forbid")
	_, err = opencv.Open("2")
	wantFault(err, opencv.ErrCameraForbidden)
	wantListed("Camera 2", opencv.ErrCameraForbidden)

	tracker := facetrack.NewTracker(loadCascade(t))
	var descriptors [2]int
	for round, name := range []string{"2", "/dev/video2"} {
		cam("plug", gocvFile(t, "face.jpg"))
		wantListed("Fake Webcam 2", nil)
		capture, err := opencv.Open(name)
		check(t, err)
		var frame facetrack.Frame
		check(t, capture.Read(&frame))
		if got := tracker.Track(frame); !image.Pt(photoX, photoY).In(got.Box) {
			t.Errorf("got %+v", got)
		}
		cam("unplug")
		wantFault(capture.Read(&frame), opencv.ErrCameraUnplugged)
		check(t, capture.Close())

		open, err := os.ReadDir("/proc/self/fd")
		check(t, err)
		descriptors[round] = len(open)
	}
	if descriptors[1] > descriptors[0] {
		t.Errorf("open files after each reconnection: %v", descriptors)
	}
}
