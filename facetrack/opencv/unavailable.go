//go:build !cgo || nocv

package opencv

import (
	"image"

	"github.com/flinch-game/flinch/facetrack"
)

// Every exported function calls prepare first, so the rest is never reached.

func prepare() error { return ErrUnavailable }

func loadClassifier(string, int) (classifier, bool)                    { return nil, false }
func openCamera(int) (facetrack.Source, float64, error)                { return nil, 0, ErrUnavailable }
func openVideo(string) (facetrack.Source, float64, error)              { return nil, 0, ErrUnavailable }
func listCameras() []Camera                                            { return nil }
func newEncoder(string, string, float64, image.Point) (encoder, error) { return nil, ErrUnavailable }
