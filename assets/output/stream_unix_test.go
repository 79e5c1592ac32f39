//go:build unix

package output_test

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/flinch-game/flinch/assets/output"
)

func TestALinkStaysALinkAndItsTargetIsGuarded(t *testing.T) {
	enter(t, map[string]string{"same": "note 1", "other": "a map"})
	for _, target := range []string{"same", "other", "absent"} {
		must(t, os.Symlink(target, "to "+target))
		if err := output.Write("to "+target, note, text("note 2")); (err != nil) != (target == "other") {
			t.Errorf("the link to %s gave %v", target, err)
		}
	}
	file, earlier, err := output.Rotate("to same", note, []byte("note 3"))
	must(t, err)
	must(t, file.Close())
	expect(t, map[string]string{
		"same": "note 3", "to same": "note 3", earlier: "note 2",
		"other": "a map", "to other": "a map", "absent": "note 2", "to absent": "note 2",
	})
}

func TestAPipeReceivesAFileWhoseWriterSeeks(t *testing.T) {
	enter(t, nil)
	must(t, unix.Mkfifo("pipe", 0o600))
	received := make(chan []byte)
	go func() {
		data, _ := os.ReadFile("pipe")
		received <- data
	}()
	must(t, output.Write("pipe", note, func(file *os.File) error {
		fmt.Fprint(file, "???? 1")
		_, err := file.WriteAt([]byte("note"), 0)
		return err
	}))
	if got := <-received; string(got) != "note 1" || !output.IsStream("pipe") {
		t.Errorf("got %q", got)
	}
}

func TestAFileThatTheShellOpenedIsWrittenThroughItsDescriptor(t *testing.T) {
	enter(t, nil)
	file, err := os.Create("redirected")
	must(t, err)
	defer file.Close()
	fmt.Fprintln(file, "a heading")
	must(t, output.Write(fmt.Sprint("/dev/fd/", file.Fd()), note, text("note 1")))
	if got, _ := io.ReadAll(io.NewSectionReader(file, 0, 99)); string(got) != "a heading\nnote 1" {
		t.Errorf("got %q", got)
	}
}

func TestTwoOutputsCollideThroughLinksButMayShareADevice(t *testing.T) {
	enter(t, nil)
	must(t, os.Symlink("new", "link"))
	for pair, want := range map[string]bool{"new ./new": true, "new link": true, "new other": false, "/dev/null /dev/null": false} {
		if a, b, _ := strings.Cut(pair, " "); output.Collide(a, b) != want {
			t.Errorf("%s should give %v", pair, want)
		}
	}
}
