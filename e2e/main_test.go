//go:build linux && cgo

package e2e

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	waitTimeout  = 120 * time.Second // for any one thing to happen; only a failing test waits this long
	pollInterval = 5 * time.Millisecond
)

// These are the paths of what TestMain builds.
var flinch, nocvFlinch, staticFlinch, bender, fakedev string

// shaderCache is shared by all machines, since a software renderer takes seconds to build the shaders.
var shaderCache string

func TestMain(m *testing.M) {
	// A game is often waiting for its next tick, so one more test than there are cores keeps them busy. A flag overrides this.
	_ = flag.Set("test.parallel", strconv.Itoa(runtime.GOMAXPROCS(0)+1))
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// buildAndRun leaves the tests' own exit status to package testing.
func buildAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "flinch-e2e-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	flinch = filepath.Join(dir, "flinch")
	nocvFlinch = filepath.Join(dir, "flinch-nocv")
	staticFlinch = filepath.Join(dir, "flinch-static")
	bender = filepath.Join(dir, "bender")
	shaderCache = filepath.Join(dir, "shaders")
	fakedev = filepath.Join(dir, "fakedev.so")
	for _, command := range [][]string{
		{"go", "build", "-o", flinch, "../cmd/flinch"},
		{"go", "build", "-tags", "nocv", "-o", nocvFlinch, "../cmd/flinch"},
		{"env", "CGO_ENABLED=0", "go", "build", "-o", staticFlinch, "../cmd/flinch"},
		{"go", "build", "-o", bender, "./testdata/bender"},
		{"cc", "-O2", "-U_FORTIFY_SOURCE", "-shared", "-fPIC", "-o", fakedev, "testdata/fakedev.c", "-ldl"},
	} {
		if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, output)
		}
	}
	m.Run()
	return nil
}

// touchSources lists the project's folders from within a test. These tests import none of the game, so go test would
// otherwise go on answering from its cache after the game had changed.
var touchSources = sync.OnceValue(func() error {
	return filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != ".." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
})

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func waitUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(waitTimeout); !done(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
