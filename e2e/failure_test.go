//go:build linux && cgo

package e2e

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

// expectOneLine checks that standard error is a single line, which matches a pattern in any letter case.
func expectOneLine(t *testing.T, stderr, pattern string) {
	t.Helper()
	if strings.Count(stderr, "\n") != 1 || !regexp.MustCompile("(?i)"+pattern).MatchString(stderr) {
		t.Errorf("want one line on standard error that matches %q, got:\n%s", pattern, stderr)
	}
}

func (r result) expectFailure(t *testing.T, status int, pattern string) {
	t.Helper()
	if r.status != status {
		t.Errorf("exit status %d, want %d", r.status, status)
	}
	expectOneLine(t, r.stderr, pattern)
}

// expectPlaysOn checks that the game warns once, and can still be played.
func (m *machine) expectPlaysOn(g *game, pattern string) {
	m.t.Helper()
	g.waitUntil("a complaint", func() bool { return g.stderr() != "" })
	m.hold(g, "w", walksForward)
	g.watch(3) // This leaves time for a second attempt at the device, which must not warn again.
	expectOneLine(m.t, g.stderr(), pattern)
}

func TestNoDisplayIsOneClearLine(t *testing.T) {
	newHeadlessMachine(t).run(flinch).expectFailure(t, 1, "display")
}

func TestNoOpenGL33IsOneClearLine(t *testing.T) {
	m := newMachine(t)
	m.env = append(m.env, "MESA_GL_VERSION_OVERRIDE=2.1")
	m.run(flinch).expectFailure(t, 1, `OpenGL 3\.3`)
}

func TestAnUnknownMapIsOneClearLine(t *testing.T) {
	m := newMachine(t)
	m.run(flinch, "atlantis").expectFailure(t, 1, "atlantis")
	m.run(flinch, "sim", "atlantis").expectFailure(t, 1, "atlantis")
}

func TestWrongUsageExitsWithStatusTwo(t *testing.T) {
	m := newHeadlessMachine(t)
	m.run(flinch, "--no-such-flag").expectFailure(t, 2, "no-such-flag")
	m.run(flinch, "--size", "huge").expectFailure(t, 2, "size")
	m.run(flinch, "--quality", "superb").expectFailure(t, 2, "quality")
	m.run(flinch, "sim").expectFailure(t, 2, "map")
}

func TestWithNoCameraTheGamePlaysOn(t *testing.T) {
	m := newMachine(t)
	m.expectPlaysOn(m.playIn(yard, "--camera", "0"), "camera")
}

func TestWithNoCascadeTheGamePlaysOn(t *testing.T) {
	m := newMachine(t)
	m.plugWebcam()
	m.expectPlaysOn(m.playIn(yard, "--camera", "0", "--cascade", m.path("absent.xml")), `absent\.xml`)
}

func TestABrokenSettingsFileIsReportedByLineAndLeftAlone(t *testing.T) {
	const broken = "version = 1\n\nthis line is not TOML\n"
	m := newMachine(t)
	m.write(settingsFile, broken)

	// Answering the camera question is a change that would otherwise be saved.
	g, pad, _ := askedAboutCamera(m)
	pad.tap(buttonA)
	pad.tap(buttonA)
	g.await(state("play"))
	g.stop()

	expectOneLine(t, g.stderr(), `settings\.toml:3\b`)
	if got := m.read(settingsFile); got != broken {
		t.Errorf("the file now holds:\n%s", got)
	}
}

func TestTheStaticBuildSimulatesAndSaysWhatItLacks(t *testing.T) {
	m := newHeadlessMachine(t)
	r := m.run(staticFlinch, "sim", ambush, "--bot", "idle", "--json")
	var match struct{ Outcome string }
	if err := json.Unmarshal([]byte(r.stdout), &match); err != nil || r.status != 0 || match.Outcome != "dead" {
		t.Errorf("an idle bot in an ambush gave %+v", r)
	}
	m.run(staticFlinch, "play").expectFailure(t, 1, "no window")
}
