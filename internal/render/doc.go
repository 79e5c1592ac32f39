// Package render draws a scene with OpenGL 3.3. It needs a current context, and
// is used on that context's thread.
//
// A frame is one forward pass after the sun's shadow map: held things, the
// world, the sky where nothing covers it, clear things, glows, and then the canvas.
package render
