//go:build !cgo

package speaker

import "errors"

// Probe always fails.
func Probe() error { return errors.New("this build has no sound device: build with CGO_ENABLED=1") }

func connect(int, Fill) error { return Probe() }
