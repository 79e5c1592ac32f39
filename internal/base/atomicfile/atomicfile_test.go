package atomicfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// saved returns the path of a file that holds "earlier", in a folder that Write had to make.
func saved(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "my game", "save")
	must(t, Write(path, []byte("earlier")))
	return path
}

func expect(t *testing.T, path, want string, files int) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); !bytes.Equal(got, []byte(want)) || len(entries) != files {
		t.Errorf("it holds %q among %v; want %q among %d files", got, entries, want, files)
	}
}

func TestAKillDuringASaveLosesNothingAndItsDraftIsClearedLater(t *testing.T) {
	if path := os.Getenv("SAVE_UNTIL_KILLED"); path != "" {
		_, err := NewDraft(path, func(draft *os.File) error {
			fmt.Fprint(draft, "ha")
			fmt.Println("halfway")
			_, _ = io.Copy(io.Discard, os.Stdin)
			return io.EOF
		})
		must(t, err)
	}
	path := saved(t)
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), "SAVE_UNTIL_KILLED="+path)
	_, err := child.StdinPipe()
	must(t, err)
	output, err := child.StdoutPipe()
	must(t, errors.Join(err, child.Start()))
	_, err = bufio.NewReader(output).ReadString('\n')
	must(t, err)
	must(t, Write(path, []byte("meanwhile"))) // This spares the draft of a writer that is still running.
	must(t, child.Process.Kill())
	_ = child.Wait()
	expect(t, path, "meanwhile", 2)
	must(t, Write(path, []byte("later")))
	expect(t, path, "later", 1)
}

func TestAFullDiskLosesNothingAndLeavesNoDraft(t *testing.T) {
	path := saved(t)
	_, err := NewDraft(path, func(draft *os.File) error {
		fmt.Fprint(draft, "ha")
		return syscall.ENOSPC
	})
	expect(t, path, "earlier", 1)
	if !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
}

func TestAReadOnlyFileIsRefused(t *testing.T) {
	path := saved(t)
	must(t, os.Chmod(path, 0o444))
	if err := Write(path, nil); err == nil || err.Error() != path+" is read-only" {
		t.Errorf("got %v", err)
	}
	expect(t, path, "earlier", 1)
}

func TestALinkIsFollowedAndTheModeKept(t *testing.T) {
	path := saved(t)
	link := filepath.Join(filepath.Dir(path), "link")
	if err := os.Symlink("save", link); err != nil {
		t.Skip(err)
	}
	must(t, errors.Join(os.Chmod(path, 0o600), Write(link, []byte("later"))))
	expect(t, path, "later", 2)
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}
