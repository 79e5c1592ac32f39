//go:build linux && cgo

package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const floorMap = "box = [{at = [0, -1, 0], size = [9, 1, 9], material = 'concrete'}]\nentity = [{class = 'player', at = [0, 0, 0]}]\n"

// shortWAV is two samples of 16 bits, in mono at 48 kHz.
const shortWAV = "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\xbb\x00\x00\x00\x77\x01\x00\x02\x00\x10\x00data\x04\x00\x00\x00\x00\x10\x00\x20"

// newStaticMachine returns a headless machine with the static build, which starts many times faster than the one with OpenCV.
func newStaticMachine(t *testing.T) *machine {
	t.Helper()
	m := newHeadlessMachine(t)
	m.program = staticFlinch
	return m
}

// shell runs a command line in the folder "work", where flinch is the machine's program.
func (m *machine) shell(line string) result {
	m.t.Helper()
	must(m.t, os.MkdirAll(m.path("work"), 0o755))
	return m.run("sh", "-c", `cd "$1" || exit; program=$2; flinch() { "$program" "$@"; }; `+line, "sh", m.path("work"), m.program)
}

func (m *machine) mustShell(line string) result {
	m.t.Helper()
	r := m.shell(line)
	if r.status != 0 {
		m.t.Fatalf("%s: %+v", line, r)
	}
	return r
}

// workFiles returns everything under the folder "work", hidden files and empty folders too.
func (m *machine) workFiles() map[string]string {
	m.t.Helper()
	files := map[string]string{}
	must(m.t, fs.WalkDir(os.DirFS(m.path("work")), ".", func(name string, entry fs.DirEntry, err error) error {
		files[name] = ""
		if err == nil && !entry.IsDir() {
			files[name] = m.read("work/" + name)
		}
		return err
	}))
	return files
}

// expectRefusal checks that a command line fails with one line that gives a cause, and changes no file.
func (m *machine) expectRefusal(line, cause string) {
	m.t.Helper()
	before := m.workFiles()
	r := m.shell(line)
	if r.status == 0 || !strings.Contains(r.stderr, cause) || strings.Count(r.stderr, "\n") != 1 || strings.Contains(r.stderr, ".draft-") {
		m.t.Errorf("%s gave status %d and %q", line, r.status, r.stderr)
	}
	if after := m.workFiles(); !cmp.Equal(before, after) {
		m.t.Errorf("%s changed the files:\n%.2000s", line, cmp.Diff(before, after))
	}
}

func TestNoOutputReplacesAFileOfAnotherKind(t *testing.T) {
	m := newStaticMachine(t)
	for _, name := range []string{"my.toml", "my.png", "my.wav", "my.avi", "a-preview.png", "GameConfig.cfg"} {
		m.write("work/"+name, floorMap)
	}
	for _, line := range []string{
		"sim my.toml --record my.toml", "sim my.toml --events my.toml", "sim my.toml --wav my.wav",
		"serve my.toml --listen 0 --record my.toml", "play my.toml --events my.toml", "fracture --svg my.toml",
		"shot my.toml --out my.png", "terrain --out my.png", "terrain --out a.png", "pack create my.toml .",
		"new trenchbroom .", "track " + m.portrait() + " --out my.avi",
	} {
		m.expectRefusal("flinch "+line, "is there already, and is not")
	}
	m.expectRefusal("flinch sim my.toml --record new --events ./new", "two outputs")
}

func TestNoOutputReplacesAnInputOfItsOwnKind(t *testing.T) {
	m := newStaticMachine(t)
	m.write("work/sail.obj", "mtllib sail.mtl\nusemtl cloth\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")
	m.write("work/sail.mtl", "newmtl cloth\nmap_Kd sail.png\n")
	m.write("work/hills.toml", "entity = [{class = 'terrain', at = [0, 0, 0], heightmap = 'sail.png'}, {class = 'player', at = [0, 90, 0]}]")
	m.write("work/floor.toml", floorMap)
	m.write("work/mod/sounds/whoosh.wav", shortWAV)
	m.mustShell("flinch terrain --size 9 --out sail.png")
	for _, line := range []string{
		"shot sail.obj --out sail.png",
		"shot hills.toml --out sail.png",
		"sim floor.toml --ticks 5 --mod mod --wav mod/sounds/whoosh.wav",
	} {
		m.expectRefusal("flinch "+line, "this command reads")
	}
}

// The shell's limit on the size of files stands in for a full disk. Its unit is 512 bytes.
func TestAFullDiskLeavesOldFilesWholeAndNoNewOnes(t *testing.T) {
	m := newStaticMachine(t)
	m.write("work/mod/maps/floor.toml", floorMap)
	replacing := []string{
		"sim floor --mod mod --ticks 9 --record a.replay", "sim floor --mod mod --ticks 9 --events a.log",
		"fracture --svg a.svg", "terrain --size 9 --out a.png", "pack create a.pack mod",
	}
	const full = "ulimit -f 0; flinch "
	for _, line := range append(replacing, "new map a.toml", "new plugin a --flinch "+checkout(t), "new trenchbroom a", "sounds --out a/b") {
		m.expectRefusal(full+line, "file too large")
	}
	for _, line := range replacing {
		m.mustShell("flinch " + line)
		m.expectRefusal(full+line, "file too large")
	}
	m.expectRefusal(full+"pack add a.pack a.png --into materials", "file too large")
	m.write("work/a.wav", shortWAV)
	m.expectRefusal(full+"sim floor --mod mod --ticks 9 --wav a.wav", "file too large")

	m.shell("ulimit -f 1; flinch sim floor --mod mod --ticks 600 --events cut.log")
	if log := m.read("work/cut.log"); !strings.HasSuffix(log, "}\n") {
		t.Errorf("the log ends within a line: %q", log)
	}
}

func checkout(t *testing.T) string {
	t.Helper()
	path, err := filepath.Abs("..")
	must(t, err)
	return "'" + path + "'"
}

func TestAVideoThatDoesNotFitLeavesTheOldOne(t *testing.T) {
	inBothBuilds(t, newHeadlessMachine, func(_ *testing.T, m *machine) {
		m.mustShell("true")
		m.ffmpeg("-loop", "1", "-i", m.portrait(), "-vf", "scale=iw/4:-2", "-frames:v", "12", "-c:v", "mjpeg", m.path("work/in.avi"))
		m.mustShell("flinch track in.avi --out out.avi")
		blocks := len(m.read("work/out.avi")) / 512 * 3 / 4
		m.expectRefusal(fmt.Sprintf("ulimit -f %d; flinch track in.avi --out out.avi", blocks), "out.avi: the video could not be written")
		m.expectRefusal("flinch track in.avi --out ./in.avi", "this command reads")
	})
}

func TestOutputsGoToStandardOutputWhereverThatLeads(t *testing.T) {
	m := newStaticMachine(t)
	m.write("work/floor.toml", floorMap)
	for _, line := range []string{"fracture --svg /dev/stdout", "sim floor.toml --ticks 20 --events /dev/stdout"} {
		piped := m.mustShell("flinch " + line).stdout
		m.mustShell("(echo heading; flinch " + line + ") > redirected")
		if got := m.read("work/redirected"); got != "heading\n"+piped || strings.Count(piped, "\n") < 3 {
			t.Errorf("%s gave %q through a pipe, and %q in a file", line, piped, got)
		}
	}
}

func TestPackChangesAtOnceAllArrive(t *testing.T) {
	m := newStaticMachine(t)
	m.write("work/mod/maps/gone.toml", floorMap)
	m.mustShell("flinch pack create a.pack mod")
	line := "flinch pack remove a.pack maps/gone.toml & "
	for i := range 6 {
		m.write(fmt.Sprintf("work/maps/%d.toml", i), floorMap)
		line += fmt.Sprintf("flinch pack add a.pack maps/%d.toml & ", i)
	}
	if r := m.mustShell(line + "wait"); r.stderr != "" {
		t.Error(r.stderr)
	}
	if list := m.mustShell("flinch pack list a.pack").stdout; strings.Count(list, "\n") != 6 || strings.Contains(list, "gone") {
		t.Errorf("the pack holds:\n%s", list)
	}
}

func TestARestartKeepsTheRecordingOfACrash(t *testing.T) {
	m := newStaticMachine(t)
	m.write("work/floor.toml", floorMap)
	recording := m.path("work/game.replay")
	crashing := m.command(t.Context(), m.program, "sim", m.path("work/floor.toml"), "--bot", "idle", "--ticks", "1000000000", "--record", recording)
	must(t, crashing.Start())
	waitUntil(t, "some play is recorded", func() bool { return m.run(m.program, "inspect", recording).status == 0 })
	must(t, crashing.Process.Kill())
	_ = crashing.Wait()
	crashed := m.read("work/game.replay")

	r := m.mustShell("flinch sim floor.toml --ticks 9 --record game.replay")
	_, earlier, _ := strings.Cut(strings.TrimSpace(r.stderr), "the earlier recording is now ")
	if earlier == "" || m.read("work/"+earlier) != crashed || m.read("work/game.replay") == crashed {
		t.Errorf("the crash's recording was not kept: %+v", r)
	}
}
