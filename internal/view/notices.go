package view

import (
	"slices"

	"github.com/flinch-game/flinch/scene"
)

// Notices are lines that stand at the top of the screen for a while.
type Notices []notice

type notice struct {
	text string
	left float32 // real seconds
}

// Add shows a text for as long as it takes to read.
func (n *Notices) Add(text string) {
	const most = 3
	*n = slices.DeleteFunc(*n, func(old notice) bool { return old.text == text })
	*n = append((*n)[max(0, len(*n)-most+1):], notice{text, 1.5 + 0.06*float32(len(text))})
}

// Draw shows the notices, which have aged by some seconds.
func (n *Notices) Draw(c *scene.Canvas, seconds float32) {
	const width = 440
	y := float32(20)
	for i := range *n {
		notice := &(*n)[i]
		for _, line := range bannerStyle.Wrap(notice.text, width) {
			banner(c, line, c.W/2, y, min(1, 3*notice.left))
			y += bannerHeight
		}
		y, notice.left = y+6, notice.left-seconds
	}
	*n = slices.DeleteFunc(*n, func(old notice) bool { return old.left <= 0 })
}
