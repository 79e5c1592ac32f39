package leaderboard

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/pelletier/go-toml/v2"

	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/internal/base/atomicfile"
	"github.com/flinch-game/flinch/internal/base/textfile"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/protocol"
)

const (
	formatVersion = 1
	maxMegabytes  = 1
)

// File returns where the board is kept.
func File() string { return filepath.Join(xdg.DataHome, "flinch", "leaderboard.toml") }

// Date returns the day of a moment in UTC, as the board writes it.
func Date(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// Load reads a file, which need not exist. If that is broken or from a newer game, it returns an empty board as well as
// an error, and Save leaves the file alone.
func Load(path string) (*Board, error) {
	b := &Board{path: path}
	if err := b.mergeFile(); err != nil {
		b.updater.Failing = true
		return b, fmt.Errorf("%w; no party or daily score is saved until the file is mended or removed", err)
	}
	return b, nil
}

// Save merges the board with the file as that now is, so what another game has saved meanwhile stays. Of failures in a
// row it reports the first, and the next call tries again.
func (b *Board) Save() error {
	if err := b.updater.Update(b.path, b.save); err != nil {
		return fmt.Errorf("the score was not saved: %w", err)
	}
	return nil
}

func (b *Board) save() error {
	if err := b.mergeFile(); err != nil {
		return err
	}
	data, err := toml.Marshal(struct {
		Version int    `toml:"version"`
		Turns   []Turn `toml:"turn,omitempty"`
		Days    []Day  `toml:"daily,omitempty"`
	}{formatVersion, b.turns, b.days})
	if err != nil {
		return fmt.Errorf("%s: %w", b.path, err)
	}
	return atomicfile.Write(b.path, data)
}

// mergeFile adds the file's scores to the board, or none of them if it is broken.
func (b *Board) mergeFile() error {
	data, err := textfile.Read(b.path, maxMegabytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	turns, days, err := parse(b.path, data)
	if err != nil {
		return err
	}
	b.turns = append(b.turns, turns...)
	b.days = append(b.days, days...)
	b.trimTurns()
	b.trimDays()
	return nil
}

// parse refuses keys that it does not know, since saving would lose them.
func parse(name string, data []byte) (turns []Turn, days []Day, err error) {
	file, err := tomldoc.Parse(name, data)
	if err != nil {
		return nil, nil, err
	}
	file.Version(formatVersion)
	for _, t := range file.Tables("turn") {
		turns = append(turns, readTurn(t))
	}
	for _, t := range file.Tables("daily") {
		days = append(days, readDay(t))
	}
	file.RejectUnread()
	return turns, days, file.Err()
}

func readTurn(t *tomldoc.Table) Turn {
	turn := Turn{
		Name:       protocol.Plain(t.String("name", ""), protocol.MaxNameLength),
		Points:     t.Integer("points", 0, 0, maxPoints),
		Map:        strings.TrimSpace(t.String("map", "")),
		Difficulty: t.Choice("difficulty", "normal", match.Difficulties),
		Date:       readDate(t),
		Speed:      readSpeed(t),
	}
	t.RejectUnread()
	t.Require("name", "points", "map", "date")
	if turn.Name == "" {
		t.Fail("name", errors.New("the name is empty"))
	}
	return turn
}

func readDay(t *tomldoc.Table) Day {
	day := Day{Date: readDate(t), Map: strings.TrimSpace(t.String("map", "")), Points: t.Integer("points", 0, 0, maxPoints)}
	day.Speed = readSpeed(t)
	t.RejectUnread()
	t.Require("date", "map", "points")
	return day
}

func readSpeed(t *tomldoc.Table) int { return t.Integer("speed", 0, 0, 100) }

func readDate(t *tomldoc.Table) string {
	date := strings.TrimSpace(t.String("date", ""))
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		t.Fail("date", errors.New(`give the date as in date = "2026-01-31"`))
	}
	return date
}
