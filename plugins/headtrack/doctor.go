package headtrack

import (
	"fmt"

	"github.com/flinch-game/flinch/facetrack/opencv"
	"github.com/flinch-game/flinch/plugins"
)

func (t *tracking) diagnose() []plugins.Finding {
	return append(examineCameras(), examineCascade(t.wanted().cascade))
}

func examineCameras() (findings []plugins.Finding) {
	cameras, err := opencv.Cameras()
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

func examineCascade(path string) plugins.Finding {
	cascade, err := opencv.LoadCascade(path)
	if err != nil {
		return plugins.Finding{Topic: "cascade", Detail: err.Error()}
	}
	cascade.Close()
	if path == "" {
		path, _ = opencv.FindCascade() // which loading has just done
	}
	return plugins.Finding{Topic: "cascade", OK: true, Detail: path}
}
