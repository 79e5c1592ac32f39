package server

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/base/cputime"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

const firstPluginMode = sim.Deathmatch + 1

// withMode returns a plugin that adds a mode in which players fight each other.
func withMode(m sim.ModeRules) plugins.Plugin {
	m.Name = "test"
	m.Versus = true
	return plugins.Plugin{Name: "test", Simulate: func(r *sim.Rules) error {
		r.AddMode(m)
		return nil
	}}
}

var twoTeams = []sim.TeamInfo{{Name: "Blue", Colour: colour.Blue}, {Name: "Gold", Colour: colour.Gold}}

// awaitRoster waits until the peer's roster is the server's.
func (p *peer) awaitRoster() {
	p.rig.t.Helper()
	var want []protocol.Member
	for e := range p.rig.entries() {
		want = append(want, e.member)
	}
	slices.SortFunc(want, func(a, b protocol.Member) int { return a.Seat - b.Seat })
	p.await(fmt.Sprint("the roster is ", want), func() bool { return slices.Equal(p.members, want) })
}

func (p *peer) bots() []protocol.Member {
	return slices.DeleteFunc(slices.Clone(p.members), func(m protocol.Member) bool { return !m.Bot })
}

func (p *peer) leaveAndWait() {
	seated := len(p.rig.seated)
	p.leave()
	p.rig.await("it has left", func() bool { return len(p.rig.seated) < seated })
}

func TestBotsAreOnTheRosterAndInTheKillFeedInEveryRound(t *testing.T) {
	r := newRig(t, Config{Mode: sim.Deathmatch, Goal: 1, Bots: 2})
	al := r.join("Bot Alpha")
	r.steps(1)
	al.awaitRoster()
	bots := al.bots()
	if len(bots) != 2 || al.self().Bot || bots[0].Name != "Bot Alpha 2" {
		t.Fatalf("the roster is %v", al.members)
	}
	r.World().Hurt(sim.Hit{Target: sim.Entity(bots[0].Player), Damage: 1e4})
	r.World().EndMatch(sim.Side{Player: sim.Entity(bots[1].Player)})
	r.steps(1)
	al.expectChat(": Bot Alpha 2 died")
	al.expectChat(": " + bots[1].Name + " wins. The next round begins in 10 seconds.")

	first := al.round.Number
	r.steps(intermission + 1)
	al.await("there is another round", func() bool { return al.round.Number != first })
	al.ready()
	r.steps(1)
	al.awaitRoster()
	if len(al.bots()) != 2 || sim.Players.Count(r.World()) != 3 {
		t.Errorf("in the next round, the roster is %v", al.members)
	}
}

func TestAServersReplayNamesItsBots(t *testing.T) {
	name := filepath.Join(t.TempDir(), "bots.replay")
	h := must(host.Load(nil, nil))
	recorder := must(replay.Create(name, h, func(err error) { t.Error(err) }))
	r := listenOnLoopback(t, Config{Host: h, Map: must(h.LoadMap("gallery", func(error) {})), MapName: "gallery", Bots: 2, Recorder: recorder})
	r.join("Al")
	r.steps(10)
	recorder.Close()
	f := must(replay.Open(name))
	defer f.Close()
	if names := slices.Sorted(maps.Values(f.Matches[0].Names)); !slices.Equal(names, []string{"Al", "Bot Alpha", "Bot Bravo"}) {
		t.Errorf("the names are %v", names)
	}
}

func TestBotsWaitUntilSomeoneHasLoadedTheMap(t *testing.T) {
	r := newRig(t, Config{Mode: sim.Deathmatch, Bots: 2})
	r.steps(5)
	al := r.connect().hello(protocol.Hello{Name: "Al"})
	r.steps(5)
	al.ready()
	r.steps(5)
	al.leaveAndWait()
	r.steps(5)
	if r.World().Tick() != 5 {
		t.Errorf("%d ticks were played", r.World().Tick())
	}
}

func TestBotsGiveUpTheirSeatsToPeopleAndComeBack(t *testing.T) {
	r := newRig(t, Config{Mode: sim.Deathmatch, Bots: 5, MaxSeats: 3})
	al := r.join("Al")
	expectBots := func(want int) {
		t.Helper()
		r.steps(1)
		al.awaitRoster()
		if len(al.bots()) != want || sim.Players.Count(r.World()) != 3 {
			t.Fatalf("the roster is %v, want %d bots", al.members, want)
		}
	}
	expectBots(2)
	bo := r.join("Bo")
	expectBots(1)
	r.join("Cy")
	expectBots(0)
	r.connect().hello(protocol.Hello{}).expectDropped("the server is full: it takes 3")
	bo.leaveAndWait()
	expectBots(1)
	al.expectChat(": Bot Alpha joined")
}

func TestBotsKeepTeamsEvenAsPeopleComeAndGo(t *testing.T) {
	r := newRig(t, Config{Mode: firstPluginMode, Bots: 6, MaxSeats: 10}, withMode(sim.ModeRules{Teams: twoTeams}))
	al := r.join("Al")
	rng := rand.New(rand.NewPCG(1, 2))
	var others []*peer
	for range 40 {
		if i := rng.IntN(5); i < len(others) {
			others[i].leaveAndWait()
			others = slices.Delete(others, i, i+1)
		} else if len(others) < 4 {
			others = append(others, r.join("Bo"))
		}
		r.steps(1)
		al.awaitRoster()
		var sizes [3]int
		for _, m := range al.members {
			sizes[m.Team]++
		}
		if sizes[0] > 0 || max(sizes[1]-sizes[2], sizes[2]-sizes[1]) > 1 || len(al.members) != min(10, 7+len(others)) {
			t.Fatalf("the teams are %d against %d: %v", sizes[1], sizes[2], al.members)
		}
	}
	if !slices.ContainsFunc(al.chat, func(line string) bool { return strings.Contains(line, " moved to ") }) {
		t.Errorf("no bot had to move: %v", al.chat)
	}
}

func TestBotsStayOnTheTeamsThatAModeAssigns(t *testing.T) {
	allBlueAtFirst := func(w *sim.World, player sim.Entity) sim.Team {
		if sim.TeamOf(w, player) == 0 {
			return 1
		}
		return 0
	}
	r := newRig(t, Config{Mode: firstPluginMode, Bots: 3}, withMode(sim.ModeRules{Teams: twoTeams, Assign: allBlueAtFirst}))
	r.join("Al")
	r.steps(1)
	bo := r.join("Bo")
	r.steps(1)
	bo.awaitRoster()
	if len(r.round.departed) > 0 || slices.ContainsFunc(bo.members, func(m protocol.Member) bool { return m.Team != 1 }) {
		t.Errorf("%v have left, and the roster is %v", r.round.departed, bo.members)
	}
}

func TestInACrowdOfBotsTheKillFeedKeepsToPeople(t *testing.T) {
	r := newRig(t, Config{Mode: sim.Deathmatch, Bots: maxMembersForKillFeed})
	al := r.join("Al")
	r.steps(1)
	one, other := r.round.bots[0], r.round.bots[1]
	r.announceDeath(sim.Death{Player: one.player(), By: other.player()})
	r.announceDeath(sim.Death{Player: one.player(), By: al.record().player()})
	al.expectChat(": Al killed " + one.member.Name)
	if slices.Contains(al.chat, ": "+other.member.Name+" killed "+one.member.Name) {
		t.Errorf("the chat is %v", al.chat)
	}
}

// BenchmarkBots reports the CPU time of a server's ticks, in king of the hill with one client. In the first, the bots join.
func BenchmarkBots(b *testing.B) {
	for _, bots := range []int{16, MaxBots} {
		for _, mapName := range []string{"plaza", "city"} {
			b.Run(fmt.Sprint(mapName, "/", bots), func(b *testing.B) {
				h := must(host.Load(stock.Plugins(), nil))
				r := listenOnLoopback(b, Config{Host: h, Map: must(h.LoadMap(mapName, func(error) {})), Mode: must(match.SharedMode(h.Rules, "hill")), Bots: bots})
				al := r.join("Al")
				runtime.LockOSThread()
				defer runtime.UnlockOSThread()
				var times []float64
				var total float64
				for b.Loop() {
					began := cputime.Thread()
					r.steps(1)
					times = append(times, float64(cputime.Thread()-began)/float64(time.Millisecond))
					total += times[len(times)-1]
					al.await("it has read its messages", func() bool { return true })
				}
				b.ReportMetric(total/float64(len(times)), "mean-ms")
				b.ReportMetric(times[0], "first-ms")
				times[0] = 0
				slices.Sort(times)
				b.ReportMetric(times[len(times)*99/100], "p99-ms")
				b.ReportMetric(times[len(times)-1], "worst-ms")
			})
		}
	}
}
