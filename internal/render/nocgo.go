//go:build !cgo

package render

import (
	"errors"
	"image"

	"github.com/flinch-game/flinch/scene"
)

var errNoOpenGL = errors.New("this build has no OpenGL, as it was made with CGO_ENABLED=0")

// Renderer cannot be made in this build. Its methods are here so that its users compile.
type Renderer struct{}

// New says what this build lacks.
func New() (*Renderer, error) { return nil, errNoOpenGL }

func (*Renderer) Driver() (name string, software bool)                { return "", false }
func (*Renderer) SetQuality(string) error                             { return errNoOpenGL }
func (*Renderer) Draw(*scene.Scene, int, int)                         {}
func (*Renderer) Picture(*scene.Scene, int, int) (*image.RGBA, error) { return nil, errNoOpenGL }
