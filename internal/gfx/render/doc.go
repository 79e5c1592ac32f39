// Package render draws a scene with OpenGL 3.3. It needs a current context, and
// is used on that context's thread.
//
// A frame is the sun's cascaded shadow maps, the scene's own passes, and one forward pass: the view model, opaque objects,
// the sky, decals, transparent objects and particles. Post-processing (bloom and tone mapping) follows, and the canvas comes
// last. See docs/graphics.md.
package render
