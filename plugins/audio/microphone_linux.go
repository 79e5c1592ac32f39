package audio

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/flinch-game/flinch/plugins"
)

const (
	sourceName   = "Flinch"
	pactlTimeout = 3 * time.Second
	pipeBytes    = 16 << 10 // 85 ms: all the stale sound that a new listener can get
	wholeWrite   = 4096     // the largest write to a pipe that is atomic (PIPE_BUF)
)

// microphone offers the mix as a source, through a pipe that the sound server reads.
type microphone struct {
	lock *os.File // held for as long as this process lives, so that others can tell its source from what a crash has left

	mutex  sync.Mutex
	pipe   int // or -1
	bytes  [wholeWrite]byte
	broken atomic.Bool
}

func pipePath() string {
	folder := os.Getenv("XDG_RUNTIME_DIR")
	if folder == "" {
		folder = os.TempDir()
	}
	return filepath.Join(folder, fmt.Sprintf("flinch-%d-microphone", os.Getuid()))
}

func claim() (*os.File, error) {
	lock, err := os.OpenFile(pipePath()+".lock", os.O_CREATE|os.O_RDWR|unix.O_NOFOLLOW, 0o600)
	if err != nil {
		return nil, err
	}
	if unix.Flock(int(lock.Fd()), unix.LOCK_EX|unix.LOCK_NB) != nil {
		_ = lock.Close() // nothing was written
		return nil, errors.New("another Flinch that is running offers it")
	}
	return lock, nil
}

func openMicrophone() (m *microphone, err error) {
	m = &microphone{pipe: -1}
	m.lock, err = claim()
	if err != nil {
		return nil, err
	}
	err = removeSources()
	if err == nil {
		_, err = pactl("load-module", "module-pipe-source", "source_name="+sourceName, "source_properties=device.description="+sourceName,
			`file="`+pipePath()+`"`, "format=s16le", "channels=2", fmt.Sprint("rate=", plugins.SampleRate))
	}
	if err != nil {
		return nil, errors.Join(err, m.lock.Close())
	}
	m.pipe, err = unix.Open(pipePath(), unix.O_WRONLY|unix.O_NONBLOCK|unix.O_CLOEXEC|unix.O_NOFOLLOW, 0)
	if err != nil {
		m.close()
		return nil, fmt.Errorf("%s: %w; the sound server must run on this machine", pipePath(), err)
	}
	_, _ = unix.FcntlInt(uintptr(m.pipe), unix.F_SETPIPE_SZ, pipeBytes) // a larger pipe works too
	return m, nil
}

// clearMicrophone removes a source that a crash has left, if there is any sign of one.
func clearMicrophone() {
	if _, err := os.Lstat(pipePath()); err != nil {
		return
	}
	if lock, err := claim(); err == nil {
		(&microphone{lock: lock, pipe: -1}).close()
	}
}

func removeSources() error {
	modules, err := pactl("list", "short", "modules")
	for line := range strings.Lines(modules) {
		if fields := strings.Fields(line); len(fields) > 2 && fields[1] == "module-pipe-source" && fields[2] == "source_name="+sourceName {
			_, failure := pactl("unload-module", fields[0])
			err = errors.Join(err, failure)
		}
	}
	if err == nil {
		_ = os.Remove(pipePath()) // The server has usually removed it already.
	}
	return err
}

func pactl(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), pactlTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "pactl", args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of the way of Ctrl-C
	out, err := cmd.Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); ctx.Err() != nil {
		return "", errors.New("the sound server does not answer")
	} else if failed {
		reason, _, _ := strings.Cut(string(exit.Stderr), "\n")
		return "", fmt.Errorf("pactl %s says %q; it needs PulseAudio, or PipeWire with pipewire-pulse", args[0], reason)
	} else if err != nil {
		return "", fmt.Errorf("%w: install pulseaudio-utils", err)
	}
	return string(out), nil
}

// write never blocks: it drops the samples that the pipe has no room for.
func (m *microphone) write(samples [][2]float64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for m.pipe >= 0 && len(samples) > 0 {
		bytes := m.bytes[:0]
		for ; len(samples) > 0 && len(bytes) < wholeWrite; samples = samples[1:] {
			for _, x := range samples[0] {
				bytes = binary.LittleEndian.AppendUint16(bytes, uint16(int16(x*math.MaxInt16)))
			}
		}
		if _, err := unix.Write(m.pipe, bytes); errors.Is(err, unix.EPIPE) {
			m.closePipe()
			m.broken.Store(true)
		}
	}
}

// lost reports, once, that the source has gone.
func (m *microphone) lost() bool { return m.broken.Swap(false) }

func (m *microphone) closePipe() {
	if m.pipe >= 0 {
		_ = unix.Close(m.pipe) // a pipe has nothing to flush
	}
	m.pipe = -1
}

func (m *microphone) close() {
	m.mutex.Lock()
	m.closePipe()
	m.mutex.Unlock()
	_ = removeSources() // if it fails, the next start tries again
	_ = m.lock.Close()
}
