//go:build linux && cgo

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/jpeg"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// plugModes plugs in a camera with modes such as "MJPG 640 360 30". It is silent in those that are given no frames.
func (m *machine) plugModes(node string, modes ...string) {
	m.write("dev/"+node+".modes", strings.Join(modes, "\n"))
	m.write("dev/"+node, "")
}

func (m *machine) ffmpeg(args ...string) {
	m.t.Helper()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		m.t.Skip(`ffmpeg is missing: "make test" installs it`)
	}
	if r := m.run("ffmpeg", append([]string{"-v", "error"}, args...)...); r.status != 0 {
		m.t.Fatalf("ffmpeg %q: %s", args, r.stderr)
	}
}

func (m *machine) portrait() string {
	m.t.Helper()
	path, err := portraitFile()
	must(m.t, err)
	return path
}

// wideCrop is the part of the portrait that a 640 by 360 camera shows.
var wideCrop = image.Rect(0, 80, 640, 440)

// reading is a line of flinch track --json.
type reading struct {
	Found bool
	Box   [4]int
}

func (r reading) covers(p image.Point) bool {
	return r.Found && p.In(image.Rect(r.Box[0], r.Box[1], r.Box[0]+r.Box[2], r.Box[1]+r.Box[3]))
}

// track runs flinch track until it has printed some readings, and then presses Ctrl-C, which a terminal sends to the
// whole process group. It returns the last of those readings.
func (m *machine) track(readings int, args ...string) reading {
	m.t.Helper()
	ctx, cancel := context.WithTimeout(m.t.Context(), waitTimeout)
	defer cancel()
	cmd := m.command(ctx, m.program, append([]string{"track", "--json"}, args...)...)
	cmd.SysProcAttr.Setpgid = true
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	must(m.t, err)
	must(m.t, cmd.Start())

	var last reading
	lines := json.NewDecoder(stdout)
	for i := 0; i < readings && err == nil; i++ {
		err = lines.Decode(&last)
	}
	must(m.t, syscall.Kill(-cmd.Process.Pid, syscall.SIGINT))
	for lines.Decode(new(reading)) == nil {
		continue // The program must not wait on a full pipe.
	}
	if status := cmd.Wait(); err != nil || status != nil || stderr.Len() > 0 {
		m.t.Fatalf("flinch track %q: %v, %v\n%s", args, err, status, &stderr)
	}
	return last
}

func (m *machine) expectFaceInMode(node, mode string) {
	m.t.Helper()
	if got := m.track(10, "/dev/"+node); !got.covers(portraitFace.Sub(wideCrop.Min)) {
		m.t.Errorf("%s: got %+v", mode, got)
	}
	if got, want := m.read("dev/"+node+".streamed"), mode+", 2 buffers"; got != want {
		m.t.Errorf("want %s, got %s", want, got)
	}
}

func TestAWebcamIsReadInItsWidescreenModeInEachUncompressedFormat(t *testing.T) {
	inBothBuilds(t, newHeadlessMachine, func(_ *testing.T, m *machine) {
		for i, format := range [][2]string{{"YUYV", "yuyv422"}, {"NV12", "nv12"}} {
			node := fmt.Sprint("video", i)
			fourCC := format[0]
			m.plugModes(node, fourCC+" 640 480 30", fourCC+" 640 360 30", fourCC+" 1280 720 10", "MJPG 1920 1080 30")
			m.ffmpeg("-i", m.portrait(), "-vf", "crop=640:360:0:80", "-pix_fmt", format[1], "-f", "rawvideo", m.path("dev/"+node+"."+fourCC+"640x360.1"))
			m.expectFaceInMode(node, fourCC+" 640x360")
		}
	})
}

func TestMotionJPEGIsReadWithoutHuffmanTablesAndPastGarbledFrames(t *testing.T) {
	portrait, err := loadPortrait()
	must(t, err)
	var encoded strings.Builder
	must(t, jpeg.Encode(&encoded, portrait.SubImage(wideCrop), nil))
	whole := encoded.String()
	const huffmanTables, startOfScan = "\xff\xc4", "\xff\xda"
	header, _, _ := strings.Cut(whole, huffmanTables)
	_, scan, _ := strings.Cut(whole, startOfScan)
	withoutTables := header + startOfScan + scan

	inBothBuilds(t, newHeadlessMachine, func(_ *testing.T, m *machine) {
		m.plugModes("video0", "YUYV 640 480 30", "YUYV 640 360 15", "MJPG 640 480 30", "MJPG 1280 720 30", "MJPG 640 360 30")
		for i, frame := range []string{"", "", "no picture", whole[:100], withoutTables, withoutTables, withoutTables} {
			m.write(fmt.Sprint("dev/video0.MJPG640x360.", i+1), frame)
		}
		m.expectFaceInMode("video0", "MJPG 640x360")
	})
}

func TestACameraThatIsSilentOrCannotStreamIsOneClearLine(t *testing.T) {
	inBothBuilds(t, newHeadlessMachine, func(t *testing.T, m *machine) {
		m.plugDeadNodes()
		m.plugModes("video2", "YUYV 640 360 30")
		m.run(m.program, "track", "1").expectFailure(t, 1, "video1: gives no picture")
		m.run(m.program, "track", "2").expectFailure(t, 1, "video2: gives no picture")
	})
}

func TestWithoutOpenCVAnUnknownFormatIsNamed(t *testing.T) {
	m := newHeadlessMachine(t)
	m.plugModes("video0", "H264 640 360 30")
	m.run(nocvFlinch, "track", "0").expectFailure(t, 1, "only H264")
}

func TestTheStaticBuildTracksAVideoAndFinishesItsOutputOnCtrlC(t *testing.T) {
	m := newHeadlessMachine(t)
	m.program = staticFlinch
	m.ffmpeg("-i", m.portrait(), "-vf", "scale=iw/4:-2", "-c:v", "mjpeg", m.path("still.avi"))
	m.ffmpeg("-stream_loop", "3000", "-i", m.path("still.avi"), "-c", "copy", m.path("long.avi"))
	if got := m.track(5, m.path("long.avi"), "--out", m.path("out.mp4")); !got.covers(portraitFace.Div(4)) {
		t.Errorf("got %+v", got)
	}
	if r := m.run(staticFlinch, "track", m.path("out.mp4")); r.status != 0 || strings.Count(r.stdout, "\n") < 5 {
		t.Errorf("%+v", r)
	}
}
