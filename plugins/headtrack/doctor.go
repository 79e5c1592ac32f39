package headtrack

import (
	"fmt"
	"path/filepath"

	"github.com/flinch-game/flinch/facetrack/capture"
	"github.com/flinch-game/flinch/facetrack/haar"
	"github.com/flinch-game/flinch/plugins"
)

func (t *tracking) diagnose() []plugins.Finding {
	return append(examineCameras(),
		plugins.Finding{Topic: "capture", OK: true, Detail: t.backend.CaptureName},
		plugins.Finding{Topic: "detector", OK: true, Detail: t.backend.DetectorName},
		t.examineCascade(t.wanted().cascade))
}

func examineCameras() (findings []plugins.Finding) {
	cameras, err := capture.Cameras()
	if err != nil {
		return []plugins.Finding{{Topic: "camera", Detail: err.Error()}}
	}
	if len(cameras) == 0 {
		return []plugins.Finding{{Topic: "camera", Detail: "none found: plug one in at any time, or lean with keys or pad"}}
	}
	for _, camera := range cameras {
		f := plugins.Finding{Topic: "camera", OK: camera.Err == nil, Detail: fmt.Sprintf("%s (--camera %d)", camera.Name, camera.Index)}
		if camera.Err != nil {
			f.Detail = camera.Err.Error()
		}
		findings = append(findings, f)
	}
	return findings
}

func (t *tracking) examineCascade(path string) plugins.Finding {
	_, release, err := t.backend.LoadCascade(path)
	if err != nil {
		return plugins.Finding{Topic: "cascade", Detail: err.Error()}
	}
	release()
	if path == "" {
		path, _ = haar.Find() // Loading has just found it.
	}
	if filepath.Base(path) == "haarcascade_frontalface_default.xml" {
		path += " (it misses faces under caps: install OpenCV's data for haarcascade_frontalface_alt2.xml)"
	}
	return plugins.Finding{Topic: "cascade", OK: true, Detail: path}
}
