//go:build !cgo || !(linux || windows || darwin)

package camera

import (
	"errors"
	"strconv"
)

// NativeName names the interface through which [Native] captures.
const NativeName = "nothing"

var errUnsupported = errors.New("this build cannot use a camera: build it with cgo, on Linux, Windows or macOS")

// Native fails, as does everything that needs a camera.
func Native(int, Mode) (Stream, error) { return nil, errUnsupported }

func deviceName(index int) string { return strconv.Itoa(index) }
func enumerate() ([]Info, error)  { return nil, errUnsupported }
func probe(int) error             { return errUnsupported }
func prepare(int) ([]Mode, error) { return nil, errUnsupported }
