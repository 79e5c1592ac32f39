package headtrack

import (
	"testing"

	"github.com/flinch-game/flinch/plugins"
)

func TestAGestureIsItsActionsPromptWhileItIsOnAndTheHeadIsInUse(t *testing.T) {
	on := true
	tr := &tracking{gestures: gestures{{Gesture: plugins.Gesture{Action: "reload", On: &on, Prompt: "Nod"}}}}
	unused := tr.Prompt("reload")
	tr.presence.inUse = true
	used := tr.Prompt("reload")
	on = false
	if off := tr.Prompt("reload"); unused != "" || used != "Nod" || off != "" {
		t.Errorf("the prompts are %q without the head, %q with it, and %q with the gesture off", unused, used, off)
	}
}
