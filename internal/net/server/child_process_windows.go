package server

import "golang.org/x/sys/windows"

// childAttributes keeps Windows from opening a console for the server when the game has none.
func childAttributes() *windows.SysProcAttr {
	return &windows.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
