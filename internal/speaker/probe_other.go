//go:build cgo && !linux

package speaker

// Probe finds nothing wrong: here, only playing can tell.
func Probe() error { return nil }
