package console

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/adrg/xdg"
	"github.com/pelletier/go-toml/v2"

	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/internal/base/atomicfile"
	"github.com/flinch-game/flinch/internal/base/textfile"
	"github.com/flinch-game/flinch/internal/host/command"
)

const (
	historyVersion  = 1
	maxHistoryLines = 200
	maxMegabytes    = 1
)

// HistoryFile returns the path of the player's history.
func HistoryFile() string { return filepath.Join(xdg.DataHome, "flinch", "console.toml") }

// history is the lines that have been entered, from the oldest, each once.
type history struct {
	lines []string
	path  string // empty if it is not saved

	back  int    // how many lines back the one in the editor is, or 0 for the draft
	draft string // what was being typed before the first step back
}

// load reads the history from a file, which need not exist. A file that is broken, or of a later version, is left alone.
func (h *history) load(path string) error {
	lines, err := readHistory(path)
	if err != nil {
		return fmt.Errorf("%w; the console's history is not saved until the file is mended or removed", err)
	}
	h.lines = lines
	h.path = path
	return nil
}

func readHistory(path string) (lines []string, err error) {
	data, err := textfile.Read(path, maxMegabytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	file, err := tomldoc.Parse(path, data)
	if err != nil {
		return nil, err
	}
	file.Version(historyVersion)
	stored := file.Strings("history", nil)
	for _, line := range stored[max(0, len(stored)-maxHistoryLines):] {
		runes := []rune(printable(line))
		lines = append(lines, string(runes[:min(len(runes), command.MaxLineLength)]))
	}
	return lines, file.Err()
}

// add makes a line the latest, here and in the file, to which another game may have added. After a failure it stops saving.
func (h *history) add(line string) error {
	h.lines = withLatest(h.lines, line)
	if h.path == "" {
		return nil
	}
	err := atomicfile.Update(h.path, func() error { return addToFile(h.path, line) })
	if err != nil {
		h.path = ""
		return fmt.Errorf("the console's history was not saved: %w", err)
	}
	return nil
}

func addToFile(path, line string) error {
	lines, err := readHistory(path)
	if err != nil {
		return err
	}
	data, err := toml.Marshal(struct {
		Version int      `toml:"version"`
		History []string `toml:"history,multiline"`
	}{historyVersion, withLatest(lines, line)})
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

func withLatest(lines []string, line string) []string {
	lines = slices.DeleteFunc(lines, func(old string) bool { return old == line })
	return append(lines[max(0, len(lines)-maxHistoryLines+1):], line)
}

// step moves some lines back, or forward if that is negative, and returns the line for the editor.
func (h *history) step(by int, current string) string {
	if h.back == 0 {
		h.draft = current
	}
	h.back = max(0, min(h.back+by, len(h.lines)))
	if h.back == 0 {
		return h.draft
	}
	return h.lines[len(h.lines)-h.back]
}
