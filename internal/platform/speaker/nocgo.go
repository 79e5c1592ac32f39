//go:build !cgo

package speaker

import "errors"

func openDevice(int, int) (device, error) {
	return nil, errors.New("this build has no sound device: build with CGO_ENABLED=1")
}
