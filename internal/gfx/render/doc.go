// Package render draws a scene with OpenGL 3.3. It needs a current context, and
// is used on that context's thread.
//
// A frame is the sun's shadow maps, the scene's own passes, and one forward pass:
// held things, the world, the sky where nothing covers it, marks, clear things and
// particles. Bloom and tone mapping follow, and last the canvas. docs/graphics.md says more.
package render
