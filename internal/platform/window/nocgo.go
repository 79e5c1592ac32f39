//go:build !cgo

package window

import (
	"errors"

	"github.com/flinch-game/flinch/internal/client/input"
)

// Window cannot be opened in this build. Its methods are here so that its users compile.
type Window struct{}

// Open says what this build lacks.
func Open(Options) (*Window, error) {
	return nil, errors.New(`this build has no window, as it was made with CGO_ENABLED=0: use "make run" to build the full game`)
}

func (*Window) Poll(*input.Raw)                 {}
func (*Window) Hide()                           {}
func (*Window) Swap()                           {}
func (*Window) Size() (width, height int)       { return 0, 0 }
func (*Window) Closing() bool                   { return true }
func (*Window) Close()                          {}
func (*Window) CaptureMouse(bool)               {}
func (*Window) SetFullscreen(bool)              {}
func (*Window) SetTyping(bool, []input.Control) {}
func (*Window) SetVSync(bool)                   {}
func (*Window) AddMappings([]string)            {}
func (*Window) SetMappingPad(bool)              {}
