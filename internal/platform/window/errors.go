//go:build cgo

package window

// // Both are linked in by the glfw package, which does not wrap them.
// extern void *glfwSetErrorCallback(void *callback);
// extern int glfwGetError(const char **description);
import "C"

import "strings"

// silenceErrors removes the glfw package's error callback. That callback keeps an error until some later call, which
// then prints it or panics: a bad gamepad mapping would bring down the next frame. Without it a failed call does
// nothing, and lastError says why.
func silenceErrors() { C.glfwSetErrorCallback(nil) }

// lastError returns and clears the description of GLFW's latest error on this thread, or "" if there was none.
func lastError() string {
	var description *C.char
	if C.glfwGetError(&description) == 0 { //nolint:gocritic // It misreads the code that cgo generates here.
		return ""
	}
	return strings.Join(strings.Fields(C.GoString(description)), " ")
}
