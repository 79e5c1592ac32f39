//go:build cgo && !linux && !windows

package speaker

// systemHasDevice is always true here, where only playing can tell.
func systemHasDevice() bool { return true }
