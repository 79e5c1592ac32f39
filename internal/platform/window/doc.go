// Package window owns the game's window, its OpenGL context, and the keyboard, mouse and gamepads, all through GLFW.
//
// Everything here must be called on the main thread, to which the caller has locked its goroutine, and only one window
// is open at a time. In a build without cgo, [Open] says that there is no window.
package window
