//go:build linux && cgo

package e2e

import (
	"encoding/binary"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// padPart is a button or an axis as evdev numbers it, with the value that it has when pushed all the way.
type padPart struct {
	kind, code uint16
	full       float64
}

var (
	buttonA     = padPart{unix.EV_KEY, 304, 1}
	buttonB     = padPart{unix.EV_KEY, 305, 1}
	leftBumper  = padPart{unix.EV_KEY, 310, 1}
	buttonStart = padPart{unix.EV_KEY, 315, 1}

	// Right and down are positive.
	leftStickY   = padPart{unix.EV_ABS, 1, 32767}
	rightStickX  = padPart{unix.EV_ABS, 3, 32767}
	rightTrigger = padPart{unix.EV_ABS, 5, 255}
)

// inputEvent is the kernel's struct input_event.
type inputEvent struct {
	Time       unix.Timeval
	Kind, Code uint16
	Value      int32
}

// pad is a fake joystick: a pipe, which fakedev shows to the game as an evdev device.
type pad struct {
	t             *testing.T
	pipe          *os.File
	readsPerFrame int // at most
}

// plugPad plugs in a wired Xbox 360 pad.
func (m *machine) plugPad() pad { return m.plug("event0", 2) }

// plugJoystick plugs in a device with the same buttons, for which GLFW has no gamepad mapping.
func (m *machine) plugJoystick() pad { return m.plug("event9", 4) }

func (m *machine) plug(name string, readsPerFrame int) pad {
	m.t.Helper()
	path := m.path("dev/input/" + name)
	must(m.t, unix.Mkfifo(path, 0o644))
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	must(m.t, err)
	m.t.Cleanup(func() { pipe.Close() })
	return pad{m.t, pipe, readsPerFrame}
}

func (p pad) unplug() { must(p.t, os.Remove(p.pipe.Name())) }

// set moves a part, and returns once the game has had a frame with it there.
func (p pad) set(part padPart, amount float64) {
	p.t.Helper()
	p.settle() // A pad that has just been plugged in is first seen at rest.
	p.send(inputEvent{Kind: part.kind, Code: part.code, Value: int32(amount * part.full)})
	p.settle()
}

func (p pad) tap(part padPart) {
	p.t.Helper()
	p.set(part, 1)
	p.set(part, 0)
}

// settle waits for the game to begin a new frame, which it shows by emptying the pipe. It may do that several times in one.
func (p pad) settle() {
	p.t.Helper()
	for range p.readsPerFrame + 1 {
		p.send(inputEvent{Kind: unix.EV_SYN})
		waitUntil(p.t, "the game to read the pad", func() bool {
			unread, err := unix.IoctlGetInt(int(p.pipe.Fd()), unix.TIOCINQ)
			must(p.t, err)
			return unread == 0
		})
	}
}

func (p pad) send(e inputEvent) { must(p.t, binary.Write(p.pipe, binary.NativeEndian, e)) }
