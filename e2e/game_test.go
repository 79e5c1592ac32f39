//go:build linux && cgo

package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const playerEventsPerSecond = 10

// event is a line of the --events file. It has the fields of every kind that the tests read.
type event struct {
	Event string
	Tick  int

	Name string // of a state, a peer or whoever chats
	Text string // of a line of chat

	Pos                    [3]float64 // of the player
	Yaw, Pitch, Lean, Duck float64
	Health                 float64

	Kind      string // of a device
	Connected bool

	File string // of a screenshot

	line string
}

// condition picks out an event, and describes it for when it never comes.
type condition struct {
	what  string
	holds func(event) bool
}

func happens(kind string) condition {
	return condition{"a " + kind + " event", func(e event) bool { return e.Event == kind }}
}

func state(name string) condition {
	return condition{"the " + name + " state", func(e event) bool { return e.Event == "state" && e.Name == name }}
}

func player(what string, holds func(event) bool) condition {
	return condition{"the player to " + what, func(e event) bool { return e.Event == "player" && holds(e) }}
}

func device(kind string, connected bool) condition {
	return condition{
		fmt.Sprintf("a %s with connected=%v", kind, connected),
		func(e event) bool { return e.Event == "device" && e.Kind == kind && e.Connected == connected },
	}
}

// game is a running Flinch.
type game struct {
	t          *testing.T
	process    *os.Process
	stderrFile string
	terminate  context.CancelFunc
	exited     chan struct{}
	status     int // once exited

	log     *bufio.Reader
	partial string // a line that is still being written
	events  []event
	next    int // the events before this one have been waited for, or passed over
}

// play starts the game and waits for its window. At the end of the test it must still stop cleanly.
func (m *machine) play(args ...string) *game {
	t := m.t
	t.Helper()
	log := m.createTemp("events")
	stderr := m.createTemp("stderr")
	ctx, terminate := context.WithCancel(context.Background())
	g := &game{t: t, stderrFile: stderr.Name(), terminate: terminate, exited: make(chan struct{}), log: bufio.NewReader(log)}

	if !m.listening {
		args = append(args, "--without", "audio")
	}
	cmd := m.command(ctx, m.program, append(args, "--size", "480x270", "--quality", "low", "--events", log.Name())...)
	cmd.Stderr = stderr
	must(t, cmd.Start())
	g.process = cmd.Process
	go func() {
		_ = cmd.Wait()
		g.status = cmd.ProcessState.ExitCode()
		close(g.exited)
	}()
	t.Cleanup(func() {
		g.stop()
		if t.Failed() {
			g.describe()
		}
	})

	g.waitUntil("the window to take the focus", func() bool {
		return m.run("xdotool", "getwindowfocus", "getwindowpid").stdout == strconv.Itoa(cmd.Process.Pid)+"\n"
	})
	return g
}

func (m *machine) createTemp(pattern string) *os.File {
	m.t.Helper()
	file, err := os.CreateTemp(m.dir, pattern)
	must(m.t, err)
	m.t.Cleanup(func() { file.Close() })
	return file
}

// stop ends the game with SIGTERM.
func (g *game) stop() {
	g.t.Helper()
	g.terminate()
	<-g.exited
	if g.status != 0 {
		g.t.Errorf("the game ended with status %d", g.status)
	}
}

func (g *game) stderr() string {
	g.t.Helper()
	text, err := os.ReadFile(g.stderrFile)
	must(g.t, err)
	return string(text)
}

// describe logs what a reader needs to understand a failure.
func (g *game) describe() {
	const shown = 25
	g.readEvents()
	var lines strings.Builder
	for i, e := range g.events {
		if e.Event == "state" || e.Event == "device" || i >= len(g.events)-shown {
			lines.WriteString(e.line)
		}
	}
	g.t.Logf("standard error:\n%s\nstates, devices and the last events:\n%s", g.stderr(), &lines)
}

func (g *game) readEvents() {
	for {
		text, err := g.log.ReadString('\n')
		g.partial += text
		if err != nil {
			return
		}
		e := event{line: g.partial}
		g.partial = ""
		if err := json.Unmarshal([]byte(e.line), &e); err != nil {
			g.t.Errorf("event %q: %v", e.line, err)
		}
		g.events = append(g.events, e)
	}
}

// waitUntil fails at once if the game ends first.
func (g *game) waitUntil(what string, done func() bool) {
	g.t.Helper()
	waitUntil(g.t, what, func() bool {
		select {
		case <-g.exited:
			g.t.Fatalf("the game ended while the test waited for %s", what)
		default:
		}
		return done()
	})
}

// await waits until each condition has held, in any order, since the last wait. It returns the last event of those.
func (g *game) await(conditions ...condition) event {
	g.t.Helper()
	unseen := 0
	for _, c := range conditions {
		g.waitUntil(c.what, func() bool {
			g.readEvents()
			i := slices.IndexFunc(g.events[g.next:], c.holds)
			unseen = max(unseen, g.next+i+1)
			return i >= 0
		})
	}
	g.next = unseen
	return g.events[g.next-1]
}

// watch plays on for some seconds, and fails if anything forbidden has happened since the last wait.
func (g *game) watch(seconds int, forbidden ...condition) {
	g.t.Helper()
	from := g.next
	g.readEvents()
	g.next = len(g.events)
	for range seconds * playerEventsPerSecond {
		g.await(happens("player"))
	}
	for _, c := range forbidden {
		if i := slices.IndexFunc(g.events[from:], c.holds); i >= 0 {
			g.t.Fatalf("did not expect %s: %s", c.what, g.events[from+i].line)
		}
	}
}
