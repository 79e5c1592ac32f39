//go:build linux && cgo

package e2e

import (
	"os"
	"strings"
	"testing"
)

func replaying(what string) condition {
	return condition{"the replay to have " + what, func(e event) bool { return e.Event == "replay" && strings.Contains(e.line, what) }}
}

func TestARecordedGameThatWasCutOffPlaysAgainWithoutItsMap(t *testing.T) {
	m := newMachine(t)
	level, err := os.ReadFile(yard)
	must(t, err)
	m.write("gone.toml", string(level))
	g := m.playIn(m.path("gone.toml"), "--camera", "off", "--record", m.path("game.replay"))
	leaning := player("lean", func(e event) bool { return e.Lean > 0.9 })
	m.hold(g, "e", leaning)
	m.hold(g, "w", player("walk", func(e event) bool { return e.Lean == 0 }))
	g.stop()
	must(t, os.Remove(m.path("gone.toml")))
	whole := m.read("game.replay")
	m.write("game.replay", whole[:len(whole)-5])

	g = m.play("replay", m.path("game.replay"))
	g.await(state("replay"))
	g.await(leaning)
	g.await(replaying(`"ended":true`))
	m.xdotool("key", "Down", "c")
	g.await(replaying(`"camera":"free"`))
	m.xdotool("key", "space")
	g.await(replaying(`"speed":0.5`))
}
