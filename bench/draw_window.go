//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

const (
	keyDelay    = "300" // milliseconds, so that each key has a frame of its own
	loadTimeout = time.Minute
)

// gameWindow is the game in its window, worked by keys and followed by its event log.
type gameWindow struct {
	*exec.Cmd
	log  string // a path
	read int    // bytes of it

	state, mapName string
	drawn          bool // whether a frame of that state has been drawn
}

// openWindow starts the game at low quality with new settings, and waits for a state.
func (b *drawBench) openWindow(state string, args ...string) (*gameWindow, error) {
	home, err := os.MkdirTemp(b.folder, "player-")
	if err != nil {
		return nil, err
	}
	g := &gameWindow{log: filepath.Join(home, "events")}
	g.Cmd = exec.Command(b.flinch, slices.Concat([]string{"play", "--quality", "low", "--size", drawSize, "--camera", "off", "--events", g.log}, args)...)
	g.Env = append(os.Environ(), "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home)
	g.Stderr = os.Stderr
	if err := g.Start(); err != nil {
		return nil, err
	}
	if err := g.await(state); err != nil {
		g.quit()
		return nil, err
	}
	return g, nil
}

// quit ends the game, unless that has been done.
func (g *gameWindow) quit() {
	if g.ProcessState == nil {
		_ = g.Process.Signal(syscall.SIGTERM) // It may have ended already.
		_ = g.Wait()                          // Its errors are on standard error.
	}
}

// visit presses keys that start a match, plays it for a moment, and returns its map.
func (g *gameWindow) visit(keys []string) (mapName string, err error) {
	if err := g.pressUntil("play", keys); err != nil {
		return "", err
	}
	time.Sleep(visitLength)
	g.readEvents()
	return g.mapName, nil
}

// pressUntil presses keys, and waits for the state that they lead to.
func (g *gameWindow) pressUntil(state string, keys []string) error {
	if out, err := exec.Command("xdotool", slices.Concat([]string{"key", "--delay", keyDelay}, keys)...).CombinedOutput(); err != nil {
		return fmt.Errorf("pressing keys: %w (install xdotool): %s", err, out)
	}
	return g.await(state)
}

// await waits until the game has entered a state and drawn it, so that it takes keys again.
func (g *gameWindow) await(state string) error {
	const pollEvery, settle = 50 * time.Millisecond, time.Second
	for deadline := time.Now().Add(loadTimeout); time.Now().Before(deadline); time.Sleep(pollEvery) {
		g.readEvents()
		if g.state == state && g.drawn {
			time.Sleep(settle)
			return nil
		}
	}
	return fmt.Errorf("the game is in the state %q on %s, and not in %q", g.state, g.mapName, state)
}

func (g *gameWindow) readEvents() {
	text, _ := os.ReadFile(g.log) // It may not exist yet.
	for line := range bytes.Lines(text[min(g.read, len(text)):]) {
		var e struct{ Event, Name, Map string }
		if !bytes.HasSuffix(line, []byte("\n")) {
			return
		}
		g.read += len(line)
		_ = json.Unmarshal(line, &e) // Other events may use these keys otherwise.
		switch e.Event {
		case "state":
			g.state = e.Name
			g.drawn = e.Name != "play" && g.mapName != ""
		case "resources":
			g.mapName = e.Map
			g.drawn = true
		case "player":
			g.drawn = true
		}
	}
}

func (g *gameWindow) residentMegabytes() (int, error) {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", g.Process.Pid))
	if err != nil {
		return 0, err
	}
	var total, resident int
	_, err = fmt.Sscan(string(text), &total, &resident)
	return resident * os.Getpagesize() >> 20, err
}
