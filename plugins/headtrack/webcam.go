package headtrack

import (
	"strconv"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/opencv"
	"github.com/flinch-game/flinch/plugins"
)

// webcam is a tracker at work on a camera or a file.
type webcam struct {
	*facetrack.Runner
	cascade    *opencv.Cascade
	connected  bool
	complained bool // since it was last connected
}

// startWebcam tracks a source. With no name, that is the first camera there is.
func startWebcam(source, cascadeFile string) (*webcam, error) {
	cascade, err := opencv.LoadCascade(cascadeFile)
	if err != nil {
		return nil, err
	}
	open := func() (facetrack.Source, error) {
		if source == "" {
			return opencv.Open(firstCamera())
		}
		return opencv.Open(source)
	}
	return &webcam{Runner: facetrack.Start(open, cascade), cascade: cascade}, nil
}

func firstCamera() string {
	if cameras, _ := opencv.Cameras(); len(cameras) > 0 {
		return strconv.Itoa(cameras[0].Index)
	}
	return "0"
}

// watch tells the player when the camera comes or goes.
func (w *webcam) watch(shell plugins.Shell) {
	status := w.Status()
	if status.Connected != w.connected {
		w.connected, w.complained = status.Connected, false
		shell.Report(plugins.Device{Kind: "camera", Connected: w.connected})
	}
	if status.Err != nil && !w.complained {
		w.complained = true
		shell.Warn(status.Err)
	}
}

func (w *webcam) stop(shell plugins.Shell) {
	w.Close()
	w.cascade.Close()
	w.watch(shell)
}
