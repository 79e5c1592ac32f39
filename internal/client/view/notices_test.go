package view

import (
	"testing"

	"github.com/flinch-game/flinch/scene"
)

func TestANoticeMovesAsideFromAWidePanel(t *testing.T) {
	var s scene.Scene
	s.Begin(640, 360)
	c := &s.Canvas
	var notices Notices
	notices.Add("Playing without sound, as there is no sound device to play it on")
	taken := Taken{Left: 310, Right: 450}
	notices.Draw(c, true, 0, taken)
	if plate := c.Marks[0].Corners; plate[0].X < taken.Left || plate[2].X > c.W-taken.Right {
		t.Errorf("the notice is at %v on a canvas %g wide", plate, c.W)
	}
}
