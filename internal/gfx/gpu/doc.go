// Package gpu is a thin layer over OpenGL 3.3, and the only package that calls it. It has plain handle types for
// buffers, vertex arrays, textures, framebuffers and programs, and functions for pipeline state. It knows nothing of
// scenes, and caches no state.
//
// Call [Init] first, and everything on the thread whose context is current. Whatever is not deleted is freed with the
// context. Nothing that a frame needs allocates. In a build without cgo the package is empty.
package gpu
