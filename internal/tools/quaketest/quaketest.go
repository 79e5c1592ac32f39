// Package quaketest writes pieces of .map files for tests.
package quaketest

import "fmt"

// Box returns a brush from one corner to another, in Quake's units. The texture,
// which is a name and its alignment, follows each face's points.
func Box(x, y, z, toX, toY, toZ int, texture string) string {
	text := "{\n"
	for _, p := range [...][9]int{
		{x, 0, 0, x, 1, 0, x, 0, 1}, {toX, 0, 0, toX, 0, 1, toX, 1, 0}, {0, y, 0, 0, y, 1, 1, y, 0},
		{0, toY, 0, 1, toY, 0, 0, toY, 1}, {0, 0, z, 1, 0, z, 0, 1, z}, {0, 0, toZ, 0, 1, toZ, 1, 0, toZ},
	} {
		text += fmt.Sprintf("( %d %d %d ) ( %d %d %d ) ( %d %d %d ) %s\n", p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], texture)
	}
	return text + "}\n"
}
