package bot_test

import (
	"flag"
	"reflect"
	"testing"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/match/bot"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

const (
	longSeeds = 10
	patience  = 600 // seconds, after which a match is given up
)

var long = flag.Bool("long", false, "play ten seeds of each match")

// seeds returns how many matches to play for a figure.
func seeds(usually int32) int32 {
	if *long {
		return longSeeds
	}
	return usually
}

func needLong(t *testing.T) {
	t.Helper()
	if !*long {
		t.Skip("it needs -long")
	}
}

func load(tb testing.TB, without ...string) *host.Host {
	tb.Helper()
	h, err := host.Load(stock.Plugins(), without)
	if err != nil {
		tb.Fatal(err)
	}
	return h
}

// venue is a map, and the rules by which it is played.
type venue struct {
	rules *sim.Rules
	level *maps.Map
}

func venueOf(tb testing.TB, name string, without ...string) venue {
	tb.Helper()
	h := load(tb, without...)
	level, err := h.LoadMap(name, func(error) {})
	if err != nil {
		tb.Fatal(err)
	}
	return venue{h.Rules, level}
}

func venueFrom(t *testing.T, toml string, without ...string) venue {
	t.Helper()
	level, err := maps.Parse("room", []byte(toml))
	if err != nil {
		t.Fatal(err)
	}
	return venue{load(t, without...).Rules, level}
}

func (v venue) start(tb testing.TB, kind, difficulty string, seed uint64) (*match.Match, *bot.Bot) {
	tb.Helper()
	m, err := match.New(v.rules, v.level, seed, match.Setup{Difficulty: match.Difficulty(difficulty)}, nil)
	if err != nil {
		tb.Fatal(err)
	}
	m.Join()
	return m, bot.New(kind, m, v.rules, seed)
}

// habit changes each of a bot's commands.
type habit func(*sim.Command, sim.Tick)

// trial is a bot's matches, with seeds from 1.
type trial struct {
	kind, difficulty string
	matches          int32
	untilWon         bool
	change           habit
}

// record sums up a trial.
type record struct {
	won, lost, hits, dodges int32
	points                  int32
	seconds                 float32
	kills                   map[string]int // by what it was in
}

func (tr trial) play(t *testing.T, on venue) record {
	t.Helper()
	r := record{kills: map[string]int{}}
	for seed := range uint64(tr.matches) {
		m, player := on.start(t, tr.kind, tr.difficulty, seed+1)
		var events []sim.Event
		mount := "foot"
		for m.Now.Match().Outcome == sim.Undecided && m.Now.Tick() < sim.Ticks(patience) {
			command := player.Command(m.Now, events)
			if tr.change != nil {
				tr.change(&command, m.Now.Tick())
			}
			events = m.Step(command)
			r.count(m, events, &mount)
		}
		r.add(m)
		if tr.untilWon && r.won > 0 {
			break
		}
	}
	t.Logf("%s, %s, %s: %+v", on.level.Title, tr.kind, tr.difficulty, r)
	return r
}

func playPlaza(t *testing.T, kind string, change habit) record {
	t.Helper()
	return trial{kind: kind, difficulty: "normal", matches: seeds(2), change: change}.play(t, venueOf(t, "plaza"))
}

// count notes a tick's kills, and follows what the player is in.
func (r *record) count(m *match.Match, events []sim.Event, mount *string) {
	for _, event := range events {
		if kill, ok := event.(sim.Kill); ok && sim.Enemies.Get(m.Before, kill.Target) != nil {
			r.kills[*mount]++
		} else if event.EventName() == "board" {
			*mount = reflect.ValueOf(event).FieldByName("Kind").String()
		}
	}
	if sim.VehicleOf(m.Now, m.Player) == 0 {
		*mount = "foot"
	}
}

// add notes how a match ended.
func (r *record) add(m *match.Match) {
	switch m.Now.Match().Outcome {
	case sim.Won:
		r.won++
	case sim.Lost:
		r.lost++
	}
	r.seconds += m.Now.Tick().Seconds()
	r.points += m.Score().Points
	r.hits, r.dodges = r.hits+m.Score().HitsTaken, r.dodges+m.Score().Dodges
}
