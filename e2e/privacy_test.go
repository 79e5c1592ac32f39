//go:build linux && cgo

package e2e

import (
	"fmt"
	"image"
	"strings"
	"testing"
)

// plugStripedWebcam plugs in a camera that sees light and dark green stripes, about as wide as an eye. No map has such a green.
func (m *machine) plugStripedWebcam() {
	const stripe = 32 // pixels
	light, dark := strings.Repeat("\xa0\x20", stripe), strings.Repeat("\x30\x20", stripe)
	m.write("dev/video0", strings.Repeat(light+dark, frameWidth/(2*stripe)*frameHeight))
}

// stripes counts the pixels that are of that camera's green, and those among them that are as light as a light stripe.
// A blur mixes the stripes, and so leaves none of the latter.
func stripes(img image.Image) (pixels, light int) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			r, g, b := rgb(img, x, y)
			if g < 120 || r > 60 || b > 60 {
				continue
			}
			pixels++
			if g > 240 {
				light++
			}
		}
	}
	return pixels, light
}

func TestScreenshotsShowTheCameraOnlyIfAskedAndBlurredUnlessPlain(t *testing.T) {
	t.Parallel()
	for _, picture := range []string{"smiley", "plain"} {
		for _, asked := range []bool{false, true} {
			t.Run(fmt.Sprint(picture, " ", asked), func(t *testing.T) {
				m := newMachine(t)
				settings := fmt.Sprintf("[plugins.headtrack]\nsource = 'webcam'\npicture = %q\n", picture)
				if asked {
					settings += "picture_in_screenshots = true\n"
				}
				m.write(settingsFile, settings)
				m.plugStripedWebcam()
				g := m.play()
				g.await(state("start"), device("camera", true))
				expect := func(where string) {
					t.Helper()
					var pixels, light int
					g.waitUntil("the camera's first picture", func() bool {
						pixels, light = stripes(m.screenshot(g))
						return pixels > 2000 || !asked
					})
					if !asked && pixels > 0 || (light > 0) != (asked && picture == "plain") {
						t.Errorf("%s, the screenshot has %d of the camera's pixels, %d of them unblurred", where, pixels, light)
					}
				}
				expect("at the start screen")
				m.xdotool("key", "Return")
				g.await(state("calibrate"))
				expect("in calibration")
				m.xdotool("key", "Escape")
				g.await(happens("state"))
				expect("after it")
			})
		}
	}
}
