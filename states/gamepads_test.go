package states

import (
	"errors"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/client/input"
)

// plugJoystick returns the buttons of a new joystick, and the mappings that get saved.
func (r *rig) plugJoystick(mapped bool) (setButton func(int, bool), saved *[]string) {
	saved = new([]string)
	r.game.SavePadMapping = func(line string) error {
		*saved = append(*saved, line)
		return nil
	}
	r.Devices.Joysticks = []input.Joystick{{ID: 1, GUID: "guid", Name: "Odd pad", Mapped: mapped, Buttons: make([]bool, 4), Axes: make([]float32, 2)}}
	return func(i int, down bool) {
		buttons := make([]bool, 4)
		buttons[i] = down
		r.Devices.Joysticks[0].Buttons = buttons
		r.run(0.02)
	}, saved
}

func (r *rig) openPadSetup() {
	r.tap("Escape")
	r.click("Settings")
	r.tap("Up")
	r.click("Gamepads", "Odd pad")
	r.run(0.02)
}

func TestAnUnknownPadIsAnnouncedAndSetsItselfUp(t *testing.T) {
	r := newRig(t, "")
	set, saved := r.plugJoystick(false)
	set(3, true)
	r.run(2 * setupHoldSeconds)
	r.expectText("Odd pad is not a known gamepad")
	if r.state() != "play" {
		t.Fatal("a switch that was already on opened the setup")
	}
	set(2, true)
	r.run(1.1 * setupHoldSeconds)
	r.expectText("Press the bottom button")
	set(2, false)
	for _, button := range append([]int{0, 1}, make([]int, len(input.PadSteps)-1)...) {
		set(button, true)
		set(button, false)
	}
	if len(*saved) != 1 || !strings.HasPrefix((*saved)[0], "guid,Odd pad,a:b0,b:b1,") || r.state() != "play" {
		t.Errorf("saved %q, and the state is %s", *saved, r.state())
	}
}

func TestAKnownPadIsMappedAgainWithoutItsOldMappingInterfering(t *testing.T) {
	r := newRig(t, "")
	set, _ := r.plugJoystick(true)
	r.game.SavePadMapping = func(string) error { return errors.New("the disk is full") }
	r.openPadSetup()
	for button := range 2 {
		r.set("PadB", 1)
		set(button, true)
		r.set("PadB", 0)
		set(button, false)
	}
	r.tap("Enter", "Enter", "Left")
	r.expectText("Press the top button")
	for r.state() == "gamepad" {
		r.tap("Enter")
	}
	r.expectText("The disk is full", "Gamepads")
	r.warnings = nil
}

func TestCancellingOrUnpluggingSavesNothing(t *testing.T) {
	for notice, end := range map[string]func(*rig){
		"Nothing was changed": func(r *rig) { r.tap("Escape") },
		"unplugged":           func(r *rig) { r.Devices.Joysticks = nil },
	} {
		r := newRig(t, "")
		_, saved := r.plugJoystick(false)
		r.openPadSetup()
		end(r)
		r.run(0.02)
		r.expectText(notice)
		if len(*saved) > 0 || r.state() != "menu" {
			t.Errorf("saved %q, and the state is %s", *saved, r.state())
		}
	}
}
