package app

import (
	"io"
	"os"
	"strings"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/windows"
)

var kernel = windows.NewLazySystemDLL("kernel32.dll")

// console returns where complaints go, and what to do if the program then fails.
//
// Flinch is a console program, so that its subcommands print and a shell waits for them. A double click therefore
// opens an empty console beside the game. That one is closed, and a failure is shown in a box.
func console() (stderr io.Writer, failed func()) {
	if len(os.Args) > 1 || !aloneInConsole() || leaveConsole() != nil {
		return os.Stderr, func() {}
	}
	var last lastComplaint
	return &last, last.show
}

func aloneInConsole() bool {
	var process uint32
	count, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&process)), 1)
	return count == 1
}

// leaveConsole first turns the standard files away, as Windows may give their handles' numbers to other files.
func leaveConsole() error {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	for _, standard := range []uint32{windows.STD_OUTPUT_HANDLE, windows.STD_ERROR_HANDLE} {
		if err := windows.SetStdHandle(standard, windows.Handle(null.Fd())); err != nil {
			return err
		}
	}
	_, _ = os.Stdout.Close(), os.Stderr.Close()
	os.Stdout, os.Stderr = null, null
	_, _, _ = kernel.NewProc("FreeConsole").Call() // if it stays, it does no harm
	return nil
}

type lastComplaint struct{ text atomic.Value }

func (c *lastComplaint) Write(line []byte) (int, error) {
	c.text.Store(string(line))
	return len(line), nil
}

func (c *lastComplaint) show() {
	line, _ := c.text.Load().(string)
	if text, err := windows.UTF16PtrFromString(strings.TrimPrefix(line, "flinch: ")); err == nil {
		_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("Flinch"), windows.MB_ICONERROR)
	}
}
