package opencv

import (
	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
)

// Backend returns the backend that uses OpenCV, or [capture.Native] in a build without it.
func Backend() capture.Backend {
	detectorName, captureName, available := describe()
	if !available {
		return capture.Native()
	}
	return capture.Backend{
		DetectorName: detectorName,
		CaptureName:  captureName,
		LoadCascade:  loadDetector,
		Open:         openSource,
		NewWriter:    newVideoWriter,
	}
}

func loadDetector(path string) (facetrack.Detector, func(), error) {
	cascade, err := LoadCascade(path)
	if err != nil {
		return nil, nil, err
	}
	return cascade, cascade.Close, nil
}

func openSource(name string) (capture.Source, error) {
	source, err := Open(name)
	if err != nil {
		return nil, err
	}
	return source, nil
}

func newVideoWriter(path string, frameRate float64) (capture.Writer, error) {
	writer, err := NewWriter(path, frameRate)
	if err != nil {
		return nil, err
	}
	return writer, nil
}
