// Package render draws a scene, through package gpu. It needs a current OpenGL context, and
// is used on that context's thread.
//
// A frame is the sun's cascaded shadow maps, the scene's own passes, and one forward pass: the view model, opaque objects,
// the sky, decals, transparent objects and particles. Post-processing (bloom and tone mapping) follows, and the canvas comes
// last. See docs/graphics.md.
//
// Sorting (queue.go) and culling and batching (cull.go) work on plain data. submit.go turns their result into draw calls.
package render
