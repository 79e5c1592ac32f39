package icon

import (
	"image/color"
	"os"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/scene"
)

func TestTheHeadAndTheBoltShowAtEverySize(t *testing.T) {
	head, hot := opaque(colour.White), opaque(colour.Danger)
	for _, size := range []int{16, 48, 256} {
		img := Draw(size)
		counts := map[color.RGBA]int{}
		for i := range size * size {
			counts[img.RGBAAt(i%size, i/size)]++
		}
		if least := size * size / 100; counts[head] < least || counts[hot] < least || img.RGBAAt(0, 0).A != 0 {
			t.Errorf("at %d pixels, %d are the head's and %d the bolt's, and the corner is %v", size, counts[head], counts[hot], img.RGBAAt(0, 0))
		}
	}
}

func TestTheLogoKeepsWithinItsWidth(t *testing.T) {
	const height = 50
	var c scene.Canvas
	DrawLogo(&c, scene.Point{}, height)
	var right, bottom float32
	for i := range c.Marks {
		box := c.Marks[i].Bounds()
		right = max(right, box.X+box.W)
		bottom = max(bottom, box.Y+box.H)
	}
	if right != LogoWidth(height) || bottom != height {
		t.Errorf("it reaches to %g, %g", right, bottom)
	}
}

func TestTheLogoInTheDocsIsCurrent(t *testing.T) {
	if kept, err := os.ReadFile("../../../docs/logo.svg"); err != nil || string(kept) != LogoSVG() {
		t.Errorf("run scripts/pictures logo (%v)", err)
	}
}
