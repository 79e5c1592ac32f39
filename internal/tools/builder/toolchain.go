package builder

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// stopDelay is how long an interrupted tool has to end by itself.
const stopDelay = 3 * time.Second

// toolchain runs go and git in the main module's folder.
type toolchain struct {
	dir string
	env struct {
		GOOS, GOARCH, GOHOSTOS, GOHOSTARCH, GOFLAGS, CC string

		Cgo string `json:"CGO_ENABLED"`
	}
}

// findToolchain checks that Go is installed, and a C compiler if the game is to have a window.
func findToolchain(ctx context.Context, dir string) (t toolchain, err error) {
	if _, err := exec.LookPath("go"); err != nil {
		return t, errors.New("building a game needs Go, which is not on the PATH: install Go 1.26 or later")
	}
	t.dir, err = filepath.Abs(dir)
	if err == nil {
		t.dir, err = filepath.EvalSymlinks(t.dir) // The compiler's messages have paths that are relative to it.
	}
	if err != nil {
		return t, err
	}
	if err := os.Mkdir(t.scratch(), 0o700); err != nil {
		return t, err
	}
	// Without a go.mod here, go would look for one in the folders above.
	if err := os.WriteFile(filepath.Join(t.dir, "go.mod"), []byte("module "+mainModule+"\n"), 0o600); err != nil {
		return t, err
	}
	if err := t.query(ctx, &t.env, "env", "-json"); err != nil {
		return t, fmt.Errorf("go env: %w", err)
	}
	return t, t.checkCompiler(ctx)
}

// checkCompiler keeps Go from turning cgo off for lack of a C compiler, which would silently give a game with no window.
func (t *toolchain) checkCompiler(ctx context.Context) error {
	compiler, _, _ := strings.Cut(t.env.CC, " ")
	_, err := exec.LookPath(compiler)
	if err == nil || strings.ContainsAny(t.env.CC, `"'`) || !t.usesCgo() && (t.isCross() || t.cgoIsChosen(ctx)) {
		return nil
	}
	return fmt.Errorf("a game with a window needs a C compiler, and there is no %s: install one, or set CGO_ENABLED=0 to build a server", compiler)
}

// cgoIsChosen reports whether the user has set CGO_ENABLED, in the environment or with go env -w.
func (t *toolchain) cgoIsChosen(ctx context.Context) bool {
	file, _ := t.runGo(ctx, nil, "env", "GOENV") // With no file, nothing is saved.
	saved, _ := os.ReadFile(strings.TrimSpace(string(file)))
	return os.Getenv("CGO_ENABLED") != "" || bytes.Contains(saved, []byte("CGO_ENABLED="))
}

// scratch returns the folder for the tools' temporary files, which goes with the main module's however they end.
func (t *toolchain) scratch() string { return filepath.Join(t.dir, "_scratch") }

func (t *toolchain) usesCgo() bool { return t.env.Cgo == "1" }

func (t *toolchain) isCross() bool {
	return t.env.GOOS != t.env.GOHOSTOS || t.env.GOARCH != t.env.GOHOSTARCH
}

// linkerFlags leave out debug information, as the archives do, unless the user has flags of their own.
func (t *toolchain) linkerFlags() []string {
	switch {
	case strings.Contains(t.env.GOFLAGS, "-ldflags"):
		return nil
	case t.env.GOOS == "windows" && t.usesCgo():
		return []string{"-ldflags=-s -w -extldflags=-static"} // A friend's machine lacks the compiler's DLLs.
	}
	return []string{"-ldflags=-s -w"}
}

// query runs a go command that prints one JSON value.
func (t *toolchain) query(ctx context.Context, value any, args ...string) error {
	out, err := t.runGo(ctx, nil, args...)
	if err != nil {
		return err
	}
	return json.Unmarshal(out, value)
}

func (t *toolchain) runGo(ctx context.Context, env []string, args ...string) ([]byte, error) {
	return t.execute(ctx, append([]string{"GOWORK=off", "GO111MODULE=on", "GOTMPDIR=" + t.scratch()}, env...), "go", args...)
}

// execute runs a program, and returns its standard output. If it fails, the error is a [toolError].
func (t *toolchain) execute(ctx context.Context, env []string, program string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := t.command(ctx, env, program, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return out, toolError(cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return out, nil
}

// command prepares a program that runs in the main module's folder, and ends with the context.
func (t *toolchain) command(ctx context.Context, env []string, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = t.dir
	cmd.Env = slices.Concat(slices.DeleteFunc(cmd.Environ(), selectsRepository), []string{"TMPDIR=" + t.scratch()}, env)
	cmd.WaitDelay = stopDelay
	if runtime.GOOS != "windows" { // There, one process cannot interrupt another.
		cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	}
	return cmd
}

// selectsRepository reports whether a variable would turn git from a clone to the user's own repository, as in a git hook.
func selectsRepository(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
}

// toolError is all that a failed program printed.
type toolError string

// Error returns the first few lines that tell something.
func (e toolError) Error() string {
	const maxLines, maxLength = 4, 300
	var lines []string
	for line := range strings.Lines(string(e)) {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "go: downloading ") || strings.HasPrefix(line, "go: finding ") {
			continue
		}
		if len(lines) == maxLines {
			return strings.Join(lines, "; ") + "; and more"
		}
		lines = append(lines, fmt.Sprintf("%.*s", maxLength, strings.TrimPrefix(line, "go: ")))
	}
	return strings.Join(lines, "; ")
}
