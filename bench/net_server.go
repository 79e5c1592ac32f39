//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

// serverProcess is `flinch serve` on loopback.
type serverProcess struct {
	address string
	cmd     *exec.Cmd
	stdin   io.Closer
	last    chan serverLine
}

// serverLine is a line of the server's log.
type serverLine struct {
	Msg, Address          string
	Ticks, Seconds, Cores float64
	TickP99               float64 `json:"tick_ms_p99"`
}

// startServer starts a server that keeps its key in a folder. If no program is given, it builds one there.
func startServer(program, folder, mapName string, seats int) (*serverProcess, error) {
	if program == "" {
		program = filepath.Join(folder, "server")
		build := exec.Command("go", "build", "-o", program, "github.com/flinch-game/flinch/cmd/flinch")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if out, err := build.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("building the server: %w: %s", err, out)
		}
	}
	cmd := exec.Command(program, "serve", mapName, "--listen", "127.0.0.1:0", "--mode", "deathmatch", "--goal", "0",
		"--seed", "1", "--max-players", strconv.Itoa(seats), "--max-per-address", strconv.Itoa(seats), "--json", "--tethered")
	cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+folder, "FLINCH_PASSWORD=")
	cmd.Stderr = os.Stderr
	stdin, errIn := cmd.StdinPipe()
	log, errOut := cmd.StdoutPipe()
	if err := cmp.Or(errIn, errOut, cmd.Start()); err != nil {
		return nil, fmt.Errorf("starting the server: %w", err)
	}
	s := &serverProcess{cmd: cmd, stdin: stdin, last: make(chan serverLine, 1)}
	lines := json.NewDecoder(log)
	await := func(message string) serverLine {
		for {
			var line serverLine
			if lines.Decode(&line) != nil || line.Msg == message {
				return line
			}
		}
	}
	s.address = await("listening").Address
	if s.address == "" {
		return nil, errors.Join(errors.New("the server ended before it listened"), stdin.Close(), cmd.Wait())
	}
	go func() { s.last <- await("stopped") }()
	return s, nil
}

// stop ends the server, and returns the load that it logged.
func (s *serverProcess) stop() (serverLine, error) {
	s.stdin.Close()
	load := <-s.last
	if err := s.cmd.Wait(); err != nil {
		return load, fmt.Errorf("the server failed: %w", err)
	}
	return load, nil
}
