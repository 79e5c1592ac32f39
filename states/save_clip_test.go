package states

import (
	"image"

	"github.com/flinch-game/flinch/scene"
)

// Picture returns a black picture.
func (w *fakeWindow) Picture(s *scene.Scene, width, height int) (*image.RGBA, error) {
	return image.NewRGBA(image.Rect(0, 0, width, height)), nil
}
