//go:build !cgo || nocv

package opencv

import "github.com/flinch-game/flinch/facetrack/internal/media"

// Every function that needs OpenCV calls prepare first, so the backend and the classifier are never reached.

var backend media.Backend

func prepare() error                                { return ErrUnavailable }
func describe() (string, string, bool)              { return "", "", false }
func loadClassifier(string, int) (classifier, bool) { return nil, false }
