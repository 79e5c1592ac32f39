package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// PasswordVariable is the environment variable that `flinch serve` takes its password from.
const PasswordVariable = "FLINCH_PASSWORD"

const stopTimeout = 5 * time.Second // after which a child is killed

// Child is a server in a process of its own, for programs whose plugins cannot make second instances.
// It ends when this process does, if not before.
type Child struct {
	Address     string // where it listens
	Fingerprint string // of its key

	stop  context.CancelFunc
	ended chan struct{}
}

// Spawn runs this program's own `serve` with some arguments, and waits until it listens or the context ends.
// It touches no plugin, so it can run on a goroutine of its own.
func Spawn(ctx context.Context, password string, args ...string) (*Child, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("starting a server: %w", err)
	}
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, stop)()
	cmd := exec.CommandContext(life, program, append([]string{"serve", "--json", "--tethered"}, args...)...)
	cmd.SysProcAttr = childAttributes()
	var stderr lastLine
	cmd.Env = append(os.Environ(), PasswordVariable+"="+password)
	cmd.Stderr = &stderr
	cmd.WaitDelay = stopTimeout
	tether, errIn := cmd.StdinPipe()
	log, errOut := cmd.StdoutPipe()
	err = cmp.Or(errIn, errOut)
	if err == nil {
		cmd.Cancel = tether.Close
		err = cmd.Start()
	}
	if err != nil {
		stop()
		return nil, fmt.Errorf("starting a server: %w", err)
	}

	child := &Child{stop: stop, ended: make(chan struct{})}
	var first struct{ Msg, Address, Fingerprint string }
	for lines := json.NewDecoder(log); err == nil && first.Msg != listening; {
		err = lines.Decode(&first)
	}
	go func() {
		defer close(child.ended)
		_, _ = io.Copy(io.Discard, log) // a full pipe would stall it
		_ = cmd.Wait()                  // its clients hear why it ends
	}()
	if err != nil {
		child.Close()
		return nil, cmp.Or(ctx.Err(), errors.New(cmp.Or(stderr.String(), "the server ended before it listened")))
	}
	child.Address = first.Address
	child.Fingerprint = first.Fingerprint
	return child, nil
}

// Close stops the server, which tells its clients, and waits for its end.
func (c *Child) Close() {
	c.stop()
	<-c.ended
}

// lastLine keeps the last line that a child writes to its standard error.
type lastLine struct{ line []byte }

func (l *lastLine) Write(data []byte) (int, error) {
	l.line = append(l.line, data...)
	l.line = l.line[bytes.LastIndexByte(bytes.TrimSpace(l.line), '\n')+1:]
	return len(data), nil
}

func (l *lastLine) String() string {
	return strings.TrimPrefix(strings.TrimSpace(string(l.line)), "flinch: ")
}
