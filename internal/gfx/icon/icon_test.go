package icon

import (
	"image/color"
	"testing"
)

func TestTheHeadAndTheBoltShowAtEverySize(t *testing.T) {
	for _, size := range []int{16, 48, 256} {
		img := Draw(size)
		counts := map[color.RGBA]int{}
		for i := range size * size {
			counts[img.RGBAAt(i%size, i/size)]++
		}
		if least := size * size / 100; counts[slate] < least || counts[hot] < least || img.RGBAAt(0, 0).A != 0 {
			t.Errorf("at %d pixels, %d are the head's and %d the bolt's, and the corner is %v", size, counts[slate], counts[hot], img.RGBAAt(0, 0))
		}
	}
}
