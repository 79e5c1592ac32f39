package headtrack

import (
	"github.com/flinch-game/flinch/facetrack/capture"
	"github.com/flinch-game/flinch/plugins"
)

// Plugin returns the plugin, which needs no OpenCV to follow a face on the webcam.
func Plugin() plugins.Plugin { return PluginWith(capture.Native()) }

// PluginWith returns the plugin with another way to get frames and find faces, such as that of package opencv.
func PluginWith(backend capture.Backend) plugins.Plugin {
	t := &tracking{backend: backend}
	p := t.plugin()
	p.New = func() plugins.Plugin { return PluginWith(backend) }
	return p
}
