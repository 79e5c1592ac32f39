//go:build cgo

package window

import "golang.org/x/sys/windows"

// GLFW unloads XInput as the window closes, while Wine 8 still runs a thread in it, which then crashes the program. A second
// reference keeps the library loaded. If the library is missing, there is nothing to unload.
func init() { _ = windows.NewLazySystemDLL("xinput1_4.dll").Load() }
