package atomicfile

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestUpdatesAtOnceLoseNothingAndLeaveNoLock(t *testing.T) {
	const writers, rounds = 6, 5
	path := saved(t)
	link := filepath.Join(t.TempDir(), "link")
	if os.Symlink(path, link) != nil {
		link = path
	}
	var group sync.WaitGroup
	for i := range writers {
		name := []string{path, link}[i%2]
		group.Go(func() {
			for range rounds {
				err := Update(name, func() error {
					data, err := os.ReadFile(name)
					return errors.Join(err, os.WriteFile(name, append(data, '+'), 0o600))
				})
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	expect(t, path, "earlier"+strings.Repeat("+", writers*rounds), 1)
}

func TestALockLastsAsLongAsItsProcess(t *testing.T) {
	if path := os.Getenv("LOCK_UNTIL_KILLED"); path != "" {
		must(t, Update(path, func() error {
			fmt.Println("locked")
			_, err := io.Copy(io.Discard, os.Stdin)
			return err
		}))
		return
	}
	path := saved(t)
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), "LOCK_UNTIL_KILLED="+path)
	_, err := child.StdinPipe()
	must(t, err)
	output, err := child.StdoutPipe()
	must(t, errors.Join(err, child.Start()))
	_, err = bufio.NewReader(output).ReadString('\n')
	must(t, err)

	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Lock(impatient, path); !strings.Contains(fmt.Sprint(err), "another program") {
		t.Errorf("a held lock gave %v", err)
	}
	must(t, child.Process.Kill())
	_ = child.Wait()
	must(t, Update(path, func() error { return Write(path, []byte("later")) }))
	expect(t, path, "later", 1)
}

func TestAUsersFileWithTheNameOfTheLockIsKept(t *testing.T) {
	path := saved(t)
	must(t, os.WriteFile(path+".lock", []byte("mine"), 0o600))
	must(t, Update(path, func() error { return nil }))
	expect(t, path+".lock", "mine", 2)
}
