//go:build unix

// Package scripts tests what the shell scripts decide, on systems made of stand-in programs.
package scripts

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A system has a few real tools, and stand-ins for the rest. Each stand-in notes how it was called.
type system struct {
	t    *testing.T
	root string
}

const cascade = "<?xml?>\n<!--\nthe licence of NAME\n-->\n<opencv_storage/>\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newSystem returns one that has all that the game needs, but for OpenCV and a package manager.
func newSystem(t *testing.T, kernel string) system {
	s := system{t, filepath.Join(t.TempDir(), "a system")}
	s.write("calls", "")
	s.write("gocv/data/haarcascade_frontalface_default.xml", cascade)
	must(t, os.Mkdir(s.path("tools"), 0o755))
	for _, tool := range strings.Fields("sh dirname sed grep env rm mkdir install cp touch") {
		path, err := exec.LookPath(tool)
		must(t, err)
		must(t, os.Symlink(path, s.path("tools/"+tool)))
	}
	s.program("uname", "echo "+kernel)
	s.program("sw_vers", "echo 14.0")
	s.program("id", "echo 0")
	s.program("c++", "")
	s.program("xcode-select", "")
	s.program("go", `[ "$1" != list ] || echo "$ROOT/gocv"`)
	s.program("pkg-config", `case $* in *opencv4) ;; *) exit 0 ;; esac
		IFS=:
		for folder in $PKG_CONFIG_PATH "$ROOT/usr/lib/pkgconfig"; do
			[ -e "$folder/opencv4.pc" ] || continue
			[ "$1" = --exists ] || echo "$folder/../.."
			exit 0
		done
		exit 1`)
	// This is what a package manager does to install OpenCV 4 under a prefix.
	s.program("unpack-opencv", `data=$ROOT/$1/share/opencv4/haarcascades
		mkdir -p "$ROOT/$1/lib/pkgconfig" "$data"
		touch "$ROOT/$1/lib/pkgconfig/opencv4.pc"
		for name in frontalface_alt2 profileface eye; do
			sed "s/NAME/$name/" "$ROOT"/gocv/data/*.xml >"$data/haarcascade_$name.xml"
		done`)
	return s
}

func (s system) path(name string) string { return filepath.Join(s.root, name) }

func (s system) write(name, content string) {
	s.t.Helper()
	must(s.t, os.MkdirAll(filepath.Dir(s.path(name)), 0o755))
	must(s.t, os.WriteFile(s.path(name), []byte(content), 0o755))
}

func (s system) read(name string) string {
	s.t.Helper()
	content, err := os.ReadFile(s.path(name))
	must(s.t, err)
	return string(content)
}

func (s system) program(name, body string) {
	s.write("tools/"+name, "#!/bin/sh\necho \""+name+" $*\" >>\"$ROOT/calls\"\n"+body+"\n")
}

// shell runs a command line in the project's folder, and returns all that it printed.
func (s system) shell(line string) (string, error) {
	cmd := exec.Command("sh", "-ec", line)
	cmd.Dir = ".."
	cmd.Env = []string{"ROOT=" + s.root, "HOME=" + s.path("home"), "PATH=" + s.path("tools"), "XDG_DATA_DIRS=" + s.path("usr/share")}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (s system) run(line string) string {
	s.t.Helper()
	out, err := s.shell(line)
	if err != nil {
		s.t.Fatalf("%s: %v\n%s", line, err, out)
	}
	return out
}

func (s system) list(folder string) string {
	entries, _ := os.ReadDir(s.path(folder)) // A missing folder has none.
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

// makeRun is what make run does before it starts the game.
const makeRun = `scripts/install-packages run; scripts/build "$ROOT/bin"`

type programs map[string]string

func apt(version, install string) programs {
	return programs{
		"apt-cache": `[ ! -e "$ROOT/lists" ] || echo "  Candidate: ` + version + `"`,
		"apt-get":   `case $1 in update) touch "$ROOT/lists" ;; install) ` + install + ` ;; esac`,
	}
}

func dnf(version string) programs {
	return programs{"dnf": `case $1 in -q) echo ` + version + ` ;; install) unpack-opencv usr ;; esac`}
}

func pacman(version string) programs {
	return programs{"pacman": `case $1 in -Si) echo "Version         : ` + version + `" ;; -S) unpack-opencv usr ;; esac`}
}

// brew has one formula, which it installs under a prefix.
func brew(formula, version, prefix string) programs {
	return programs{"brew": `[ "$2" = ` + formula + ` ] || exit 1
		case $1 in
		--prefix) echo "$ROOT/` + prefix + `" ;;
		info) echo "==> $2: stable ` + version + ` (bottled)" ;;
		install) unpack-opencv ` + prefix + ` ;;
		esac`}
}

func systemWith(t *testing.T, kernel string, manager programs) system {
	s := newSystem(t, kernel)
	for name, body := range manager {
		s.program(name, body)
	}
	return s
}

func kernelFor(manager programs) string {
	if manager["brew"] != "" {
		return "Darwin"
	}
	return "Linux"
}

func TestOpenCVIsInstalledAndUsedWhereVersion4IsOffered(t *testing.T) {
	for installs, manager := range map[string]programs{
		"apt-get: libopencv-dev opencv-data\n": apt("4.6.0+dfsg-12", "unpack-opencv usr"),
		"dnf: opencv-devel\n":                  dnf("4.10.0"),
		"pacman: opencv hdf5":                  pacman("1:4.12.0-3"),
		"brew: opencv\n":                       brew("opencv", "4.12.0", "usr"),
		"brew: opencv@4\n":                     brew("opencv@4", "4.13.0", "keg"),
	} {
		s := systemWith(t, kernelFor(manager), manager)
		if out := s.run(makeRun); !strings.Contains(out, installs) || strings.Contains(out+s.read("calls"), "nocv") || strings.Contains(out, "without") {
			t.Errorf("want %q, got:\n%s", installs, out)
		}
		if got := s.list("bin/cascades"); got != "LICENSE.txt haarcascade_frontalface_alt2.xml haarcascade_profileface.xml" {
			t.Errorf("%s gives the cascades %s", installs, got)
		}
		licences := s.read("bin/cascades/LICENSE.txt")
		if !strings.Contains(licences, "of frontalface_alt2") || !strings.Contains(licences, "of profileface") || strings.Contains(licences, "<") {
			t.Errorf("the licences are:\n%s", licences)
		}
		if out := s.run("scripts/install-packages run"); out != "" {
			t.Errorf("the second run says:\n%s", out)
		}
	}
}

func TestWhereVersion4CannotBeHadTheGameIsBuiltWithoutAndHasACascade(t *testing.T) {
	for name, manager := range map[string]programs{
		"apt with 5":         apt("5.0.0-1", "unpack-opencv usr"),
		"apt that fails":     apt("4.6.0", "exit 100"),
		"dnf with 5":         dnf("5.0.4"),
		"pacman with 5":      pacman("5.0.0-4.1"),
		"brew with 5":        brew("opencv", "5.0.0", "usr"),
		"no package manager": nil,
	} {
		s := systemWith(t, kernelFor(manager), manager)
		out := s.run(makeRun)
		if calls := s.read("calls"); !strings.Contains(out, "without OpenCV") || !strings.Contains(calls, "-tags nocv") || strings.Contains(calls, "unpack-opencv") {
			t.Errorf("%s says:\n%s\nand calls:\n%s", name, out, calls)
		}
		if got := s.list("bin/cascades"); got != "LICENSE.txt haarcascade_frontalface_default.xml" {
			t.Errorf("%s gives the cascades %s", name, got)
		}
	}
}

func TestOnlyAnOldMacOSIsBuiltWithoutTheCamera(t *testing.T) {
	for version, without := range map[string]bool{"12.7.6": true, "13.6": true, "14.0": false, "26.1": false} {
		s := systemWith(t, "Darwin", brew("opencv", "4.12.0", "usr"))
		s.program("sw_vers", "echo "+version)
		out := s.run(makeRun)
		if strings.Contains(s.read("calls"), "nocamera") != without || strings.Contains(out, "needs macOS 14") != without {
			t.Errorf("macOS %s says:\n%s\nand calls:\n%s", version, out, s.read("calls"))
		}
	}
}

func TestTheCascadesOfOpenCV5AreUsed(t *testing.T) {
	s := systemWith(t, "Linux", pacman("5.0.0-1"))
	s.write("usr/share/opencv5/haarcascades/haarcascade_frontalface_alt2.xml", cascade)
	s.run(makeRun)
	if got := s.list("bin/cascades"); got != "LICENSE.txt haarcascade_frontalface_alt2.xml" {
		t.Errorf("got %s", got)
	}
}

func TestTheTestsDoNotGoOnWithoutOpenCV(t *testing.T) {
	s := systemWith(t, "Darwin", brew("opencv", "5.0.0", "usr"))
	s.program("ffmpeg", "")
	s.program("glslangValidator", "")
	if out, err := s.shell("scripts/install-packages test"); err == nil || !strings.Contains(out, "need OpenCV 4") {
		t.Errorf("got %v:\n%s", err, out)
	}
}

func TestTheInstallerPutsTheCascadesAndTheSourceWhereTheProgramLooksAndRemovesOnlyThem(t *testing.T) {
	s := newSystem(t, "Linux")
	s.write("archive/flinch", "#!/bin/sh\n")
	s.write("archive/icons/hicolor/16x16/apps/flinch.png", "")
	s.write("archive/source/go.mod", "")
	s.write("home/.local/share/flinch/progress.toml", "")
	s.run(`scripts/cascades "$ROOT/archive"; cp packaging/install.sh packaging/flinch.desktop "$ROOT/archive"`)
	for range 2 {
		s.run(`XDG_DATA_HOME="$ROOT/elsewhere" "$ROOT/archive/install.sh"`)
	}
	if got := s.list("home/.local/bin/../share/flinch/cascades"); got != s.list("archive/cascades") {
		t.Errorf("installed %s", got)
	}
	if got := s.list("home/.local/bin/../share/flinch/source"); got != "go.mod" {
		t.Errorf("installed the source as %s", got)
	}
	s.run(`"$ROOT/archive/install.sh" --remove`)
	if got := s.list("home/.local/share/flinch"); got != "progress.toml" {
		t.Errorf("left %s", got)
	}
}
