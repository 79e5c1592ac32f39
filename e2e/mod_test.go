//go:build linux && cgo

package e2e

import (
	"os"
	"strings"
	"testing"
)

func TestSavedFilesReloadInTheRunningGameAndABrokenOneKeepsTheLastGood(t *testing.T) {
	const level = "box = [{at = [0, -1, 0], size = [99, 1, 99], material = 'floor'}]\nentity = [{class = 'player', at = [0, 0, 0]}]\n"
	m := newMachine(t)
	m.write("mod/maps/field.toml", level)
	m.write("mod/materials/floor.toml", "colour = '#f00'")
	g := m.playIn("field", "--mod", m.path("mod"), "--camera", "off", "--hour", "12")

	save := func(name, text, want string) { // as an editor does
		t.Helper()
		m.write("draft", text)
		must(t, os.Rename(m.path("draft"), m.path("mod/"+name)))
		if e := g.await(happens("refresh")); !strings.Contains(e.line, name) || !strings.Contains(e.line, want) {
			t.Fatalf("got %s, want %s", e.line, want)
		}
	}
	floorIs := func(want string) {
		t.Helper()
		g.watch(1) // A key is ignored while a slow reload shows the loading screen.
		red, green, blue := rgb(m.screenshot(g), 190, 230)
		if got := map[string]float64{"red": red, "green": green, "blue": blue}[want]; 2*got < red+green+blue {
			t.Fatalf("the floor is %v, %v, %v, want %s", red, green, blue, want)
		}
	}
	const inPlace = `"restarted":false,"errors":[]`

	save("materials/floor.glsl", "void material(inout Surface s) { s.colour = vec3(0, 0, 1); }", inPlace)
	floorIs("red")
	save("materials/floor.toml", "shader = 'floor.glsl'", inPlace)
	floorIs("blue")
	save("materials/floor.glsl", "void material(inout Surface s) {\n s.colur = vec3(1, 0, 0); }", `"restarted":false`)
	save("materials/floor.toml", "shader = 'floor.glsl'\nmetal = 2", "floor.toml:2: ")
	floorIs("blue")
	if said := g.stderr(); strings.Count(said, "floor.glsl:2: ") != 1 || !strings.Contains(said, "floor.toml:2: ") {
		t.Errorf("it said %q", said)
	}
	save("materials/floor.toml", "shader = 'floor.glsl'", inPlace)
	save("materials/floor.glsl", "void material(inout Surface s) { s.colour = vec3(0, 1, 0); }", inPlace)
	floorIs("green")

	m.hold(g, "w", walksForward)
	save("maps/field.toml", level+"hour = ", "field.toml:3: ")
	save("maps/field.toml", level+"title = 'Field'", `"restarted":true,"errors":[]`)
	if e := g.await(happens("player")); !walksForward.holds(e) {
		t.Errorf("the player is back at %v", e.Pos)
	}
}
