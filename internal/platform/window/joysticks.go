//go:build cgo

package window

import (
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/flinch-game/flinch/internal/client/input"
)

// joysticks keeps track of every device in GLFW's slots, whether or not it is a gamepad.
type joysticks struct {
	identities [glfw.JoystickLast + 1]input.Joystick // without state; the GUID is empty until a device has been seen
	mappings   []string                              // the player's own gamepad mappings
	readMapped bool
	lastID     int
}

// SetMappingPad says whether a pad is being mapped. Only then is the raw state of a gamepad read.
func (w *Window) SetMappingPad(on bool) { w.joysticks.readMapped = on }

// AddMappings teaches GLFW more gamepads, from the lines that [input.CleanMappings] returns. It ignores any other.
func (w *Window) AddMappings(mappings []string) {
	glfw.UpdateGamepadMappings(strings.Join(mappings, "\n"))
	w.joysticks.mappings = append(w.joysticks.mappings, mappings...)
	clear(w.joysticks.identities[:]) // A new line may suit another version of a device that is connected.
}

// poll returns the connected devices. It asks every slot, since one that was there at the start raises no callback.
func (js *joysticks) poll() (connected []input.Joystick) {
	for slot := range js.identities {
		if js.identities[slot].GUID == "" && glfw.Joystick(slot).Present() {
			js.identities[slot] = js.identify(glfw.Joystick(slot))
		}
		j := js.identities[slot]
		if j.GUID != "" && (!j.Mapped || js.readMapped) {
			j = withState(glfw.Joystick(slot), j)
		}
		// Reading is what finds that a device has gone, and its callback clears the identity.
		if js.identities[slot].GUID != "" {
			connected = append(connected, j)
		}
	}
	// A pad's touchpad and motion sensors are devices of their own, with the pad's GUID.
	all := slices.Clone(connected)
	return slices.DeleteFunc(connected, func(j input.Joystick) bool {
		return !j.Mapped && slices.ContainsFunc(all, func(pad input.Joystick) bool { return pad.Mapped && pad.GUID == j.GUID })
	})
}

// identify names a new device. GLFW matches a GUID whole, so one that it does not know gets the mapping of another
// firmware version if there is one.
func (js *joysticks) identify(device glfw.Joystick) input.Joystick {
	js.lastID++
	identity := input.Joystick{ID: js.lastID, GUID: device.GetGUID(), Name: device.GetName()}
	if !device.IsGamepad() {
		j := withState(device, identity)
		builtIn, _ := input.CleanMappings(builtInMappings()) // GLFW cannot use a broken line either.
		if mapping, found := input.MappingForFirmware(j, append(builtIn, js.mappings...)); found {
			glfw.UpdateGamepadMappings(mapping)
			identity.OtherFirmware = true
		}
	}
	identity.Mapped = device.IsGamepad()
	if !device.Present() {
		return input.Joystick{}
	}
	return identity
}

func withState(device glfw.Joystick, j input.Joystick) input.Joystick {
	j.Axes = device.GetAxes()
	for _, action := range device.GetButtons() {
		j.Buttons = append(j.Buttons, action == glfw.Press)
	}
	for _, hat := range device.GetHats() {
		j.Hats = append(j.Hats, uint8(hat))
	}
	return j
}
