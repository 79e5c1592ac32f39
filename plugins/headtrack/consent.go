package headtrack

import (
	"errors"
	"strings"

	"github.com/flinch-game/flinch/facetrack/opencv"
	"github.com/flinch-game/flinch/plugins"
)

func (t *tracking) present(c *plugins.Client) error {
	t.client, t.flags.replaced = c, t.options.source
	_, err := opencv.FindCascade()
	switch source := t.wanted().source; {
	case errors.Is(err, opencv.ErrUnavailable):
		if source == ask || source == off || source == viaWebcam {
			c.Advise(opentrackAdvice(t.options.address))
		}
	case source == ask:
		t.unasked = true
		c.Ask(plugins.Question{
			Title: "Dodge with your head?",
			Text:  "Flinch can follow your face on the webcam, so that you lean and duck for real. The picture stays on this computer, and is never stored.",
			Yes:   "Yes, use the webcam", No: "No, use keys or pad",
			Answer: func(yes bool) {
				t.options.source, t.unasked = off, false
				if yes {
					t.options.source = viaWebcam
				}
			},
		})
	}
	return nil
}

// opentrackAdvice is for a build that cannot open a webcam.
func opentrackAdvice(address string) string {
	port := address[strings.LastIndex(address, ":")+1:]
	return "To dodge with your head, run opentrack with the output \"UDP over network\" to 127.0.0.1, port " + port +
		". Then choose it under Settings, Head tracking, Source."
}
