package sim

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/raw"
)

// withPistol returns rules in which the use key fires a harmless shot, ten times a second at most.
func withPistol() *Rules {
	r := NewRules()
	ready := Register[Tick](r, "pistol")
	r.AddController(func(w *World, e Entity, in Input) {
		if next := ready.Get(w, e); in.Buttons.Has(Use) && (next == nil || w.Tick() >= *next) {
			ready.Set(w, e, w.Tick()+6)
			eye := Figures.Get(w, e).Eye()
			w.Emit(Fire{Player: e, From: eye.Raised(w.Random().Float32())})
			w.Hurt(Hit{Target: w.Collision().Shot(w, e, eye, eye.Along(geom.Heading(in.Yaw, in.Pitch), 99), 0).Entity, By: e})
		}
	})
	return r
}

// play gives some commands of the arena's player between two steps.
func (a *arena) play(commands ...Command) {
	for _, c := range commands {
		a.playRemote(a.player, c)
	}
	a.events = append(a.events, a.Step()...)
}

func TestAFloodOfCommandsGainsNoMoreThanAQuarterOfASecond(t *testing.T) {
	const ticks = 300
	a := arenaWith(t, withPistol(), "")
	for range ticks {
		a.play(slices.Repeat([]Command{{Forward: full, Buttons: Use}}, 5)...)
	}
	bestGap := Tick(ticks + maxTicksAhead + maxTicksBehind)
	if -a.At.Z > runSpeed*bestGap.Seconds() || -a.At.Z < runSpeed*4.9 || count[Fire](a) > int(bestGap)/6+1 {
		t.Errorf("they ran %g m, and fired %d times", -a.At.Z, count[Fire](a))
	}
}

func TestASilentPlayerLetsGoAndSavesUpNoTime(t *testing.T) {
	a := newArena(t, "")
	a.play(Command{Forward: full})
	for range 200 {
		a.play()
	}
	a.play(slices.Repeat([]Command{{Forward: full}}, 200)...)
	if bestGap := runSpeed * Tick(maxTicksAhead+maxTicksBehind+1).Seconds(); -a.At.Z > bestGap {
		t.Errorf("they are %g m on", -a.At.Z)
	}
}

func TestAShotIsJudgedAtTheTickThatWasSeenUpToTheLimit(t *testing.T) {
	for late, hits := range map[Tick]int{0: 1, 9: 1, raw.MaxLag: 1, raw.MaxLag + 6: 0} {
		a := arenaWith(t, withPistol(), "")
		runner := a.SpawnBody(Place{At: geom.V(-6, 0, -10)}, Body{Stature: 1, Speed: runSpeed}, 10)
		heads := map[Tick]geom.Vec3{}
		for range 60 {
			a.Walk(runner, Input{Command: Command{Right: full}})
			a.play(Command{})
			heads[a.Tick()] = Figures.Get(a, runner).Eye()
		}
		shot := Command{Viewed: a.Tick() - late, Buttons: Use}
		shot.Yaw, shot.Pitch = heads[shot.Viewed].Sub(a.eye()).Angles()
		a.play(shot)
		if count[Hit](a) != hits {
			t.Errorf("seen %d ticks late, it hits %d times", late, count[Hit](a))
		}
	}
}

func TestADodgeMadeInTimeOnALateScreenCounts(t *testing.T) {
	const late = 18
	for leansAt, dodges := range map[float32]int{2.5: 1, -1: 0} { // metres before the bolt arrives, as they see it
		a := newArena(t, "")
		for range late + 1 {
			a.play(Command{Viewed: a.Tick() - late})
		}
		bolt := *Bolts.Get(a, a.Launch(Aim{Target: a.player, From: geom.V(0, EyeHeight, -15), Speed: 15, Damage: 10}))
		for range 120 {
			c := Command{Viewed: a.Tick() - late}
			if bolt.At(c.Viewed).Z > -leansAt {
				c.Lean = full
			}
			a.play(c)
		}
		if count[Dodge](a) != dodges || count[Hit](a) != 1-dodges {
			t.Errorf("leaning at %g m: %d dodges, %d hits", leansAt, count[Dodge](a), count[Hit](a))
		}
	}
}

func TestPredictionIsWhatTheServerPlaysHoweverTheCommandsArrive(t *testing.T) {
	rules, steps := withPistol(), box(0, 0, -3, 4, 0.4, 2)+ramp(3, 0, 2, 3, 2, 4)
	server := arenaWith(t, rules, steps)
	client := arenaWith(t, rules, steps)
	rng := rand.New(rand.NewPCG(3, 4))
	var saved Snapshot
	server.play(Command{})
	server.Save(&saved)
	client.Restore(&saved)
	server.events, client.events = nil, nil
	for sequence := uint32(1); sequence < 400; {
		var rush []Command
		for range 1 + rng.IntN(4) {
			c := randomCommand(rng)
			c.Sequence, sequence = sequence, sequence+1
			rush, client.events = append(rush, c), append(client.events, client.predict(client.player, c)...)
		}
		for server.play(rush...); server.Tick() < Players.Get(server, server.player).clock; {
			server.play()
		}
		if *server.Place != *client.Place || *server.Body != *client.Body {
			t.Fatalf("by command %d, the server has %v and the client %v", sequence, *server.Place, *client.Place)
		}
	}
	if count[Fire](server) == 0 || !slices.Equal(server.events, client.events) {
		t.Errorf("the server had %v, and the client %v", server.events, client.events)
	}
}

func TestAPlayerIsTheAuthorOfTheirShotButNotOfItsHit(t *testing.T) {
	a := arenaWith(t, withPistol(), "")
	target := a.enemy(geom.V(0, 0, -5))
	a.events = nil
	a.play(Command{Buttons: Use})
	if count[Hit](a) != 1 || !slices.Equal(a.stepAuthors, []Entity{a.player, 0}) {
		t.Errorf("%v are by %v", a.events, a.stepAuthors)
	}
	for range 6 {
		a.predict(a.player, Command{})
	}
	if events := a.predict(a.player, Command{Buttons: Use}); len(events) != 1 || !Living(a, target) {
		t.Errorf("a client predicts %v", events)
	}
}

func TestAPlayerWhoSendsFewCommandsStillFalls(t *testing.T) {
	airborne := func(every int) (ticks int) {
		a := newArena(t, "")
		a.play(Command{})
		a.play(Command{Buttons: Jump})
		for ticks = 1; a.At.Y > 0.01 && ticks < 600; ticks++ {
			if ticks%every == 0 {
				a.play(Command{})
			} else {
				a.play()
			}
		}
		return ticks
	}
	honest := airborne(1)
	for _, every := range []int{2, 5, 20, inputTimeout, 1000} {
		if got := airborne(every); honest < 20 || got > honest+maxBacklog+2 {
			t.Errorf("with a command in %d ticks a jump takes %d ticks, and with all of them %d", every, got, honest)
		}
	}
}

func TestPausesAndRushesGainNoDistanceAndNoShots(t *testing.T) {
	const ticks = 600
	for _, every := range []int{7, 20, inputTimeout, 2 * inputTimeout} {
		for _, rush := range []int{1, 10, 100} {
			a := arenaWith(t, withPistol(), box(0, -1, -50, 10, 1, 200))
			for tick := range ticks {
				if tick%every == 0 {
					a.play(slices.Repeat([]Command{{Forward: full, Buttons: Use}}, rush)...)
				} else {
					a.play()
				}
			}
			bestGap := Tick(ticks + maxTicksAhead)
			if -a.At.Z > runSpeed*bestGap.Seconds() || count[Fire](a) > int(bestGap)/6+1 {
				t.Errorf("with %d commands in %d ticks they ran %g m, and fired %d times", rush, every, -a.At.Z, count[Fire](a))
			}
		}
	}
}

func TestNeitherSequenceNumbersNorTimingChooseTheSpread(t *testing.T) {
	spread := func(step uint32, wait int) (rolls []float32) {
		a := arenaWith(t, withPistol(), "")
		var c Command
		for tick := range 3 * wait {
			c.Sequence += step
			c.Buttons = 0
			if tick%wait == wait-1 {
				c.Buttons = Use
			}
			a.play(c)
		}
		for _, event := range a.events {
			if fire, ok := event.(Fire); ok {
				rolls = append(rolls, fire.From.Y)
			}
		}
		return rolls
	}
	honest := spread(1, 10)
	if len(honest) != 3 || honest[0] == honest[1] || honest[1] == honest[2] {
		t.Fatalf("three shots drew %v", honest)
	}
	if numbered, timed := spread(977, 10), spread(1, 13); !slices.Equal(numbered, honest) || !slices.Equal(timed, honest) {
		t.Errorf("%v became %v with other numbers, and %v at other times", honest, numbered, timed)
	}
}

// A server can give the match's entity a component for which a plugin despawns it on the client.
func TestTheMatchsOwnEntityCannotBeDespawned(t *testing.T) {
	a := newArena(t, "")
	for e := range Matches.All(a) {
		a.Despawn(e)
	}
	if Matches.Count(a) != 1 {
		t.Error("the match is gone")
	}
}
