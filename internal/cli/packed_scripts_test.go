package cli

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/remote"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

// diceScript changes the match by chance, tells everyone by an event, and shows its state in the mode's status.
const diceScript = `
component("dice", total = 0)
event("roll", eyes = 0)

def roll():
    eyes = 1 + random_int(6)
    add(match_entity(), "dice").total += eyes
    emit("roll", eyes = eyes)

def status(player):
    return "Rolled" if match_entity().dice else "Waiting"

every(0.1, roll)
mode("dice", status = status)
`

// packDice enters a folder that has the script's mod as dice.pack, with a map named table.
func packDice(t *testing.T) {
	t.Helper()
	enterDataFolder(t, map[string]string{
		"dice/scripts/dice.star": diceScript,
		"dice/maps/table.toml":   "box = [{at = [0, -1, 0], size = [9, 1, 9], material = 'concrete'}]\nentity = [{class = 'player', at = [0, 0, 0]}]",
	})
	runStock(t, "pack", "create", "dice.pack", "dice")
}

func runStock(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := Run(t.Context(), args, &stdout, &stderr, stock.Plugins()...); status != 0 || stderr.Len() > 0 {
		t.Fatalf("%v gave status %d and %q", args, status, &stderr)
	}
	return stdout.String()
}

func loadDice(t *testing.T) *program {
	t.Helper()
	p, err := loadAsPlayer(t, &strings.Builder{}, "dice.pack")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// showsRoll reports whether a tick has the script's event, and a state from which the script knows of it.
func showsRoll(events []sim.Event, now *sim.Snapshot) bool {
	isRoll := func(e sim.Event) bool { return e.EventName() == "dice.roll" }
	return slices.ContainsFunc(events, isRoll) && now.ModeRules().Status(now, 0) == "Rolled"
}

func TestAPackedScriptHasOneHashForASeedAndPlaysInAReplay(t *testing.T) {
	packDice(t)
	play := func(mod string, more ...string) string {
		return runStock(t, append([]string{"sim", "table", "--mod", mod, "--ticks", "60", "--seed", "7", "--json"}, more...)...)
	}
	packed := play("dice.pack")
	if loose := play("dice"); loose != packed || play("dice.pack") != packed || play("dice.pack", "--without", "scripts") == packed {
		t.Errorf("the pack gives %s and the folder %s; only a match without the script should differ", packed, loose)
	}

	play("dice.pack", "--mode", "dice", "--record", "dice.replay")
	file, err := replay.Open("dice.replay")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	playback, err := file.Play(loadDice(t).host, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	for events := playback.Step(); !showsRoll(events, playback.Now); events = playback.Step() {
		if playback.Over() {
			t.Fatal("the replay shows no roll")
		}
	}
}

func TestAPackedScriptPlaysOnAServerWithTwoClients(t *testing.T) {
	packDice(t)
	p := loadDice(t)
	defer p.flushLogs()
	options := serverOptions{matchOptions: matchOptions{difficulty: "normal"}, rules: modeOptions{mode: "dice"}, address: "127.0.0.1:0"}
	config, err := p.configureServer(&options, plugins.Call{Args: []string{"table"}, Out: t.Output()})
	if err != nil {
		t.Fatal(err)
	}
	running, err := server.Listen(config)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	stopped := make(chan error)
	go func() { stopped <- running.Run(ctx) }()
	defer func() {
		stop()
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	}()

	ada := enterAs(t, "Ada", running.Addr().String(), loadDice(t).host)
	bob := enterAs(t, "Bob", running.Addr().String(), loadDice(t).host)
	ticks := time.NewTicker(time.Second / sim.TicksPerSecond)
	defer ticks.Stop()
	for satisfied := map[*remote.Game]bool{}; len(satisfied) < 2; <-ticks.C {
		for _, g := range []*remote.Game{ada, bob} {
			events := g.Step(sim.Command{})
			if showsRoll(events, g.Now) && sim.Players.Count(g.Now) == 2 {
				satisfied[g] = true
			}
			if g.Err() != nil || ctx.Err() != nil {
				t.Fatalf("a client saw no roll: %v, %v", g.Err(), ctx.Err())
			}
		}
	}
}

// enterAs joins a server, and enters its round.
func enterAs(t *testing.T, name, address string, h *host.Host) *remote.Game {
	t.Helper()
	build, err := protocol.BuildOf(h)
	if err != nil {
		t.Fatal(err)
	}
	g, err := remote.Join(t.Context(), remote.Config{Address: address, Name: name, Build: build, Trust: func(string) error { return nil }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	level, err := h.LoadMap(g.Round.Map, func(err error) { t.Error(err) })
	if err == nil {
		err = g.Enter(h, level)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestAModsEnemyFileMayNameItsScriptedAttack(t *testing.T) {
	enterDataFolder(t, map[string]string{
		"imp/scripts/imp.star": `attack("hex", [lambda aim: hurt(aim.target, 1000)])`,
		"imp/enemies/imp.toml": "health = 1e6\nrange = 20\nwind_up = 1\nbolt_speed = 9\ndamage = 0\nhearing = 20\nattacks = ['hex']",
		"imp/maps/den.toml":    "box = [{at = [0, -1, 0], size = [30, 1, 30], material = 'concrete'}]\nentity = [{class = 'player', at = [0, 0, 0]}, {class = 'imp', at = [0, 0, -9]}]",
	})
	if got := runStock(t, "sim", "den", "--mod", "imp", "--bot", "stander", "--ticks", "900", "--json"); !strings.Contains(got, `"outcome":"dead"`) {
		t.Errorf("the match ended with %s", got)
	}
}
