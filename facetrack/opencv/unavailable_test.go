//go:build !cgo || nocv

package opencv_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/flinch-game/flinch/facetrack/opencv"
)

func errorOf[T *opencv.Capture | *opencv.Cascade | *opencv.Writer | []opencv.Camera | string](_ T, err error) error {
	return err
}

func TestEverythingSaysThatTheBuildLacksOpenCV(t *testing.T) {
	for name, err := range map[string]error{
		"Open":        errorOf(opencv.Open("0")),
		"Cameras":     errorOf(opencv.Cameras()),
		"FindCascade": errorOf(opencv.FindCascade()),
		"LoadCascade": errorOf(opencv.LoadCascade("")),
		"NewWriter":   errorOf(opencv.NewWriter(filepath.Join(t.TempDir(), "out.mp4"), 30)),
	} {
		if !errors.Is(err, opencv.ErrUnavailable) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
