//go:build cgo

package speaker

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// With eight channels of 16 bits, a page of the server's pipe holds 256 frames.
	serverFrameBytes = 16
	serverPatience   = time.Minute // Only a failing test waits this long.
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// useOwnServer points ALSA at a socket in a new folder, which it returns.
func useOwnServer(t *testing.T) string {
	if _, err := exec.LookPath("pulseaudio"); err != nil {
		t.Skip("PulseAudio is not installed")
	}
	folder, err := os.MkdirTemp("", "") // The test's own folder has too long a name for a socket.
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	must(t, os.WriteFile(filepath.Join(folder, "alsa.conf"), []byte("pcm.default { type pulse }"), 0o600))
	t.Setenv("ALSA_CONFIG_PATH", filepath.Join(folder, "alsa.conf"))
	t.Setenv("PULSE_SERVER", "unix:"+filepath.Join(folder, "socket"))
	t.Setenv("HOME", folder)
	t.Setenv("XDG_CONFIG_HOME", folder)
	t.Setenv("XDG_RUNTIME_DIR", folder)
	t.Setenv("DISPLAY", "")
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(folder, "no-bus"))
	t.Setenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path="+filepath.Join(folder, "no-bus"))
	return folder
}

// startServer runs PulseAudio with a pipe of one period for its sound card, until stop is called.
func startServer(t *testing.T, folder string, period int) (card *os.File, stop func()) {
	pipe := filepath.Join(folder, fmt.Sprint("card", period))
	must(t, unix.Mkfifo(pipe, 0o600))
	card, err := os.OpenFile(pipe, os.O_RDWR, 0)
	must(t, err)
	raw, err := card.SyscallConn()
	must(t, err)
	must(t, raw.Control(func(fd uintptr) { _, err = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, period*serverFrameBytes) }))
	must(t, err)
	server := exec.Command("pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1", "--realtime=no", "--disable-shm",
		"-L", "module-pipe-sink format=s16le rate=48000 channels=8 file="+pipe,
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+filepath.Join(folder, "socket"))
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	must(t, server.Start())
	return card, func() {
		_ = server.Process.Kill()
		_ = server.Wait()
		_ = card.Close()
	}
}

// awaitUnbrokenTone reads a period at a time, as a sound card does, until half a second has had no gap.
// A busy machine only makes that take longer.
func awaitUnbrokenTone(t *testing.T, card *os.File, period int) {
	must(t, card.SetReadDeadline(time.Now().Add(serverPatience)))
	ticker := time.NewTicker(time.Duration(period) * time.Second / rate)
	defer ticker.Stop()
	data := make([]byte, period*serverFrameBytes)
	unbroken, longest := 0, 0
	for longest < rate/2 {
		<-ticker.C
		if _, err := io.ReadFull(card, data); err != nil {
			t.Fatalf("at a period of %d, the tone never lasted more than %d frames: %v", period, longest, err)
		}
		for frame := range period {
			unbroken++
			if binary.LittleEndian.Uint16(data[frame*serverFrameBytes:]) == 0 {
				unbroken = 0
			}
			longest = max(longest, unbroken)
		}
	}
}

// tone returns a sine wave that is raised, so that a zero can only be a gap.
func tone() Fill {
	var phase float64
	return func(samples [][2]float64) {
		for i := range samples {
			phase += 2 * math.Pi * 440 / rate
			level := 0.5 + 0.25*math.Sin(phase)
			samples[i] = [2]float64{level, level}
		}
	}
}

func TestARealServerThatComesLateAndRestartsPlaysAToneWithoutGapsAtEachPeriod(t *testing.T) {
	folder := useOwnServer(t)
	s := Open(rate, tone())
	defer s.Close()
	for deadline := time.Now().Add(serverPatience); s.Trouble() == nil; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the missing server was not reported")
		}
	}
	for _, period := range []int{2048, 1024, 256} {
		card, stop := startServer(t, folder, period)
		t.Cleanup(stop)
		awaitUnbrokenTone(t, card, period)
		stop()
	}
}
