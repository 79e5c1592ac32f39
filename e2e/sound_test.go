//go:build linux && cgo

package e2e

import (
	"context"
	"encoding/binary"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A robot stands to the left of a player who does not move, and is soon shooting.
const ambushFromTheLeft = `box = [{at = [0, -1, 0], size = [40, 1, 40]}]
entity = [{class = "player", at = [0, 0, 0]}, {class = "rifleman", at = [-7, 0, 0], yaw = -90, hold = true}]`

// plugSpeaker starts a sound server of the machine's own, whose one sink is "speaker". It returns the function that stops it.
func (m *machine) plugSpeaker() (unplug func()) {
	m.t.Helper()
	if _, err := exec.LookPath("pulseaudio"); err != nil {
		m.t.Skip("PulseAudio is not installed")
	}
	m.listening = true
	m.write("alsa.conf", "pcm.default { type pulse }")
	folder, err := os.MkdirTemp("", "") // The test's own folder has too long a name for a socket.
	must(m.t, err)
	m.t.Cleanup(func() { _ = os.RemoveAll(folder) })
	socket := filepath.Join(folder, "s")
	m.env = append(m.env, "PULSE_SERVER=unix:"+socket)
	ctx, stop := context.WithCancel(context.Background())
	server := m.command(ctx, "pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1", "--realtime=no", "--disable-shm",
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket, "-L", "module-null-sink sink_name=speaker rate=48000 norewinds=1")
	server.Env = append(server.Env, "HOME="+m.dir, "DISPLAY=", "DBUS_SESSION_BUS_ADDRESS=unix:path="+m.path("no-bus"), "DBUS_SYSTEM_BUS_ADDRESS=unix:path="+m.path("no-bus"))
	must(m.t, server.Start())
	unplug = func() {
		stop()
		_ = server.Wait()
	}
	m.t.Cleanup(unplug)
	waitUntil(m.t, "the sound server", func() bool { return strings.Contains(m.run("pactl", "list", "short", "sinks").stdout, "speaker") })
	return unplug
}

func (m *machine) flinchSources() int {
	return strings.Count(m.run("pactl", "list", "short", "sources").stdout, "\tFlinch")
}

// channelLevels returns the power of the left and right channels of 16-bit samples, in decibels.
func channelLevels(data []byte) (level [2]float64) {
	for i := 0; i+1 < len(data); i += 2 {
		level[i/2%2] += math.Pow(float64(int16(binary.LittleEndian.Uint16(data[i:])))/32768, 2) * 4 / float64(len(data))
	}
	return [2]float64{10 * math.Log10(level[0]), 10 * math.Log10(level[1])}
}

// awaitSoundOnTheLeft records a source until a tenth of a second is loud and plainly on the left. None may be plainly on the right.
func (m *machine) awaitSoundOnTheLeft(source string) {
	m.t.Helper()
	ctx, stop := context.WithTimeout(m.t.Context(), waitTimeout)
	recorder := m.command(ctx, "parec", "--device", source, "--format=s16le", "--rate=48000", "--channels=2", "--latency-msec=50")
	out, err := recorder.StdoutPipe()
	must(m.t, err)
	must(m.t, recorder.Start())
	defer func() {
		stop()
		_ = recorder.Wait()
	}()
	for tenth := make([]byte, 4*4800); ; {
		if _, err := io.ReadFull(out, tenth); err != nil {
			m.t.Fatalf("%s had nothing on the left: %v", source, err)
		}
		if level := channelLevels(tenth); level[1] > -30 && level[1] > level[0]+5 {
			m.t.Fatalf("%s is on the right: %.0f dB", source, level)
		} else if level[0] > -30 && level[0] > level[1]+5 {
			return
		}
	}
}

func TestARobotOnTheLeftIsLouderOnTheLeftOfTheSpeakerAndTheVirtualMicrophone(t *testing.T) {
	m := newMachine(t)
	m.plugSpeaker()
	m.write("left.toml", ambushFromTheLeft)
	g := m.play(m.path("left.toml"), "--virtual-mic", "--difficulty", "easy")
	m.awaitSoundOnTheLeft("speaker.monitor") // meanwhile nobody reads the microphone
	m.awaitSoundOnTheLeft("Flinch")
	must(t, g.process.Signal(syscall.SIGINT))
	<-g.exited
	if m.flinchSources() != 0 || g.stderr() != "" {
		t.Errorf("%d sources are left, and it said %q", m.flinchSources(), g.stderr())
	}
}

func TestASourceLeftByACrashIsClearedAtTheNextStart(t *testing.T) {
	m := newMachine(t)
	m.plugSpeaker()
	crashing := m.command(t.Context(), flinch, yard, "--virtual-mic", "--size", "64x36")
	must(t, crashing.Start())
	waitUntil(t, "the source", func() bool { return m.flinchSources() == 1 })
	must(t, crashing.Process.Kill())
	_ = crashing.Wait()
	m.play(yard).await(state("play"))
	if m.flinchSources() != 0 {
		t.Error("it is still there")
	}
}

func TestTheGameSaysOnceThatTheSpeakerHasGoneAndPlaysOn(t *testing.T) {
	m := newMachine(t)
	unplug := m.plugSpeaker()
	g := m.play(yard)
	waitUntil(t, "the game's stream", func() bool { return m.run("pactl", "list", "short", "sink-inputs").stdout != "" })
	unplug()
	g.waitUntil("a complaint", func() bool { return g.stderr() != "" })
	g.watch(1)
	if strings.Count(g.stderr(), "\n") != 1 || !strings.Contains(g.stderr(), "without sound") {
		t.Errorf("it said %q", g.stderr())
	}
}

func TestWithNoSoundAtAllTheGameSaysWhatIsMissingAndPlaysOn(t *testing.T) {
	m := newMachine(t)
	m.listening = true
	g := m.play(yard, "--virtual-mic")
	g.waitUntil("two complaints", func() bool { return strings.Count(g.stderr(), "\n") >= 2 })
	g.watch(1)
	if said := g.stderr(); strings.Count(said, "\n") != 2 || !strings.Contains(said, "no sound device") || !strings.Contains(said, "no virtual microphone") {
		t.Errorf("it said %q", said)
	}
}

func TestTheStaticBuildWritesWhatTheBotHearsOfTheSameMatch(t *testing.T) {
	m := newHeadlessMachine(t)
	m.write("left.toml", ambushFromTheLeft)
	m.write("my mod/sounds/hurt.mp3", "not a sound")
	args := []string{"sim", m.path("left.toml"), "--bot", "idle", "--ticks", "300", "--json"}
	r := m.run(staticFlinch, append(args, "--wav", m.path("heard.wav"), "--mod", m.path("my mod"))...)
	if r.status != 0 || r.stdout != m.run(staticFlinch, args...).stdout || !strings.Contains(r.stderr, "hurt.mp3: not a WAV") {
		t.Fatalf("got %+v", r)
	}
	const header = 44
	samples := []byte(m.read("heard.wav"))[header:]
	if level := channelLevels(samples); len(samples) != 5*4*48000 || level[0] < level[1]+3 || level[0] < -35 {
		t.Errorf("%d bytes, at %.0f dB", len(samples), level)
	}
}
