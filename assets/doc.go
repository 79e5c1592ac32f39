// Package assets holds the content that maps and plugins share: the surfaces
// that a map can name, their generated textures, and the fonts.
package assets
