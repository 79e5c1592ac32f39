// Package assets holds the content that maps and plugins share: the surfaces
// that a map can name, their generated textures, the fonts, and the enemies' files.
package assets
