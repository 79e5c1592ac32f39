//go:build !cgo || nocamera || !(linux || windows || darwin)

package camera

import (
	"errors"
	"strconv"
)

// NativeName names the interface through which [Native] captures.
const NativeName = "nothing"

var errUnsupported = errors.New("this build cannot use a camera: build it with cgo and without -tags nocamera, on Linux, Windows or macOS 14 or later")

// Native fails, as does everything that needs a camera.
func Native(int, Mode) (Stream, error) { return nil, errUnsupported }

func deviceName(index int) string { return strconv.Itoa(index) }
func enumerate() ([]Info, error)  { return nil, errUnsupported }
func probe(int) error             { return errUnsupported }
func prepare(int) ([]Mode, error) { return nil, errUnsupported }
