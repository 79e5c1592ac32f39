//go:build !cgo

package render

import (
	"errors"
	"image"

	"github.com/flinch-game/flinch/scene"
)

var errNoOpenGL = errors.New("this build has no OpenGL, as it was made with CGO_ENABLED=0")

// Renderer cannot be made in this build. Its methods are here so that its users compile.
type Renderer struct {
	Scale   float32
	Profile func(pass string)
}

// New says what this build lacks.
func New(func(error)) (*Renderer, error) { return nil, errNoOpenGL }

func (*Renderer) Driver() (name string, software bool)                { return "", false }
func (*Renderer) Suits() scene.Quality                                { return scene.Low }
func (*Renderer) MaxQuality() scene.Quality                           { return scene.Low }
func (*Renderer) Draw(*scene.Scene, int, int) error                   { return errNoOpenGL }
func (*Renderer) Picture(*scene.Scene, int, int) (*image.RGBA, error) { return nil, errNoOpenGL }
func (*Renderer) Calls() int                                          { return 0 }
func (*Renderer) Triangles() int64                                    { return 0 }
func (*Renderer) CheckScreenShaders()                                 {}
func (*Renderer) ForgetScene()                                        {}
func (*Renderer) Trim()                                               {}
func (*Renderer) Finish()                                             {}
func (*Renderer) Objects() map[string]int                             { return nil }

func (*Renderer) DrawInSteps(*scene.Scene, int, int, func(float32)) error { return errNoOpenGL }
func (*Renderer) DrawCanvas(*scene.Scene, int, int) error                 { return errNoOpenGL }
