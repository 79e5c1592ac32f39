//go:build linux && cgo

package e2e

import (
	"os"
	"strings"
	"testing"
)

const waveScript = `
action("wave", label = "Wave", keys = ["L"])
event("waved")

def wave(player, input):
    if input.pressed("wave"):
        emit("waved")

controller(wave)
`

func TestASavedScriptWithANewActionRunsInTheSameWindowAndABrokenOneChangesNothing(t *testing.T) {
	m := newMachine(t)
	m.write("mine/scripts/main.star", "")
	m.plugWebcam()
	g := m.playIn(yard, "--mod", m.path("mine"), "--camera", "0")
	window := m.xdotool("getwindowfocus")
	save := func(script, want string) {
		t.Helper()
		m.write("draft", script)
		must(t, os.Rename(m.path("draft"), m.path("mine/scripts/main.star")))
		if e := g.await(happens("refresh")); !strings.Contains(e.line, want) {
			t.Fatalf("got %s, want %s", e.line, want)
		}
	}
	m.hold(g, "w", walksForward)

	save(waveScript, `"restarted":true,"errors":[]`)
	g.await(device("camera", true))
	m.hold(g, "l", happens("mine.waved"))
	if e := g.await(happens("player")); !walksForward.holds(e) || m.xdotool("getwindowfocus") != window {
		t.Errorf("the player is back at %v, or the window is another", e.Pos)
	}

	save(waveScript+`on("waevd", print)`, `"restarted":false,"errors":["`)
	m.hold(g, "l", happens("mine.waved"))
	if said := g.stderr(); !strings.Contains(said, "scripts/main.star:10: ") {
		t.Errorf("it said %q", said)
	}
}
