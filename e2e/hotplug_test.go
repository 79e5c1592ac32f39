//go:build linux && cgo

package e2e

import "testing"

func TestLosingThePadInUsePausesAndItCanComeBack(t *testing.T) {
	m := newMachine(t)
	pad := m.plugPad()
	g := m.playIn(yard)
	pad.set(leftStickY, -1)
	g.await(walksForward)
	pad.unplug()
	g.await(device("gamepad", false), state("menu"))

	pad = m.plugPad()
	g.await(device("gamepad", true))
	pad.tap(buttonA)
	g.await(state("play"))
	pad.hold(g, leftBumper, 1, leansLeft)
}

func TestAnIdlePadComesAndGoesWithoutPausing(t *testing.T) {
	m := newMachine(t)
	g := m.playIn(yard)
	pad := m.plugPad()
	g.await(device("gamepad", true))
	pad.unplug()
	g.watch(1, state("menu"))
}

func TestAJoystickThatIsNoGamepadDoesNotSteer(t *testing.T) {
	m := newMachine(t)
	joystick := m.plugJoystick()
	g := m.playIn(yard)
	joystick.set(leftStickY, -1)
	joystick.set(rightTrigger, 1)
	g.watch(1, walksForward, happens("fire"))
}

func TestAMappingInTheSettingsFolderMakesAJoystickAGamepad(t *testing.T) {
	m := newMachine(t)
	m.write("config/flinch/gamecontrollerdb.txt",
		"0300,a broken line\r\n03000000aaaa0000bbbb000001010000,Joystick,leftx:a0,lefty:a1,platform:Linux,\r\n")
	joystick := m.plugJoystick()
	g := m.playIn(yard)
	joystick.hold(g, leftStickY, -1, walksForward)
	expectOneLine(t, g.stderr(), `gamecontrollerdb\.txt.*\b1\b`)
}

func TestTheCameraCanBeUnpluggedInMidPlayAndComeBack(t *testing.T) {
	inBothBuilds(t, newMachine, expectUnpluggedCameraToComeBack)
}

func expectUnpluggedCameraToComeBack(_ *testing.T, m *machine) {
	camera := m.plugWebcam()
	g := m.playWithCamera()
	camera.moveFace(faceWidth)
	g.await(leansLeft)
	m.unplugWebcam()
	g.await(device("camera", false), state("menu"))
	m.xdotool("key", "Return")
	g.await(state("play"))
	g.await(isUpright)
	m.hold(g, "w", walksForward)

	camera = m.plugWebcam()
	g.await(device("camera", true))
	g.watch(secondsToFindCentre)
	camera.moveFace(-faceWidth)
	g.await(leansRight)
}
