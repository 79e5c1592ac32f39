package palette

import (
	"math"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
)

type matrix [3][3]float64

// These are the simulations of Machado, Oliveira and Fernandes (2009) at full severity, on linear sRGB.
var visions = map[string]matrix{
	"normal vision": {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":    {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia":  {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":    {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

// toXYZ is scaled so that white is 1, 1, 1.
var toXYZ = matrix{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}

func (m matrix) apply(v [3]float64) (out [3]float64) {
	for i, row := range m {
		out[i] = min(max(row[0]*v[0]+row[1]*v[1]+row[2]*v[2], 0), 1)
	}
	return out
}

// lab returns a colour in CIELAB, as someone sees it.
func lab(c colour.RGBA, vision matrix) (l, a, b float64) {
	var linear [3]float64
	for i := range linear {
		linear[i] = math.Pow(float64(c.Bytes()[i])/255, 2.2)
	}
	xyz := toXYZ.apply(vision.apply(linear))
	x, y, z := math.Cbrt(xyz[0]), math.Cbrt(xyz[1]), math.Cbrt(xyz[2])
	return 116*y - 16, 500 * (x - y), 200 * (y - z)
}

// difference returns the CIE76 distance between two colours. About 2 can just be seen.
func difference(c, d colour.RGBA, vision matrix) float64 {
	l1, a1, b1 := lab(c, vision)
	l2, a2, b2 := lab(d, vision)
	return math.Hypot(l1-l2, math.Hypot(a1-a2, b1-b2))
}

func TestDangerSafetyAndHealthStayApartForEveryKindOfDichromat(t *testing.T) {
	const minDifference = 40
	pairs := map[string][2]colour.RGBA{
		"danger and safety":         {colour.Danger, colour.Cyan},
		"danger and health":         {colour.Danger, colour.Mint},
		"safety and health":         {colour.Cyan, colour.Mint},
		"danger and damage":         {colour.Danger, colour.Hurt},
		"damage and safety":         {colour.Hurt, colour.Cyan},
		"danger and the HUD's ink":  {colour.Danger, colour.Ink},
		"danger and a white wall":   {colour.Danger, colour.White},
		"glowing danger and health": {colour.Danger.Mix(colour.Amber, 0.3).Mix(colour.White, 0.15), colour.Mint},
		"shaded danger and health":  {colour.Danger.Mix(colour.Ink, 0.4), colour.Mint.Mix(colour.Ink, 0.4)},
	}
	for name, vision := range visions {
		for what, pair := range pairs {
			plain, graded := difference(pair[0], pair[1], vision), difference(Grade(pair[0]), Grade(pair[1]), vision)
			t.Logf("%s, %s: from %.0f to %.0f", name, what, plain, graded)
			if graded < minDifference {
				t.Errorf("with %s, %s differ by only %.0f", name, what, graded)
			}
		}
	}
}

func TestTheTableIsTheGradeAndLeavesGreysAndWarningsAlone(t *testing.T) {
	table := Table()
	for _, c := range []colour.RGBA{0xff3c1eff, 0x37d7ffff, 0x4bf0aaff} {
		b := c.Bytes()
		at := 4 * (int(b[0])/5 + TableSize*(int(b[1])/5+TableSize*(int(b[2])/5)))
		if got := [4]byte(table[at:]); got != Grade(c).Bytes() || got == b {
			t.Errorf("%x is shown as %x", b, got)
		}
	}
	for _, c := range []colour.RGBA{colour.White, colour.Mist, colour.Slate, colour.Amber, 0x808080ff, 0xff} {
		if Grade(c) != c {
			t.Errorf("%x became %x", c, Grade(c))
		}
	}
}

func TestBlueTextStaysBrightOnAPanel(t *testing.T) {
	const minContrast = 6 // as WCAG 2 defines it, whose usual minimum is 4.5
	luminance := func(c colour.RGBA, vision matrix) float64 {
		l, _, _ := lab(c, vision)
		root := (l + 16) / 116
		return root*root*root + 0.05
	}
	for name, vision := range visions {
		if contrast := luminance(Grade(colour.Cyan), vision) / luminance(Grade(colour.Ink), vision); contrast < minContrast {
			t.Errorf("with %s, the contrast is %.1f", name, contrast)
		}
	}
}
