package opencv

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/facetrack/internal/cascade"
	"github.com/flinch-game/flinch/facetrack/internal/cascade/cascadetest"
)

// Whatever passes the check must be safe for OpenCV, where the build has it.
func FuzzCheckCascade(f *testing.F) {
	f.Add([]byte(cascadetest.Tiny))
	f.Add([]byte(cascadetest.TinyLBP))
	f.Add([]byte(strings.Replace(cascadetest.Tiny, `<?xml version="1.0"?>`, "", 1)))
	img := image.NewGray(image.Rect(0, 0, 40, 40))
	for i := range img.Pix {
		img.Pix[i] = uint8(i * i)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if _, err := cascade.Parse(text); err != nil {
			return
		}
		path := filepath.Join(t.TempDir(), "cascade.xml")
		if err := os.WriteFile(path, text, 0o666); err != nil {
			t.Fatal(err)
		}
		if loaded, err := LoadCascade(path); err == nil {
			loaded.Detect(img, 20, 40)
			loaded.Close()
		}
	})
}
