//go:build linux && cgo

package e2e

import (
	"math"
	"strings"
	"testing"
)

const (
	yard   = "testdata/yard.toml"
	ambush = "testdata/ambush.toml"
)

var (
	walksForward = player("walk forward", func(e event) bool { return e.Pos[2] < -1 })
	turnsRight   = player("turn right", func(e event) bool { return math.Remainder(e.Yaw, 360) < -10 })
	leansLeft    = player("lean left", func(e event) bool { return e.Lean < -0.9 })
	leansRight   = player("lean right", func(e event) bool { return e.Lean > 0.9 })
	isUpright    = player("stand upright", func(e event) bool { return math.Abs(e.Lean) < 0.2 && e.Duck < 0.2 })
	ducks        = player("duck", func(e event) bool { return e.Duck > 0.9 })
	jumps        = player("jump", func(e event) bool { return e.Pos[1] > 0.3 })
)

// playIn starts a map and waits until the player is in it.
func (m *machine) playIn(level string, args ...string) *game {
	m.t.Helper()
	g := m.play(append([]string{level}, args...)...)
	g.await(state("play"))
	g.await(happens("player"))
	return g
}

// hold keeps a key down until it has had its effect.
func (m *machine) hold(g *game, key string, effect condition) {
	m.t.Helper()
	m.xdotool("keydown", key)
	g.await(effect)
	m.xdotool("keyup", key)
}

// hold keeps a part pushed until it has had its effect.
func (p pad) hold(g *game, part padPart, amount float64, effect condition) {
	p.t.Helper()
	p.set(part, amount)
	g.await(effect)
	p.set(part, 0)
}

func TestKeysAloneGoFromStartToPlayToMenuAndBack(t *testing.T) {
	m := newMachine(t)
	g := m.play("--camera", "off")
	g.await(state("start"))
	for _, step := range []struct{ key, state string }{
		{"Return", "play"}, {"Escape", "menu"}, {"Return", "play"}, {"Escape", "menu"}, {"Escape", "play"},
	} {
		m.xdotool("key", step.key)
		g.await(state(step.state))
	}
	g.watch(1, happens("state"), happens("fire"))
}

func TestAPadAloneGoesFromStartToPlayToMenuAndBack(t *testing.T) {
	m := newMachine(t)
	pad := m.plugPad()
	g := m.play("--camera", "off")
	g.await(state("start"))
	for _, step := range []struct {
		button padPart
		state  string
	}{{buttonA, "play"}, {buttonStart, "menu"}, {buttonA, "play"}, {buttonStart, "menu"}, {buttonB, "play"}} {
		pad.tap(step.button)
		g.await(state(step.state))
	}
	g.watch(1, happens("state"), happens("fire"), ducks)
}

func TestTheKeyThatClosesTheMenuNeitherJumpsNorFires(t *testing.T) {
	m := newMachine(t)
	g := m.playIn(yard)
	m.xdotool("key", "Escape")
	g.await(state("menu"))
	m.xdotool("mousemove", "1", "1", "mousedown", "1", "keydown", "space")
	g.await(state("play"))
	g.watch(1, jumps, happens("fire"))

	m.xdotool("mouseup", "1", "keyup", "space")
	m.xdotool("click", "1", "key", "space")
	g.await(jumps, happens("fire"))
}

func TestThePadButtonThatClosesTheMenuNeitherJumpsNorFires(t *testing.T) {
	m := newMachine(t)
	pad := m.plugPad()
	g := m.playIn(yard)
	pad.tap(buttonStart)
	g.await(state("menu"))
	pad.set(rightTrigger, 1)
	pad.set(buttonA, 1)
	g.await(state("play"))
	g.watch(1, jumps, happens("fire"))

	pad.set(buttonA, 0)
	pad.hold(g, buttonA, 1, jumps)
}

func TestKeysAndMouseMoveLookLeanAndFire(t *testing.T) {
	m := newMachine(t)
	g := m.playIn(yard)
	g.watch(1, player("turn when the mouse is captured", func(e event) bool { return e.Yaw != 0 || e.Pitch != 0 }))
	m.hold(g, "w", walksForward)
	m.xdotool("mousemove_relative", "--", "300", "-200")
	g.await(turnsRight, player("look up", func(e event) bool { return e.Pitch > 5 }))
	m.hold(g, "q", leansLeft)
	m.hold(g, "e", leansRight)
	m.hold(g, "c", ducks)
	g.await(isUpright)
	m.xdotool("click", "1")
	g.await(happens("fire"))
}

func TestAPadMovesLooksLeansAndFires(t *testing.T) {
	m := newMachine(t)
	pad := m.plugPad()
	g := m.playIn(yard)
	pad.hold(g, leftStickY, -1, walksForward)
	pad.hold(g, rightStickX, 0.7, turnsRight)
	pad.hold(g, leftBumper, 1, leansLeft)
	pad.hold(g, buttonB, 1, ducks)
	pad.hold(g, rightTrigger, 1, happens("fire"))
}

func TestAnIdlePlayerDiesAndCanTryAgain(t *testing.T) {
	m := newMachine(t)
	g := m.playIn(ambush, "--difficulty", "hard")
	full := g.await(happens("player")).Health
	g.await(happens("hit"))
	g.await(state("dead"))
	m.xdotool("key", "Return")
	g.await(state("play"))
	if got := g.await(happens("player")).Health; got != full {
		t.Errorf("the second try began with %v health, and the first with %v", got, full)
	}
}

func TestLosingTheFocusPausesAndLetsGoOfKeys(t *testing.T) {
	m := newMachine(t)
	g := m.playIn(yard)
	window := m.xdotool("getwindowfocus")
	desktop := m.xdotool("search", "--maxdepth", "0", "--name", "")
	m.xdotool("keydown", "q")
	g.await(leansLeft)
	m.xdotool("windowfocus", desktop)
	g.await(state("menu"))

	g.waitUntil("the mouse to be free to leave the window", func() bool {
		return strings.HasPrefix(m.xdotool("mousemove", "1000", "600", "getmouselocation"), "x:1000 y:600")
	})
	m.xdotool("keyup", "q")

	m.xdotool("windowfocus", "--sync", window)
	m.xdotool("key", "Return")
	g.await(state("play"))
	g.await(isUpright)
}

func TestAShotBreaksAWindowAndASprintGoesThroughIt(t *testing.T) {
	m := newMachine(t)
	m.write("window.toml", `box = [{at = [0, -1, 0], size = [400, 1, 400]}]
entity = [{class = "player", at = [0, 0, 0]}, {class = "pane", at = [0, 0, -6], width = 4, height = 3}]`)
	g := m.playIn(m.path("window.toml"))
	m.xdotool("click", "1")
	g.await(happens("shatter"))
	m.xdotool("keydown", "shift")
	m.hold(g, "w", player("pass the pane", func(e event) bool { return e.Pos[2] < -8 }))
}
