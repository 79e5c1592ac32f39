//go:build linux && cgo

package e2e

import "testing"

func TestTheConsoleIsTypedInWithoutItsOwnKeyAndRemembersALine(t *testing.T) {
	m := newMachine(t)
	g := m.playIn(yard)
	m.xdotool("key", "grave")
	g.await(state("console"))
	m.xdotool("type", "ncl")
	m.xdotool("key", "Home", "Right", "o", "End", "grave")
	g.await(state("play"))
	m.xdotool("key", "grave")
	g.await(state("console"))
	m.xdotool("key", "Tab", "Return") // It takes all three toggles to leave noclip on.
	m.xdotool("type", "noclip")
	m.xdotool("key", "Return", "Up", "Return", "Escape")
	g.await(state("play"))
	m.hold(g, "space", player("fly", func(e event) bool { return e.Pos[1] > 3 }))
}
