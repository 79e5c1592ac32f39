package server

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/transport"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

func TestCommandsArePlayedOnceAndInOrder(t *testing.T) {
	var q commandQueue
	for _, sequence := range []uint32{math.MaxUint32, 0, 1, 0, 1, 2, 20, 3, 21, 21} {
		q.add(sim.Command{Sequence: sequence})
	}
	var got []uint32
	for q.count > 0 {
		got = append(got, q.pop().Sequence)
	}
	if want := []uint32{math.MaxUint32, 0, 1, 2, 20, 21}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCommandsThatComeInARushAreCaughtUpWith(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join("Al")
	p.command(sim.Command{}, protocol.Repeats)
	for range 20 {
		p.command(sim.Command{}, 1)
		r.steps(1)
	}
	if late := p.sequence - privileged.Of(sim.Players.Get(r.World(), p.record().player())).Sequence(); late > catchUpThreshold {
		t.Errorf("%d commands still wait", late)
	}
}

func TestSendingTooFastGainsNoSpeedAndNoShots(t *testing.T) {
	const ticks = 300
	play := func(perTick int) (metres float32, shots int32) {
		r := newRig(t, Config{})
		p := r.join("Al")
		r.steps(60)
		for range ticks {
			p.command(sim.Command{Forward: 127, Buttons: r.config.Host.Rules.Button("fire")}, perTick)
			r.steps(1)
		}
		return -sim.Places.Get(r.World(), p.record().player()).At.Z, p.record().score.Shots
	}
	metres, shots := play(1)
	fastMetres, fastShots := play(protocol.Repeats)
	if headStart := 1 + float32(raw.MaxLag+3)/ticks; shots == 0 || metres < 10 || fastMetres > metres*headStart || float32(fastShots) > float32(shots)*headStart+1 {
		t.Errorf("%.1f m and %d shots became %.1f m and %d", metres, shots, fastMetres, fastShots)
	}
}

func TestNumbersThatAreNoneDoNoHarm(t *testing.T) {
	r := newRig(t, Config{})
	nan := float32(math.NaN())
	player := r.join("Al")
	spectator := r.connect().hello(protocol.Hello{Watch: true}).ready()
	for _, p := range []*peer{player, spectator} {
		p.command(sim.Command{Yaw: nan, Pitch: float32(math.Inf(1)), Viewed: math.MinInt32, Forward: -128, Buttons: math.MaxUint64}, 6)
	}
	r.steps(6)
	for _, c := range r.seated {
		if sum := c.viewer.Eye.Add(c.viewer.Look); math.IsNaN(float64(sum.X + sum.Y + sum.Z)) {
			t.Errorf("the view is %v", c.viewer)
		}
	}
}

func TestChatIsPlainSignedAndRationed(t *testing.T) {
	r := newRig(t, Config{})
	al, bo := r.join("Al"), r.join("Bo")
	al.expectChat(": Bo joined")
	bo.send(protocol.Message{Chat: &protocol.Chat{Name: "Al", Text: "hello\r\n\x1bthere"}})
	al.expectChat("Bo: hello there")

	bo.send(protocol.Message{Chat: &protocol.Chat{Text: strings.Repeat("<", protocol.MaxChatLength)}}) // which JSON makes longest
	al.expectChat("Bo: " + strings.Repeat("<", protocol.MaxChatLength))

	for range 50 {
		r.handleChat(al.record(), "spam")
	}
	al.expectChat(": That was not passed on: too much is being said. Wait a moment.")
	if passed := strings.Count(r.lines.String(), "text=spam"); passed != int(chatRate.burst) {
		t.Errorf("%d lines were passed on at once", passed)
	}
}

func TestAFloodOfMessagesEndsItsSender(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join("Al")
	p.record().messages = rateLimiter(r.now + 1e9) // as if it had sent a great many
	p.send(protocol.Message{Watch: new(true)})
	p.expectDropped("too many messages")
}

func TestTheDeadComeBackAndAWinnerEndsTheRound(t *testing.T) {
	var begun int
	r := newRig(t, Config{Mode: sim.Deathmatch, Goal: 2, OnTick: func(w *sim.World, _ []sim.Event) {
		if w.Tick() == 1 {
			begun++
		}
	}})
	al, bo := r.join("Al"), r.join("Bo")
	r.steps(300)
	al.kill(bo)
	r.steps(int(match.RespawnAfter) - 1)
	if sim.Living(r.World(), bo.record().player()) {
		t.Fatal("the victim is back too soon")
	}
	bo.expectChat(": Al killed Bo")
	bo.await("the score is known", func() bool { return bo.members[0].Columns[0] == 1 && bo.self().Columns[1] == 1 })
	r.steps(3)
	if !sim.Living(r.World(), bo.record().player()) {
		t.Fatal("the victim is not back")
	}

	r.steps(300)
	al.kill(bo)
	first := bo.round.Number
	r.steps(intermission + 2)
	bo.expectChat(": Al wins. The next round begins in 10 seconds.")
	bo.await("there is another round", func() bool { return bo.round.Number != first })
	bo.ready()
	r.steps(1)
	if begun != 2 || bo.self().Columns[1] != 0 || sim.Players.Count(r.World()) != 1 || r.World().Match().Mode != sim.Deathmatch {
		t.Errorf("after %d rounds, the members are %v and the match is %v", begun, bo.members, r.World().Match())
	}
}

func TestARoundThatNobodyDecidesEndsBeforeItsTicksGrowTooLarge(t *testing.T) {
	r := newRig(t, Config{Mode: sim.Deathmatch})
	p := r.join("Al")
	first := p.round.Number
	privileged.Of(&r.World().Snapshot).SetTick(maxRoundTicks - 1)
	r.steps(intermission + 2)
	p.expectChat(": Time is up. The next round begins in 10 seconds.")
	p.await("there is another round", func() bool { return p.round.Number != first })
}

func TestASpectatorComesBackNoSoonerThanTheDeadAndKeepsTheirScore(t *testing.T) {
	r := newRig(t, Config{Mode: sim.Deathmatch})
	al, bo := r.join("Al"), r.join("Bo")
	r.steps(300)
	al.kill(bo)
	r.steps(1)
	al.send(protocol.Message{Watch: new(true)})
	al.await("its wish is heard", func() bool { return al.record().wantsToSpectate })
	r.steps(1)
	al.record().wantsToSpectate = false
	r.steps(int(match.RespawnAfter) - 1)
	if sim.Players.Count(r.World()) != 1 {
		t.Fatal("a spectator has a player")
	}
	r.steps(2)
	if p := sim.Players.Get(r.World(), al.record().player()); p == nil || p.Score.Kills != 1 {
		t.Fatalf("the player is back as %v", p)
	}
	bo.await("the others know", func() bool { return bo.members[0] == al.record().member })
}

func TestAPluginThatPanicsDoesNotEndTheServer(t *testing.T) {
	r := newRig(t, Config{}, plugins.Plugin{Name: "bomb", Simulate: func(rules *sim.Rules) error {
		rules.AddController(func(*sim.World, sim.Entity, sim.Input) { panic("bang") })
		return nil
	}})
	p := r.join("Al")
	p.command(sim.Command{Forward: 127}, protocol.Repeats)
	r.steps(10)
	if sim.Places.Get(r.World(), p.record().player()).At.Z >= 0 {
		t.Error("the player has not moved")
	}
}

func TestEachOfACrowdGetsEachSnapshot(t *testing.T) {
	r := newRig(t, Config{Mode: sim.Deathmatch})
	for range minBatch + 2 {
		r.join("Bot")
	}
	r.steps(3)
	if !slices.ContainsFunc(r.seated, func(c *client) bool { return c.snapshotDue }) {
		t.Error("one tick has written them all")
	}
	r.steps(2)
	if slices.ContainsFunc(r.seated, func(c *client) bool { return c.snapshotDue || !c.begun }) {
		t.Error("someone was left out")
	}
}

func TestTheBudgetIsAFullPacketForAFewAndSmallForACrowd(t *testing.T) {
	kbit := func(clients int) int {
		return (snapshotBudget(clients) + 1 + transport.Overhead) * 8 * snapshotsPerSecond / 1000
	}
	if snapshotBudget(4)+1 != transport.MaxDatagram || kbit(40) >= 48 || kbit(256) >= 64 {
		t.Errorf("4 clients get %d kbit/s each, 40 get %d and 256 get %d", kbit(4), kbit(40), kbit(256))
	}
}

func TestAServerThatStopsTellsItsClientsAndItsLoad(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	r := newRig(t, Config{OnTick: func(*sim.World, []sim.Event) { stop() }})
	p := r.join("Al")
	err := r.Run(ctx)
	<-p.Done()
	err = errors.Join(err, p.Err())
	if err.Error() != stopped || !strings.Contains(r.lines.String(), "msg=stopped clients=1 ticks=1 ") {
		t.Errorf("it ended with %q, and the log:\n%s", err, &r.lines)
	}
}
