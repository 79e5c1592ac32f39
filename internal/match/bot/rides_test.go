package bot_test

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

func forEachRide(t *testing.T, test func(*testing.T, venue)) {
	t.Helper()
	rides := slices.DeleteFunc(maps.List(load(t).Content), func(s maps.Summary) bool { return s.Kind != maps.Ride })
	if len(rides) < 3 {
		t.Fatalf("the rides are %v", rides)
	}
	for _, ride := range rides {
		t.Run(ride.Name, func(t *testing.T) {
			t.Parallel()
			test(t, venueOf(t, ride.Name))
		})
	}
}

func TestOnRidesKeysFinishTheHeadScoresMoreAndSwayingOrStandingLoses(t *testing.T) {
	forEachRide(t, func(t *testing.T, on venue) {
		matches := seeds(1)
		play := func(kind string) record { return trial{kind: kind, difficulty: "normal", matches: matches}.play(t, on) }
		keys := play("keys")
		dodger := play("dodger")
		if 10*keys.won < 7*matches || dodger.won < keys.won || 4*dodger.points < 5*keys.points {
			t.Errorf("keys has %+v, and the dodger %+v", keys, dodger)
		}
		for _, kind := range []string{"swayer", "stander"} {
			if r := play(kind); r.lost < matches {
				t.Errorf("the %s has %+v", kind, r)
			}
		}
	})
}

// A turn at a party is a ride's first minute.
func TestARidesFirstMinuteIsLivelyAndDiffersWithTheSeed(t *testing.T) {
	const (
		minAttacks = 25
		maxLull    = 9 // seconds, which is enough to turn a street corner
	)
	forEachRide(t, func(t *testing.T, on venue) {
		var outlines [2][]sim.Outline
		for seed := range outlines {
			m, player := on.start(t, "keys", "normal", uint64(seed))
			var events []sim.Event
			var attacks int
			var latest sim.Tick
			for m.Now.Tick() < sim.Ticks(60) && m.Now.Tick()-latest < sim.Ticks(maxLull) {
				events = m.Step(player.Command(m.Now, events))
				for _, event := range events {
					if e, ok := event.(sim.StrikeLaunch); ok {
						outlines[seed] = append(outlines[seed], sim.Strikes.Get(m.Now, e.Strike).Outline)
					} else if _, ok := event.(sim.Launch); !ok {
						continue
					}
					attacks++
					latest = m.Now.Tick()
				}
			}
			if attacks < minAttacks || m.Now.Tick() < sim.Ticks(60) {
				t.Errorf("by tick %d there have been %d attacks, the last at tick %d", m.Now.Tick(), attacks, latest)
			}
		}
		if slices.Equal(outlines[0], outlines[1]) {
			t.Error("two seeds give the same attacks")
		}
	})
}

func TestANewcomerWhoDoesNothingOutlivesTheFirstRidesLessons(t *testing.T) {
	const lessonsEnd = 75 // seconds
	if r := (trial{kind: "idle", difficulty: "normal", matches: 1}).play(t, venueOf(t, "first-ride")); r.seconds < lessonsEnd || r.lost == 0 {
		t.Errorf("got %+v", r)
	}
}
