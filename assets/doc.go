// Package assets holds the content that maps and plugins share: materials, textures, fonts,
// and the files that describe the built-in weapons and enemies.
//
// All content is read through an [io/fs.FS]. [Read] is the way to do so: it ignores letter case, accepts Windows'
// backslashes, limits the size, and names the file in its errors.
package assets
