//go:build linux && cgo

package e2e

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const settingsFile = "config/flinch/settings.toml"

// machine is a computer on which the game has never run, with no camera, pad or speaker until one is plugged in.
type machine struct {
	t   *testing.T
	dir string
	env []string

	program   string // the build that its games run
	listening bool   // whether its games have sound, which takes a second to make
}

// newHeadlessMachine returns a machine with no display.
func newHeadlessMachine(t *testing.T) *machine {
	t.Helper()
	t.Parallel()
	return bareMachine(t)
}

func bareMachine(t *testing.T) *machine {
	t.Helper()
	must(t, touchSources())
	m := &machine{t: t, dir: t.TempDir(), program: flinch}
	must(t, os.MkdirAll(m.path("dev/input"), 0o755))
	m.write("alsa.conf", "")
	m.env = append(os.Environ(),
		"DISPLAY=", "WAYLAND_DISPLAY=", "LIBGL_ALWAYS_SOFTWARE=1", "MESA_SHADER_CACHE_DIR="+shaderCache,
		"XDG_CONFIG_HOME="+m.path("config"), "XDG_DATA_HOME="+m.path("data"),
		"XDG_STATE_HOME="+m.path("state"), "XDG_CACHE_HOME="+m.path("cache"), "XDG_PICTURES_DIR="+m.path("pictures"),
		"ALSA_CONFIG_PATH="+m.path("alsa.conf"), "PULSE_SERVER=unix:"+m.path("socket"), "XDG_RUNTIME_DIR="+m.dir,
		"LD_PRELOAD="+fakedev, "FAKEDEV_DIR="+m.path("dev"))
	return m
}

// newMachine returns a machine with a display, which has no window manager.
func newMachine(t *testing.T) *machine {
	t.Helper()
	for _, program := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf(`%s is missing: "make test" installs it`, program)
		}
	}
	t.Parallel()
	return anotherMachine(t)
}

// anotherMachine is newMachine for a test that has one already.
func anotherMachine(t *testing.T) *machine {
	t.Helper()
	m := bareMachine(t)

	// Xvfb picks a free display, and prints its number when it is ready.
	ctx, stop := context.WithCancel(context.Background()) // The test's own context would end before the game does.
	server := m.command(ctx, "Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset")
	ready, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		stop()
		_ = server.Wait()
	})
	number, err := bufio.NewReader(ready).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	m.env = append(m.env, "DISPLAY=:"+strings.TrimSpace(number))
	return m
}

// inBothBuilds runs a test with OpenCV and without, each time on a machine of its own.
func inBothBuilds(t *testing.T, newMachine func(*testing.T) *machine, test func(*testing.T, *machine)) {
	t.Parallel()
	for name, program := range map[string]string{"default": flinch, "nocv": nocvFlinch} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.program = program
			test(t, m)
		})
	}
}

func (m *machine) path(name string) string { return filepath.Join(m.dir, name) }

func (m *machine) write(name, content string) {
	m.t.Helper()
	must(m.t, os.MkdirAll(filepath.Dir(m.path(name)), 0o755))
	must(m.t, os.WriteFile(m.path(name), []byte(content), 0o644))
}

func (m *machine) read(name string) string {
	m.t.Helper()
	content, err := os.ReadFile(m.path(name))
	must(m.t, err)
	return string(content)
}

// command prepares a process that is asked to stop when ctx ends, and that cannot outlive the tests.
func (m *machine) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = m.env
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 20 * time.Second
	return cmd
}

// result is a finished program's output and exit status.
type result struct {
	status         int
	stdout, stderr string
}

// run runs a program to its end.
func (m *machine) run(program string, args ...string) result {
	m.t.Helper()
	ctx, cancel := context.WithTimeout(m.t.Context(), waitTimeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := m.command(ctx, program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil || ctx.Err() != nil {
		m.t.Fatalf("%s %q did not run to its end: %v\n%s", program, args, err, &stderr)
	}
	return result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// xdotool drives the keyboard, the mouse or the focus, and returns what it printed.
func (m *machine) xdotool(args ...string) string {
	m.t.Helper()
	r := m.run("xdotool", args...)
	if r.status != 0 {
		m.t.Fatalf("xdotool %q: %s", args, r.stderr)
	}
	return strings.TrimSpace(r.stdout)
}
