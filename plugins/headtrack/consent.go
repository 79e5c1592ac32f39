package headtrack

import "github.com/flinch-game/flinch/plugins"

func (t *tracking) present(c *plugins.Client) error {
	t.client = c
	t.flags.replaced = t.options.source
	if t.wanted().source == ask {
		t.unasked = true
		c.Ask(plugins.Question{
			Title: "Dodge with your head?",
			Text:  "Flinch can follow your face on the webcam, so that you lean and duck for real. The picture stays on this computer, and is stored only if you ask.",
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
