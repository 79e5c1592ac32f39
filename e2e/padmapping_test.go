//go:build linux && cgo

package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestAKnownPadWorksWithOtherFirmware(t *testing.T) {
	m := newMachine(t)
	m.env = append(m.env, "FAKEDEV_PAD=045e:0b12:0517")
	g := m.playIn(yard)
	pad := m.plugPad()
	g.await(device("gamepad", true))
	pad.hold(g, leftBumper, 1, leansLeft)
}

func TestTheDoctorSaysWhenAPadUsesTheMappingOfOtherFirmware(t *testing.T) {
	m := newMachine(t)
	m.write("config/flinch/gamecontrollerdb.txt", "03000000aaaa0000cccc000001000000,The player's own,a:b0,\n")
	m.plugPad()
	for _, model := range []string{"046d:c21d:4100", "aaaa:cccc:0002"} {
		m.env = append(m.env, "FAKEDEV_PAD="+model)
		if out := m.run(flinch, "doctor").stdout; !regexp.MustCompile(`ok +gamepad .*another firmware version`).MatchString(out) {
			t.Errorf("for %s, got:\n%s", model, out)
		}
	}
}

func TestAnUnknownPadIsMappedOnScreenAndThenSteers(t *testing.T) {
	const file, before = "config/flinch/gamecontrollerdb.txt", "# my pads\n03000000dddd0000eeee000001000000,Another,a:b0,\n"
	m := newMachine(t)
	m.write(file, before)
	joystick := m.plugJoystick()
	g := m.playIn(yard)
	joystick.hold(g, buttonStart, 1, state("gamepad"))
	// The second and third A skip X and Y. Each press is as few frames as it can be, since a long one cancels.
	for _, button := range []padPart{buttonA, buttonB, buttonA, buttonA, leftBumper} {
		for _, value := range []int32{1, 0} {
			joystick.send(inputEvent{Kind: button.kind, Code: button.code, Value: value})
			joystick.settle()
		}
	}
	g.waitUntil("Enter to skip the rest and save", func() bool {
		m.xdotool("key", "Return")
		g.readEvents()
		return slices.ContainsFunc(g.events[g.next:], state("play").holds)
	})
	g.await(device("gamepad", true))
	joystick.hold(g, leftBumper, 1, leansLeft)

	want := before + "03000000aaaa0000bbbb000001010000,Fake Joystick,a:b0,b:b1,leftshoulder:b4,platform:Linux,\n"
	if got := m.read(file); got != want {
		t.Errorf("the file holds:\n%s", got)
	}
	if out := m.run(flinch, "doctor").stdout; strings.Contains(out, "not known") || !strings.Contains(out, "Fake Joystick") {
		t.Errorf("the doctor says:\n%s", out)
	}
}
