package bot_test

import (
	"flag"
	"reflect"
	"testing"

	"github.com/flinch-game/flinch/internal/bot"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

var long = flag.Bool("long", false, "play ten seeds of each match")

// seeds returns how many matches to play for a figure.
func seeds(usually int32) int32 {
	if *long {
		return 10
	}
	return usually
}

// habit changes each of a bot's commands.
type habit func(*sim.Command, sim.Tick)

// record sums up a bot's matches.
type record struct {
	won, lost, hits, dodges int32
	seconds                 float32
	kills                   map[string]int // by what it was in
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

func load(t *testing.T, without ...string) *host.Host {
	t.Helper()
	h, err := host.Load(stock.Plugins(), without)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func start(t *testing.T, h *host.Host, level *maps.Map, kind string, seed uint64) (*match.Match, *bot.Bot) {
	t.Helper()
	m, err := match.New(h.Rules, level, seed, sim.Normal, nil)
	if err != nil {
		t.Fatal(err)
	}
	m.Join()
	player := bot.New(kind, m, h.Rules, seed)
	return m, player
}

func playPlaza(t *testing.T, kind string, change habit) record {
	return play(t, "plaza", kind, seeds(2), change)
}

func play(t *testing.T, name, kind string, matches int32, change habit, without ...string) (r record) {
	t.Helper()
	h := load(t, without...)
	level, err := h.LoadMap(name, func(error) {})
	if err != nil {
		t.Fatal(err)
	}
	r.kills = map[string]int{}
	for seed := range uint64(matches) {
		m, player := start(t, h, level, kind, seed+1)
		var events []sim.Event
		mount := "foot"
		for m.Now.Match().Outcome == sim.Undecided && m.Now.Tick() < sim.Ticks(600) {
			command := player.Command(m.Now, events)
			if change != nil {
				change(&command, m.Now.Tick())
			}
			events = m.Step(command)
			r.count(m, events, &mount)
		}
		switch m.Now.Match().Outcome {
		case sim.Won:
			r.won++
		case sim.Lost:
			r.lost++
		}
		r.seconds += m.Now.Tick().Seconds()
		r.hits, r.dodges = r.hits+m.Score().HitsTaken, r.dodges+m.Score().Dodges
	}
	t.Logf("%s on %s: %+v", kind, name, r)
	return r
}

func TestDodgingWinsEachMapAndHalvesTheHits(t *testing.T) {
	for _, name := range []string{"plaza", "atrium"} {
		dodger, stander := play(t, name, "dodger", seeds(3), nil), play(t, name, "stander", seeds(3), nil)
		if 10*dodger.won < 8*seeds(3) || 2*dodger.hits > stander.hits || stander.dodges != 0 {
			t.Errorf("on %s the dodger has %+v, and the stander %+v", name, dodger, stander)
		}
	}
}

func TestTheDodgerWinsTheValleyByTankAndFighter(t *testing.T) {
	if r := play(t, "valley", "dodger", seeds(1), nil); 10*r.won < 9*seeds(1) || r.kills["tank"] == 0 || r.kills["fighter"] == 0 {
		t.Errorf("got %+v", r)
	}
}

func TestTheDodgerWinsTheCityOnFootAndByCar(t *testing.T) {
	if r := play(t, "city", "dodger", seeds(1), nil); 10*r.won < 9*seeds(1) || r.kills["foot"] == 0 || len(r.kills) < 2 {
		t.Errorf("got %+v", r)
	}
}

func TestTheDodgerWalksTheValleyWithoutVehicles(t *testing.T) {
	if r := play(t, "valley", "dodger", seeds(1), nil, "vehicles"); 10*r.won < 9*seeds(1) {
		t.Errorf("got %+v", r)
	}
}

func TestABotWithNothingToFireFetchesAmmunition(t *testing.T) {
	level, err := maps.Parse("range", []byte(`
box = [{at = [0, -1, 0], size = [60, 1, 60]}]
entity = [{class = "player", at = [0, 0, 0]}, {class = "ammo", at = [14, 0, 9]}, {class = "rifleman", at = [0, 0, -20]}]`))
	if err != nil {
		t.Fatal(err)
	}
	m, player := start(t, load(t, "weapons"), level, "stander", 1)
	for range sim.Ticks(25) {
		if m.Step(player.Command(m.Now, nil)); sim.Places.Get(m.Now, m.Player).At.Dist(level.Entities[1].At) < 1 {
			return
		}
	}
	t.Errorf("it ended at %v", sim.Places.Get(m.Now, m.Player).At)
}

func TestAnIdlePlayerDies(t *testing.T) {
	if idle := playPlaza(t, "idle", nil); idle.lost != seeds(2) {
		t.Errorf("got %+v", idle)
	}
}

func TestNoSteadyHabitReplacesDodging(t *testing.T) {
	stander := playPlaza(t, "stander", nil)
	for name, change := range map[string]habit{
		"lean left":    func(c *sim.Command, _ sim.Tick) { c.Lean = sim.AxisOf(-1) },
		"lean right":   func(c *sim.Command, _ sim.Tick) { c.Lean = sim.AxisOf(1) },
		"duck":         func(c *sim.Command, _ sim.Tick) { c.Duck = sim.AxisOf(1) },
		"strafe left":  func(c *sim.Command, _ sim.Tick) { c.Right = sim.AxisOf(-1) },
		"strafe right": func(c *sim.Command, _ sim.Tick) { c.Right = sim.AxisOf(1) },
		"weave fast":   func(c *sim.Command, t sim.Tick) { c.Right = sim.AxisOf(float32(t/15%2*2 - 1)) },
		"weave slowly": func(c *sim.Command, t sim.Tick) { c.Right = sim.AxisOf(float32(t/50%2*2 - 1)) },
	} {
		t.Run(name, func(t *testing.T) {
			if r := playPlaza(t, "stander", change); 2*r.hits <= stander.hits || r.dodges != 0 {
				t.Errorf("got %+v, and plain standing %+v", r, stander)
			}
		})
	}
}

func TestABotKnowsNothingOfAnEnemyBehindAWall(t *testing.T) {
	const room = `
box = [{at = [0, -1, 0], size = [60, 1, 60]}, {at = [0, 0, -8], size = [60, 9, 1]}]
[[entity]]
class = "player"
at = [0, 0, 0]
`
	path := func(extra string) sim.Place {
		level, err := maps.Parse("room", []byte(room+extra))
		if err != nil {
			t.Fatal(err)
		}
		m, player := start(t, load(t), level, "dodger", 1)
		for range sim.Ticks(5) {
			m.Step(player.Command(m.Now, nil))
		}
		return *sim.Places.Get(m.Now, m.Player)
	}
	alone, watched := path(""), path("[[entity]]\nclass = \"rifleman\"\nat = [3, 0, -12]\n")
	if alone != watched || alone.At.Len() < 1 {
		t.Errorf("it ended at %v alone, and at %v with a hidden enemy", alone, watched)
	}
}

func TestTheGalleryIsPeacefulAndCannotBeLeft(t *testing.T) {
	level, err := maps.Load("gallery")
	if err != nil {
		t.Fatal(err)
	}
	for way := range 8 {
		m, _ := start(t, load(t), level, "idle", 1)
		for tick := range sim.Ticks(20) {
			m.Step(sim.Command{Yaw: 0.8 * float32(way), Forward: sim.AxisOf(1), Buttons: sim.Sprint | sim.Jump*sim.Buttons(tick%2)})
		}
		if at := sim.Places.Get(m.Now, m.Player).At; at.Flat().Len() > 32 || at.Y < -1 || m.Now.Match().Outcome != sim.Undecided {
			t.Errorf("a run ended at %v, with %+v", at, m.Now.Match())
		}
	}
}
