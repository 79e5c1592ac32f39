// Package scene is what is to be drawn, as plain data. Nothing here touches OpenGL, so a test can read a frame
// without a window.
//
// Resources persist. A plugin adds its meshes, textures and materials to the resource tables (shelves) of the [Scene] once,
// in its Present, and keeps their handles. Drawing is immediate mode: the plugin submits objects, particles, lights and
// passes afresh in each Draw, and likewise draws text and flat shapes on the [Canvas].
//
// The world is in metres, with Y up.
package scene
