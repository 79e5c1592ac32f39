package app

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/states"
	"github.com/flinch-game/flinch/scene"
)

// progress says what is going on, if standard error is a terminal, until it is wiped.
func (p *program) progress(text string) (wipe func()) {
	if file, ok := p.stderr.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&fs.ModeCharDevice != 0 {
			fmt.Fprint(file, text)
			return func() { fmt.Fprint(file, "\r", strings.Repeat(" ", utf8.RuneCountInString(text)), "\r") }
		}
	}
	return func() {}
}

// showLoading draws one frame, which stays while a map is lit.
func (d *display) showLoading(s *scene.Scene, title string) error {
	width, height := d.Size()
	s.Begin(width, height)
	s.Camera = scene.Camera{Pose: geom.At(0, 0, 0), FOV: 1}
	states.DrawLoading(&s.Canvas, title)
	defer d.Swap()
	return d.renderer.Draw(s, width, height)
}
