//go:build cgo

package window

import (
	"errors"
	"fmt"
	"image"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/gfx/icon"
)

// class is how a Linux desktop knows that the window belongs to flinch.desktop.
const class = "flinch"

// Window is an open window with a current OpenGL context.
type Window struct {
	handle *glfw.Window

	width, height  int             // framebuffer pixels
	unitsWide      int             // the width in screen units
	windowed       image.Rectangle // where to return from full screen, in screen units
	fullscreen     bool
	vsync, focused bool
	closing        bool
	typing         bool
	silent         []input.Control // keys that type nothing
	lastKey        input.Control   // to which the next character belongs

	// frame gathers the callbacks, some of which come between one Poll and the next.
	frame     input.Raw
	mouse     mouse
	pads      pads
	joysticks joysticks

	layoutDueIn int // polls
}

// Open opens a window and makes its OpenGL 3.3 core context current. Vertical sync starts on.
func Open(options Options) (*Window, error) {
	if options.Width <= 0 || options.Height <= 0 {
		return nil, fmt.Errorf("cannot open a window of %dx%d: give a size such as 1280x720", options.Width, options.Height)
	}
	if err := start(); err != nil {
		return nil, err
	}
	handle, err := create(options)
	if err != nil {
		glfw.Terminate()
		return nil, err
	}
	handle.MakeContextCurrent()

	// Without a window manager a focus event may never come, so the window starts as focused.
	w := &Window{handle: handle, focused: true}
	w.width, w.height = handle.GetFramebufferSize()
	w.unitsWide, _ = handle.GetSize()
	w.listen()
	w.SetVSync(true)
	if !options.Hidden {
		setIcon(handle)
		handle.Show()
	}
	return w, nil
}

func start() error {
	silenceErrors()
	glfw.InitHint(glfw.CocoaChdirResources, glfw.False)
	glfw.InitHint(glfw.JoystickHatButtons, glfw.False)
	err := glfw.Init()
	reason := lastError()
	// Init hides its own failure, and harmless errors may precede a success. Only a further call can tell them apart.
	glfw.DefaultWindowHints()
	if err != nil || lastError() != "" {
		return fmt.Errorf("no display to open a window on (%s): run from a desktop session, or under xvfb-run", reason)
	}
	return nil
}

func create(options Options) (*glfw.Window, error) {
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True) // macOS offers no other kind.
	glfw.WindowHint(glfw.Visible, glfw.False)                // Until the callbacks are in place.
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHintString(glfw.X11ClassName, class)
	glfw.WindowHintString(glfw.X11InstanceName, class)
	glfw.WindowHint(glfw.ScaleToMonitor, flag(!options.Hidden))
	glfw.WindowHint(glfw.CocoaRetinaFramebuffer, flag(!options.Hidden))

	handle, err := glfw.CreateWindow(options.Width, options.Height, options.Title, nil, nil)
	if handle != nil {
		return handle, nil
	}
	if err == nil {
		err = errors.New(lastError())
	}
	return nil, fmt.Errorf("%w (%w): update the graphics driver, or install Mesa", ErrNoOpenGL, err)
}

func setIcon(handle *glfw.Window) {
	if runtime.GOOS != "darwin" { // where a window has none
		handle.SetIcon([]image.Image{icon.Draw(16), icon.Draw(32), icon.Draw(48), icon.Draw(128)})
	}
}

func flag(on bool) int {
	if on {
		return glfw.True
	}
	return glfw.False
}

func (w *Window) listen() {
	w.handle.SetCloseCallback(func(*glfw.Window) { w.closing = true })
	w.handle.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		if width > 0 && height > 0 { // A minimised window has no pixels on some systems.
			w.width, w.height = width, height
		}
	})
	w.handle.SetSizeCallback(func(_ *glfw.Window, width, _ int) { w.unitsWide = width })
	w.handle.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		w.focused = focused
		if !focused {
			w.frame.ReleaseAll()
		}
	})
	w.handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		control, known := input.Key(int(key))
		if action != glfw.Release {
			w.lastKey = control
		}
		if w.typing && action != glfw.Release {
			w.onEditingKey(key, scancode, mods)
		}
		if known {
			w.onButton(control, action)
		}
	})
	w.handle.SetCharCallback(func(_ *glfw.Window, char rune) { w.onCharacter(char) })
	w.listenToMouse()
	glfw.SetJoystickCallback(func(slot glfw.Joystick, event glfw.PeripheralEvent) {
		if event == glfw.Disconnected { // Polling alone would miss a pad that is back by the next frame.
			w.pads.observe(int(slot), nil)
			w.joysticks.identities[slot] = input.Joystick{}
		}
	})
}

func (w *Window) onButton(control input.Control, action glfw.Action) {
	switch action {
	case glfw.Press:
		w.frame.Press(control)
		w.pads.inUse = false
	case glfw.Release:
		w.frame.Release(control)
	}
}

// Poll replaces raw with the state of the devices, and what they have done since the last Poll.
func (w *Window) Poll(raw *input.Raw) {
	glfw.PollEvents()
	w.endMouseFrame()
	w.pollLayout()
	w.frame.Joysticks = w.joysticks.poll()
	w.pads.poll()
	w.pads.report(&w.frame, w.focused)
	w.frame.Focused = w.focused
	*raw = w.frame
	w.frame.NextFrame()
}

// Hide takes the window off the screen, ahead of Close.
func (w *Window) Hide() { w.handle.Hide() }

// Swap shows what has been drawn.
func (w *Window) Swap() { w.handle.SwapBuffers() }

// Size returns the size of the framebuffer in pixels. It is never zero.
func (w *Window) Size() (width, height int) { return w.width, w.height }

// Closing reports whether the player has asked to close the window.
func (w *Window) Closing() bool { return w.closing }

// Close destroys the window and its context. Closing it again does nothing.
func (w *Window) Close() {
	if w.handle != nil {
		w.handle.Destroy()
		w.handle = nil
		glfw.Terminate()
	}
}

// SetVSync says whether Swap waits for the display.
func (w *Window) SetVSync(on bool) {
	if on != w.vsync {
		w.vsync = on
		glfw.SwapInterval(flag(on))
	}
}

// SetFullscreen fills the monitor that the window is on, at the desktop's resolution, or puts the window back as it was.
func (w *Window) SetFullscreen(on bool) {
	if on == w.fullscreen {
		return
	}
	if on {
		corner := image.Pt(w.handle.GetPos())
		w.windowed = image.Rectangle{Min: corner, Max: corner.Add(image.Pt(w.handle.GetSize()))}
		monitor, mode := monitorUnder(w.windowed)
		if monitor == nil {
			return
		}
		w.handle.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	} else {
		w.handle.SetMonitor(nil, w.windowed.Min.X, w.windowed.Min.Y, w.windowed.Dx(), w.windowed.Dy(), glfw.DontCare)
	}
	w.fullscreen = on
	glfw.SwapInterval(flag(w.vsync)) // Some drivers forget it with the change.
}

// monitorUnder returns the monitor that shows most of an area of the desktop, or nil if there are no monitors.
func monitorUnder(area image.Rectangle) (best *glfw.Monitor, bestMode *glfw.VidMode) {
	most := -1
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode == nil {
			continue
		}
		shown := image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos())).Intersect(area)
		if pixels := shown.Dx() * shown.Dy(); pixels > most {
			best = monitor
			bestMode = mode
			most = pixels
		}
	}
	return best, bestMode
}
