//go:build linux && cgo

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

var (
	buttonY    = padPart{unix.EV_KEY, 308, 1}
	leftStickX = padPart{unix.EV_ABS, 0, 32767}
)

// playBeside starts in the yard, within reach of a vehicle.
func (m *machine) playBeside(kind string, x, z float64) *game {
	m.t.Helper()
	ground, err := os.ReadFile(yard)
	must(m.t, err)
	wide := strings.ReplaceAll(string(ground), "400", "4000")
	m.write("map.toml", fmt.Sprintf("%s\n[[entity]]\nclass = %q\nat = [%g, 0, %g]\n", wide, kind, x, z))
	return m.playIn(m.path("map.toml"))
}

func TestKeysEnterDriveAndLeaveACar(t *testing.T) {
	m := newMachine(t)
	g := m.playBeside("coupe", 2, 0)
	m.xdotool("key", "f")
	g.await(happens("board"))
	m.xdotool("keydown", "w", "keydown", "a", "key", "v")
	g.await(player("turn left with the car", func(e event) bool { return e.Pos[0] < -2 && e.Yaw > 30 }))
	m.xdotool("keyup", "w", "keyup", "a", "key", "f")
	g.await(happens("board"))
	m.xdotool("click", "1")
	g.await(happens("pellet"))
	g.stop()
	if !strings.Contains(m.read("config/flinch/settings.toml"), "cockpit") {
		t.Error("the view was not kept")
	}
}

func TestAPadDrivesATankAndFiresItsGun(t *testing.T) {
	m := newMachine(t)
	pad := m.plugPad()
	g := m.playBeside("tank", 2.8, 0)
	pad.tap(buttonY)
	g.await(happens("board"))
	pad.set(leftStickY, -1)
	pad.set(leftStickX, 0.6)
	pad.tap(rightTrigger)
	g.await(happens("blast"), player("drive ahead and to the right", func(e event) bool { return e.Pos[0] > 4 && e.Pos[2] < -4 }))
}

func TestAFighterTakesOffAndRolls(t *testing.T) {
	m := newMachine(t)
	g := m.playBeside("fighter", 2.2, 3)
	m.xdotool("key", "f")
	g.await(happens("board"))
	m.xdotool("keydown", "w", "keydown", "Shift_L")
	g.await(player("fly", func(e event) bool { return e.Pos[1] > 4 && e.Pos[2] < -25 }))
	m.xdotool("key", "z")
	g.await(happens("roll"))
}
