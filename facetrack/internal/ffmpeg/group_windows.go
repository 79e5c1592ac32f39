package ffmpeg

import "golang.org/x/sys/windows"

func ownProcessGroup() *windows.SysProcAttr {
	return &windows.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}
