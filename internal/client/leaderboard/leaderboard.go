// Package leaderboard keeps the local table of party turns, and the best of each daily ride, in one file.
// docs/party.md describes it.
package leaderboard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/base/atomicfile"
)

// These limits keep the file far below maxMegabytes.
const (
	TableLength = 10  // turns for each ride and difficulty
	maxTurns    = 600 // in all; the oldest go first
	maxDays     = 60  // of daily rides
	maxPoints   = 10_000_000
)

// Board is the scores that are kept on this computer.
type Board struct {
	turns []Turn // from the best
	days  []Day  // from the latest

	path    string // empty if it is not saved
	updater atomicfile.Updater
}

// Turn is a player's best party turn on one ride, at one difficulty.
type Turn struct {
	Name       string `toml:"name"`
	Points     int    `toml:"points"`
	Map        string `toml:"map"` // in lower case
	Difficulty string `toml:"difficulty"`
	Date       string `toml:"date"`            // in UTC, as in 2026-01-31
	Speed      int    `toml:"speed,omitempty"` // the lowest game speed in percent, or 0 if the game was not slowed
}

// Day is the best score on a daily ride.
type Day struct {
	Date   string `toml:"date"`
	Map    string `toml:"map"`
	Points int    `toml:"points"`
	Speed  int    `toml:"speed,omitempty"` // as in a turn
}

// New returns an empty board, which is not saved.
func New() *Board { return &Board{} }

// Table returns the best turns on a ride, from the first.
func (b *Board) Table(mapName, difficulty string) []Turn {
	return slices.DeleteFunc(slices.Clone(b.turns), func(t Turn) bool {
		return !strings.EqualFold(t.Map, mapName) || t.Difficulty != difficulty
	})
}

// Names returns the names on the board, from the one with the latest score. They may repeat.
func (b *Board) Names() (names []string) {
	for _, turn := range slices.SortedStableFunc(slices.Values(b.turns), byLatest) {
		names = append(names, turn.Name)
	}
	return names
}

// AddTurn merges a turn into its table, in which a name appears once. A turn without points is not kept.
func (b *Board) AddTurn(turn Turn) {
	b.turns = append(b.turns, turn)
	b.trimTurns()
}

// DailyBest returns the best score on a date's ride. It is zero if there is none.
func (b *Board) DailyBest(date, mapName string) Day {
	for _, day := range b.days {
		if day.Date == date && strings.EqualFold(day.Map, mapName) {
			return day
		}
	}
	return Day{}
}

// AddDay merges a score into the best for its date.
func (b *Board) AddDay(day Day) {
	b.days = append(b.days, day)
	b.trimDays()
}

func byLatest(a, b Turn) int { return cmp.Compare(b.Date, a.Date) }

// byRank puts the higher score first and, of equal ones, the earlier. The order is total, so that two games that merge
// the same turns keep the same ones.
func byRank(a, b Turn) int {
	return cmp.Or(
		cmp.Compare(b.Points, a.Points), cmp.Compare(a.Date, b.Date), cmp.Compare(a.Name, b.Name),
		cmp.Compare(a.Map, b.Map), cmp.Compare(a.Difficulty, b.Difficulty), cmp.Compare(a.Speed, b.Speed),
	)
}

// trimTurns sorts the turns, and drops those that are beaten by the same player or are past a limit.
func (b *Board) trimTurns() {
	type tableKey struct{ mapName, difficulty string }
	names := map[tableKey][]string{}
	var kept []Turn
	slices.SortFunc(b.turns, byRank)
	for _, turn := range b.turns {
		turn.Map = strings.ToLower(turn.Map)
		turn.Points = min(turn.Points, maxPoints)
		key := tableKey{turn.Map, turn.Difficulty}
		listed := slices.ContainsFunc(names[key], func(name string) bool { return strings.EqualFold(name, turn.Name) })
		if turn.Points > 0 && !listed && len(names[key]) < TableLength {
			names[key] = append(names[key], turn.Name)
			kept = append(kept, turn)
		}
	}
	if len(kept) > maxTurns {
		slices.SortStableFunc(kept, byLatest)
		kept = kept[:maxTurns]
		slices.SortFunc(kept, byRank)
	}
	b.turns = kept
}

// trimDays keeps the best of each of the latest days.
func (b *Board) trimDays() {
	for i := range b.days {
		day := &b.days[i]
		day.Map = strings.ToLower(day.Map)
		day.Points = min(day.Points, maxPoints)
	}
	slices.SortFunc(b.days, func(x, y Day) int {
		return cmp.Or(cmp.Compare(y.Date, x.Date), cmp.Compare(x.Map, y.Map), cmp.Compare(y.Points, x.Points), cmp.Compare(x.Speed, y.Speed))
	})
	b.days = slices.CompactFunc(b.days, func(x, y Day) bool { return x.Date == y.Date && x.Map == y.Map })
	b.days = b.days[:min(len(b.days), maxDays)]
}
