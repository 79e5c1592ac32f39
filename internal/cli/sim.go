package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strconv"

	"github.com/flinch-game/flinch/internal/base/readlog"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/match/bot"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// simRun is a match that a bot plays.
type simRun struct {
	matchOptions
	shared modeOptions
	setup  match.Setup // once the flags are checked
	bot    string
	ticks  sim.Tick
	wav    string // the file for what the bot hears, if any
	inputs *readlog.Log

	profiled bool
	profiler *profiler
}

type simResult struct {
	Outcome   string   `json:"outcome"`
	Winner    string   `json:"winner"` // empty unless one side has beaten the others
	Ticks     sim.Tick `json:"ticks"`
	Hash      string   `json:"hash"`
	HitsTaken int32    `json:"hits_taken"`
	Dodges    int32    `json:"dodges"`
	Grazes    int32    `json:"grazes"`
	Score     int      `json:"score"`
	Kills     int32    `json:"kills"`
	Accuracy  float32  `json:"accuracy"`
	*profile

	aim sim.Score // the counts from which the accuracy is computed
}

const won = "won"

func (r simResult) String() string {
	outcome := r.Outcome
	if r.Winner != "" {
		outcome += " (" + r.Winner + " wins)"
	}
	return fmt.Sprintf("%s after %d ticks (%.1f s): %d kills, %d hits taken, %d dodges, %d grazes, %.0f%% accuracy, %d points; hash %s\n%s",
		outcome, r.Ticks, r.Ticks.Seconds(), r.Kills, r.HitsTaken, r.Dodges, r.Grazes, 100*r.Accuracy, r.Score, r.Hash, r.table())
}

func (p *program) sim() plugins.Subcommand {
	t := simRun{matchOptions: matchOptions{seed: new(uint64(1)), difficulty: "normal"}, bot: "dodger", ticks: sim.Ticks(10 * 60), inputs: p.inputs}
	return plugins.Subcommand{
		Name: "sim", Args: "MAP|campaign", About: "let a bot play a match, or every chapter, with no window, at full speed",
		Flags: func(flags *flag.FlagSet) {
			t.addFlags(flags)
			t.shared.addFlags(flags)
			p.addWithoutAndMods(flags)
			flags.StringVar(&t.wav, "wav", "", "write what the bot hears on headphones to a `FILE.wav`")
			flags.Func("bot", "`dodger|keys|strafer|swayer|stander|idle`: one that dodges by head, by keys, by its feet, blindly or never, or does nothing (dodger)", oneOf(&t.bot, bot.Kinds))
			flags.Func("ticks", "stop after `N` sixtieths of a second (36000)", t.setTicks)
			flags.BoolVar(&t.profiled, "profile", false, "time each tick's CPU, in all and by plugin")
		},
		Run: func(ctx context.Context, call plugins.Call) error { return p.runSim(ctx, call, t) },
	}
}

func (p *program) runSim(ctx context.Context, call plugins.Call, t simRun) (err error) {
	config := client.Config{Host: p.host}
	whole := isCampaign(call.Args[0])
	if err := t.checkMode(p.host.Rules, whole, p.printError); err != nil {
		return err
	}
	if whole && t.wav != "" {
		return usageError{errors.New("--wav goes with one map, and not with the campaign")}
	} else if !whole {
		config, err = p.configure(call.Args[0], videoOptions{})
		if err != nil {
			return err
		}
	}
	var unrecorded error
	config.Recorder, config.Log, err = p.openOutputs(t.matchOptions, func(err error) { unrecorded = err }, t.wav)
	if err != nil {
		return err
	}
	if t.profiled {
		t.profiler = newProfiler(p.host)
	}
	var result fmt.Stringer
	if whole {
		result, err = p.playCampaign(ctx, t, config)
	} else {
		result, err = t.play(ctx, config)
	}
	config.Recorder.Close()
	err = errors.Join(err, config.Log.Close())
	if err != nil {
		return err
	}
	return errors.Join(unrecorded, printResult(call, result, result.String()))
}

func (t *simRun) setTicks(text string) error {
	ticks, err := strconv.ParseUint(text, 10, 30)
	if err != nil {
		return errors.New("give a whole number from 0 to a billion")
	}
	t.ticks = sim.Tick(ticks)
	return nil
}

func (t *simRun) play(ctx context.Context, config client.Config) (simResult, error) {
	if t.wav != "" {
		return t.recordAudio(ctx, config)
	}
	m, err := match.New(config.Host.Rules, config.Map, *t.seed, t.setup, config.Log)
	if err != nil {
		return simResult{}, err
	}
	m.Join()
	think := t.addBots(m, config.Host.Rules)
	viewer := replay.Viewer{Player: m.Player, Names: m.Names}
	config.Recorder.Begin(config.Map, config.MapName, *t.seed)
	config.Recorder.Tick(m.Now, nil, viewer)
	recorded := func(command sim.Command) []sim.Event {
		events := m.Step(command)
		config.Recorder.Tick(m.Now, events, viewer)
		return events
	}
	step := t.stepper(ctx, m, think, recorded)
	for more := true; more; {
		more = step()
	}
	return t.resultOf(ctx, m)
}

// stepper returns a function that has the bot play a tick, unless the run is over.
func (t *simRun) stepper(ctx context.Context, m *match.Match, think func([]sim.Event) sim.Command, step func(sim.Command) []sim.Event) func() (played bool) {
	var command sim.Command
	var events []sim.Event
	decide := func() { command = think(events) }
	play := func() { events = step(command) }
	return func() bool {
		if m.Now.Tick() >= t.ticks || m.Now.Match().Outcome != sim.Undecided || ctx.Err() != nil {
			return false
		}
		t.profiler.tick(decide, play)
		return true
	}
}

func (t *simRun) resultOf(ctx context.Context, m *match.Match) (simResult, error) {
	if ctx.Err() != nil {
		return simResult{}, fmt.Errorf("interrupted at tick %d", m.Now.Tick())
	}
	score := m.Score()
	points := int(score.Points)
	if t.setup.Mode == sim.Solo { // Only a solo match has bonuses.
		points = campaign.Rate(m.Now.Match(), score, m.Now.Tick()).Points
	}
	return simResult{
		Outcome: outcomeOf(m), Winner: winnerOf(m), Ticks: m.Now.Tick(), Hash: fmt.Sprintf("%016x", m.Now.Hash()),
		HitsTaken: score.HitsTaken, Dodges: score.Dodges, Kills: score.Kills, Accuracy: score.Accuracy(), aim: score,
		Grazes: score.Grazes, Score: points,
		profile: t.profiler.result(),
	}, nil
}
