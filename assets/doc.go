// Package assets holds the content that maps and plugins share: materials and
// their generated textures, the fonts, and the enemies' files.
package assets
