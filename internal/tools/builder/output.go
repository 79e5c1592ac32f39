package builder

import (
	"debug/buildinfo"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/internal/tools/engine"
)

// gameKind is the kind of file that the output may replace. A game cannot be told from another program by its first
// bytes, so this reads the build information of the file at the path.
func gameKind(path string) output.Kind {
	return output.Kind{Name: "a Flinch game", Matches: func([]byte) bool { return isGame(path) }}
}

func isGame(path string) bool {
	info, err := buildinfo.ReadFile(path)
	return err == nil && slices.ContainsFunc(append(info.Deps, &info.Main), func(m *debug.Module) bool { return m.Path == engine.Module })
}

// checkOutput refuses an output that would replace a part of a module, or anything else but a game.
func checkOutput(out string, specs []spec) error {
	if !exists(filepath.Dir(out)) && !os.IsPathSeparator(out[len(out)-1]) {
		return nil // The folder is made at the end, as go build makes it.
	}
	for _, s := range specs {
		if exists(out) && !output.IsStream(out) && !isGame(out) && isWithin(out, s.location) {
			return fmt.Errorf("--out %s would replace a part of %s, which this command reads: choose another name", out, s.text)
		}
	}
	return output.Check(out, gameKind(out))
}

// isWithin reports whether a path is a folder or lies in it, once links are followed.
func isWithin(path, dir string) bool {
	path, _ = filepath.Abs(path) // An empty path lies in nothing.
	path, _ = filepath.EvalSymlinks(path)
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if sameFile(path, dir) {
			return true
		}
	}
	return false
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// install puts a copy of the game in place, all at once.
func install(game, out string) error {
	data, err := os.ReadFile(game)
	if err != nil {
		return err
	}
	write := func(draft *os.File) error {
		if info, err := draft.Stat(); err == nil {
			readers := info.Mode().Perm() & 0o444
			_ = draft.Chmod(info.Mode().Perm() | readers>>2) // Whoever may read it may run it. Not every file system has modes.
		}
		_, err := draft.Write(data)
		return err
	}
	if exists(filepath.Dir(out)) {
		return output.Write(out, gameKind(out), write)
	}
	var batch output.Batch
	defer batch.Discard()
	if err := batch.Create(out, write); err != nil {
		return err
	}
	return batch.Commit()
}
